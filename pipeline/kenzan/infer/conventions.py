"""Notation that authors use without defining it. A verdict that needs one of these says so."""

from functools import cache

from kenzan.infer.atoms import Atom
from kenzan.infer.facts import Fact
from kenzan.infer.usage import Usage
from kenzan.notation.items import read_items, spell

_DENSITIES = {
    r"Gam Gamma (x; a, b)": r"\frac{b^a}{\Gamma(a)} x^{a-1} \exp(-b x)",
    r"Bet Beta (x; a, b)": r"\frac{\Gamma(a+b)}{\Gamma(a) \Gamma(b)} x^{a-1} \cdot (1-x)^{b-1}",
    r"Bin Binom (k; n, p)": r"\binom{n}{k} p^k \cdot (1-p)^{n-k}",
    r"Bern (x; p)": r"p^x \cdot (1-p)^{1-x}",
    r"Poiss Pois Poisson (k; r)": r"\frac{r^k \exp(-r)}{k!}",
    r"Exp (x; r)": r"r \exp(-r x)",
}
_OTHERS = {
    r"B(a, b)": r"\frac{\Gamma(a) \Gamma(b)}{\Gamma(a+b)}",
    r"\Phi(x)": r"\frac{1 + \operatorname{erf}(x / \sqrt{2})}{2}",
    r"\sigma(x)": r"\frac{1}{1 + \exp(-x)}",
}


def _fact(left: str, right: str, general: bool = True) -> Fact:
    items = read_items(left)
    return Fact(items, read_items(right), f"guessed: {left} := {right}", Atom(*items), general)


@cache
def _standard() -> list[Fact]:
    found = [_fact(left, right) for left, right in _OTHERS.items()]
    for head, right in _DENSITIES.items():
        names, _, arguments = head.partition("(")
        found += [_fact(rf"\mathrm{{{name}}}({arguments}", right) for name in names.split()]
    return found


@cache
def _average(name: str, index: str, last: str) -> Fact:
    """A bar is the mean of a family."""
    return _fact(rf"\bar{{{name}}}", rf"\frac{{1}}{{{last}}} \sum_{{{index}=1}}^{{{last}}} {name}_{index}", False)


def facts_on(target: Atom, usage: Usage) -> list[Fact]:
    text = target.item.text
    if text.startswith("\\bar{") and not target.item.sub:
        name = text[5:-1]
        for index in (spell(one.item.sub) for one in usage.atoms.values() if one.item.text == name):
            if index in usage.ranges and spell(usage.ranges[index][0]) == "1":
                return [_average(name, index, spell(usage.ranges[index][1]))]
    return [fact for fact in _standard() if fact.left[0].text == text]
