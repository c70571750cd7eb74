title:
  ja: PRML 演習問題の解答
  en: Solutions to PRML Exercises
subtitle:
  ja: 第3章・第5章から 28 題、全式変形の検算つき
  en: 28 exercises from chapters 3 and 5, checked step by step
languages: [ja, en]
strict: true
chapters:
  3:
    ja: 線形回帰モデル
    en: Linear Models for Regression
  5:
    ja: ニューラルネットワーク
    en: Neural Networks
