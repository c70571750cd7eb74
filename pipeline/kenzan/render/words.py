"""The words that we add to a book. A language that has none of its own gets the English."""

from collections.abc import Mapping
from functools import cache

# ruff: noqa: E501
_WORDS = {
    "exercise": ("Exercise {}", "演習 {}"),
    "chapter": ("Chapter {}", "第{}章"),
    "figure": ("Figure {}", "図 {}"),
    "contents": ("Contents", "目次"),
    "preface": ("Preface", "はじめに"),
    "statement": ("Problem", "問題"),
    "solution": ("Solution", "解答"),
    "notation": ("Notation and assumptions", "記号と仮定"),
    "equations": ("Quoted equations", "引用する式"),
    "separator": (", ", "、"),
    "colon": (": ", "："),
    # Errata
    "erratum": ("Erratum {}", "正誤 {}"),
    "errata": ("Errata", "正誤表"),
    "errata_intro": (
        "Each correction also stands where it applies. Where a formula's value changed, the build put the printed "
        "form back and found a step that fails.",
        "各訂正は本文の該当箇所にも示してある。式の値が変わる訂正は、訂正前の形に戻すと成り立たない変形があることを"
        "ビルドのたびに確かめている。",
    ),
    "minor": ("Minor corrections", "細かな訂正"),
    "printed": ("As printed", "誤"),
    "corrected": ("Corrected", "正"),
    "why": ("Why", "理由"),
    "origin": ("Origin", "出所"),
    "origin.book": ("in the book", "原著"),
    "origin.notes": ("in the source notes", "元の解答"),
    "origin.scrape": ("in the scraped copy", "取り込み時"),
    "kind.value": ("formula", "式"),
    "kind.cosmetic": ("cosmetic", "体裁"),
    "kind.notation": ("notation", "記法"),
    "kind.reference": ("reference", "参照"),
    "kind.wording": ("wording", "文言"),
    "kind.argument": ("argument", "論証"),
    "kind.gap": ("gap", "欠落"),
    "replay.refuted": ("printed form refuted", "誤りを検算で確認"),
    "replay.unchecked": ("not machine-checked", "機械検証の対象外"),
    "counterexample": ("Counterexample", "反例"),
    "left": ("left side", "左辺"),
    "right": ("right side", "右辺"),
    "failing": ("With the printed form put back, this step fails:", "誤の形に戻すと、次の変形が成り立たない。"),
    "mismatch": ("The shapes do not fit.", "式の形（次元または添字の範囲）が合わない。"),
    "entry": ("entry", "成分"),
    # Words that the checker uses in a counterexample's values.
    "value.a random smooth function": ("a random smooth function", "ランダムな滑らかな関数"),
    "value.no value": ("no value", "値なし"),
    "value. numbers": (" numbers", " 個の数"),
    "value., then ": (", then ", " および "),
    # Verdicts
    "verification": ("Verification", "検算の記録"),
    "verification_intro": (
        "Each link of a displayed chain is one step. Steps are read from the formulas as printed, and a verdict "
        "holds under the notation and assumptions stated with it.",
        "式変形の等号・不等号の一つ一つを、印刷されたとおりの式から読み取って検算した。判定は、そこに記した記号と"
        "仮定のもとで成り立つ。",
    ),
    "legend": ("Marks", "印の意味"),
    "page": ("Page", "ページ"),
    "steps": ("Steps", "変形の数"),
    "total": ("Total", "合計"),
    "line": ("line {}", "{} 行目"),
    "unchecked_steps": ("Steps left unchecked", "未検証の変形"),
    "proved": ("proved", "証明済み"),
    "proved-small": ("proved at small sizes", "小さいサイズで証明"),
    "tested": ("tested", "数値で確認"),
    "given": ("given", "所与"),
    "unchecked": ("unchecked", "未検証"),
    "doubtful": ("doubtful", "疑わしい"),
    "refuted": ("refuted", "反例あり"),
    "conditional": ("conditional", "条件付き"),
    "meaning.proved": ("Shown symbolically for every size; the numbers agree.", "任意のサイズで記号的に示され、数値も一致する。"),
    "meaning.proved-small": ("Shown symbolically at small sizes; the numbers agree.", "小さいサイズで記号的に示され、数値も一致する。"),
    "meaning.tested": ("Holds on random instances; no symbolic proof.", "ランダムな値で成り立つ。記号的な証明はない。"),
    "meaning.given": ("A definition, an assumption or a quoted result; not a check.", "定義・仮定・引用した結果。検算ではない。"),
    "meaning.unchecked": ("Could not be judged.", "判定できなかった。"),
    "meaning.doubtful": ("Fails with guessed types; probably a slip.", "推測した型では成り立たない。誤記の可能性が高い。"),
    "meaning.refuted": ("There is a counterexample.", "反例がある。"),
    "meaning.conditional": ("Rests on an assumption, a guessed type or an earlier row.", "仮定・推測した型・前の式に依存する。"),
    "rests_on": ("Rests on", "前提"),
    "reading": ("Read as", "読み方"),
    "rules": ("Proved by", "証明に用いた規則"),
    "sizes": ("Sizes", "サイズ"),
    "tried": ("Tested on", "数値による確認"),
    # Notation; `$…$` is mathematics, {0} the names and {1}… the arguments.
    "type.size": ("${0}$: size", "${0}$：サイズ"),
    "type.simplex": ("${0} > 0$, summing to 1 over ${1}$", "${0} > 0$（${1}$ についての和は 1）"),
    "type.onehot": (r"${0} \in \{{0, 1\}}$, a single 1 over ${1}$", r"${0} \in \{{0, 1\}}$（${1}$ について一つだけ 1）"),
    "type.simplex_vector": (r"${0} \in \mathbb{{R}}^{{{1}}}$, positive and summing to 1", r"${0} \in \mathbb{{R}}^{{{1}}}$（成分は正で和は 1）"),
    "type.onehot_vector": (r"${0} \in \{{0, 1\}}^{{{1}}}$, with a single 1", r"${0} \in \{{0, 1\}}^{{{1}}}$（一つの成分だけ 1）"),
    "type.smooth": ("{0}, smooth", "{0}（滑らか）"),
    "type.random": ("${0}$: random variable", "${0}$：確率変数"),
    "type.random_of": ("{0}, random", "{0}（確率変数）"),
    "type.symmetric": (r"${0} \in \mathbb{{R}}^{{{1} \times {1}}}$, symmetric", r"${0} \in \mathbb{{R}}^{{{1} \times {1}}}$（対称）"),
    "type.spd": (r"${0} \in \mathbb{{R}}^{{{1} \times {1}}}$, symmetric positive definite", r"${0} \in \mathbb{{R}}^{{{1} \times {1}}}$（正定値対称）"),
    "type.orthogonal": (r"${0} \in \mathbb{{R}}^{{{1} \times {1}}}$, orthogonal", r"${0} \in \mathbb{{R}}^{{{1} \times {1}}}$（直交）"),
    "type.diagonal": (r"${0} \in \mathbb{{R}}^{{{1} \times {1}}}$, diagonal", r"${0} \in \mathbb{{R}}^{{{1} \times {1}}}$（対角）"),
    "type.eigenvectors": ("${0}$: orthonormal eigenvectors of ${1}$", "${0}$：${1}$ の正規直交固有ベクトル"),
    "type.eigenvalues": ("${0}$: eigenvalues of ${1}$", "${0}$：${1}$ の固有値"),
    "type.function": (r"${0} \colon {1} \to {2}$, smooth", r"${0} \colon {1} \to {2}$（滑らか）"),
    "line.assume": ("assume ${0}$", "${0}$ を仮定"),
    "line.vary": ("as a function of ${0}$", "${0}$ の関数として見る"),
    "line.forget": ("the assumptions above no longer apply", "ここまでの仮定は外す"),
    "line.guess": ("some types are guessed", "一部の型は推測による"),
    "line.gradients rows": ("gradients are row vectors", "勾配は行ベクトルとする"),
    "line.use": ("{0} with ${1}$", "{0} で ${1}$ とおく"),
    # Site
    "appendices": ("Appendices", "付録"),
    "languages": ("Language", "言語"),
    "search": ("Search", "検索"),
    "search_hint": ("Words, an exercise or an equation number", "語句・演習番号・式番号"),
    "no_results": ("Nothing found.", "見つかりませんでした。"),
    "theme": ("Light or dark", "明暗の切り替え"),
    "previous": ("Previous", "前へ"),
    "next": ("Next", "次へ"),
    "pager": ("Previous and next page", "前後のページ"),
    "skip": ("Skip to the text", "本文へ"),
    "copy_latex": ("Copy as LaTeX", "LaTeX をコピー"),
    "copied": ("Copied", "コピーしました"),
    "close": ("Close", "閉じる"),
    "evidence": ("Click a mark for its evidence.", "印をクリックすると根拠を表示する。"),
    "download": ("Download the PDF", "PDF をダウンロード"),
    "made_with": ("Made with Kenzan", "Kenzan で作成"),
}  # fmt: skip


_LANGUAGES = {
    "ja": "日本語",
    "en": "English",
    "zh": "中文",
    "ko": "한국어",
    "de": "Deutsch",
    "fr": "Français",
    "es": "Español",
}


def language_name(code: str) -> str:
    return _LANGUAGES.get(code, code)


@cache
def words(language: str) -> Mapping[str, str]:
    column = int(language.startswith("ja"))
    return {key: texts[column] for key, texts in _WORDS.items()}
