# %% [markdown] lang="en"
# # A3. Derivatives
#
# A model makes mistakes, and it has a knob that you can turn. Which way should you turn it, and when should you stop? The derivative answers both questions, and most of machine learning is that answer, applied to many knobs at once. This chapter builds it up from school algebra. Keep paper and a pencil at hand.
#
# By the end you will be able to
#
# - read $\sum$, $\prod$, $\exp$, $\log$, $\partial$ and $\nabla$ aloud, and turn them into code,
# - differentiate with the sum, product and chain rules, and check the result with numbers,
# - read a contour map, and find the gradient of a function of a vector, and
# - find a minimum, by setting the slope to zero or by walking downhill.
#
# You need only loops and functions. The code uses a little [NumPy](A1_numpy_and_pandas.ipynb#arrays), and two sections use [vectors and matrices](A2_linear_algebra.ipynb#vectors).

# %% [markdown] lang="ja"
# # A3. 微分
#
# 予測を外すモデルに、調整用のつまみが 1 つ付いているとします。つまみをどちらへ回し、どこで止めればよいでしょうか。この 2 つの問いに答えるのが微分です。機械学習の多くの手法は、同じことをたくさんのつまみについて一度に行っています。この章では、文字式の計算だけを前提に、微分を一から学び直します。紙と鉛筆を用意してください。
#
# この章の目標は次のとおりです。
#
# - $\sum$、$\prod$、$\exp$、$\log$、$\partial$、$\nabla$ を声に出して読み、コードに直せる。
# - 和の微分、積の微分、連鎖律を使って微分し、結果を数値で検算できる。
# - 等高線図を読み、ベクトルの関数の勾配を求められる。
# - 傾きを 0 と置く方法と、坂を下る方法で、最小値を求められる。
#
# プログラミングは、ループと関数がわかれば十分です。コードでは [NumPy](A1_numpy_and_pandas.ipynb#arrays) を少し使い、途中の 2 つの節では[ベクトルと行列](A2_linear_algebra.ipynb#vectors)を使います。

# %% part="setup" include="setup"

# %%
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.testing import assert_allclose

import helpers
from helpers import Array
from mlcourse import practice

helpers.set_up(language="en")

# %% [markdown] lang="en" part="lesson" section="sums"
# ## Sums and products
#
# Three customers waited 1, 2 and 6 minutes. Call these numbers $y_1, y_2, y_3$. With the [subscript](A2_linear_algebra.ipynb#vectors) $i$, $y_i$ ("y sub i") is the $i$-th of them. Look at how their total and their mean are related.

# %% [markdown] lang="ja"
# ## 総和と総乗
#
# 3 人の客の待ち時間が、1 分、2 分、6 分だったとします。この 3 つの数を $y_1, y_2, y_3$ と書きます。右下の番号は[添字](A2_linear_algebra.ipynb#vectors)で、$y_i$（ワイ・アイ）は $i$ 番目の数を表します。次の図で、合計と平均の関係を見てください。

# %% tags=["fold"] alt_en="Bars of lengths 1, 2 and 6 laid end to end are as long as three bars of length 3." alt_ja="長さ 1、2、6 の棒をつなぐと、長さ 3 の棒 3 本と同じ長さになる。"
# Figure: a sum and a mean
title = "The mean shares the sum out equally"
ax = helpers.figure(title, "minutes", height=2.4)
for row, lengths, names, color in [
    ("sum", [1, 2, 6], ["y₁ = 1", "y₂ = 2", "y₃ = 6"], helpers.BLUE),
    ("mean", [3, 3, 3], ["3", "3", "3"], helpers.ORANGE),
]:
    edges = np.cumsum(lengths) - lengths
    bars = ax.barh(row, lengths, left=edges, color=color, edgecolor="white")
    ax.bar_label(bars, names, label_type="center", color="white")
ax.set(xticks=range(10), ylim=(1.6, -0.6))
helpers.show()
#: Figure: a sum and a mean => 図: 合計と平均
#: The mean shares the sum out equally => 合計を等しく分けたものが平均
#: minutes => 待ち時間（分）
#: sum => 合計
#: mean => 平均

# %% [markdown] lang="en"
# End to end they make $1 + 2 + 6 = 9$, or 3 each. With a thousand customers you would write a loop. This one adds the numbers up, and also multiplies them, which gives $1 \times 2 \times 6 = 12$.

# %% [markdown] lang="ja"
# つなげると $1 + 2 + 6 = 9$ 分で、1 人あたり 3 分です。客が 1000 人いたら、ループで計算することになるでしょう。次のコードでは、合計と一緒に、全部を掛けた値 $1 \times 2 \times 6 = 12$ も求めます。

# %%
y = np.array([1, 2, 6])
total, product = 0, 1
for i in range(3):
    total = total + y[i]
    product = product * y[i]
print(total, product)

# %% [markdown] lang="en"
# Mathematics writes these two loops with Greek capitals: $\sum$, "sigma", for the **sum** (総和), and $\prod$, "pi", for the **product** (総乗).
#
# $$
# \begin{aligned}
# \sum_{i=1}^{n} y_i &= y_1 + y_2 + \cdots + y_n \\
# \prod_{i=1}^{n} y_i &= y_1 \times y_2 \times \cdots \times y_n
# \end{aligned}
# $$
#
# Read the first as "the sum of $y_i$, for $i$ from 1 to $n$". Formulas count from 1 and include the end, so $y_1$ is Python's `y[0]`. Plain $\sum_i$ means "over every $i$", and $\sum_i \sum_j$ is a loop inside a loop. The mean is $\bar{y} = \frac{1}{n} \sum_i y_i$, read "y bar"; here it is 3.
#
# Three rules follow from writing a sum out.
#
# - A constant factor moves outside: $\sum_i c y_i = c \sum_i y_i$. Here $10 + 20 + 60 = 10 \cdot 9$.
# - A sum splits: $\sum_i (x_i + y_i) = \sum_i x_i + \sum_i y_i$, since the order of adding does not matter.
# - A constant is added $n$ times: $\sum_i c = n c$.
#
# A square does not move outside. NumPy runs the loops for you, with `np.sum` and `np.prod`:

# %% [markdown] lang="ja"
# 数式では、この 2 つのループをギリシャ文字の大文字で書きます。全部を足す**総和**（sum）が $\sum$（シグマ）、全部を掛ける**総乗**（product）が $\prod$（パイ）です。
#
# $$
# \begin{aligned}
# \sum_{i=1}^{n} y_i &= y_1 + y_2 + \cdots + y_n \\
# \prod_{i=1}^{n} y_i &= y_1 \times y_2 \times \cdots \times y_n
# \end{aligned}
# $$
#
# 1 行目は「シグマ、アイ・イコール 1 からエヌまで、ワイ・アイ」と読みます。数式では番号を 1 から数え、最後の $n$ も含めます。$y_1$ は Python の `y[0]` です。範囲を省いた $\sum_i$ は、すべての $i$ について足すという意味で、$\sum_i \sum_j$ は二重ループにあたります。平均は $\bar{y} = \frac{1}{n} \sum_i y_i$ と書けます。$\bar{y}$ はワイ・バーと読み、この例では 3 です。
#
# 和を書き下してみると、次の 3 つの規則がわかります。
#
# - 定数倍は外に出せます。$\sum_i c y_i = c \sum_i y_i$ です。たとえば $10 + 20 + 60 = 10 \cdot 9$ です。
# - 和は分けられます。足す順序は自由なので、$\sum_i (x_i + y_i) = \sum_i x_i + \sum_i y_i$ です。
# - 定数は $n$ 回足されます。$\sum_i c = n c$ です。
#
# 一方、二乗は外に出せません。NumPy で確かめましょう。`np.sum` と `np.prod` を使えば、ループを書かずに済みます。

# %%
print(np.sum(y), np.prod(y), np.sum(y**2), np.sum(y) ** 2)

# %% [markdown] lang="en"
# The sum of the squares is $1 + 4 + 36 = 41$, while the square of the sum is 81. Chapter 0 adds up squares to [measure a distance](00_modeling_process.ipynb#neighbors), and chapter 3 [multiplies probabilities](03_logistic_regression.ipynb#likelihood).

# %% [markdown] lang="ja"
# 二乗の和は $1 + 4 + 36 = 41$ ですが、和の二乗は 81 です。総和は、第 0 章で[距離を測る](00_modeling_process.ipynb#neighbors)ときに使います。総乗は、第 3 章で[確率を掛け合わせる](03_logistic_regression.ipynb#likelihood)ときに使います。

# %% [markdown] lang="en" section="exp-log"
# ## Exponentials and logarithms
#
# A colony of bacteria doubles every hour. How large is it after $x$ hours? And how long does it take to reach a given size? The two curves answer these two questions. Follow the dots.

# %% [markdown] lang="ja"
# ## 指数関数と対数関数
#
# 1 時間ごとに 2 倍に増える細菌がいます。$x$ 時間後には何倍になるでしょうか。逆に、ある倍率になるまでに何時間かかるでしょうか。次の 2 本の曲線が、それぞれの答えです。点の位置を見比べてください。

# %% tags=["fold"] alt_en="Two to the power x rises ever faster. The logarithm to base 2 is the same curve with its axes swapped." alt_ja="2 の x 乗は増え方がどんどん速くなる。底が 2 の対数は、同じ曲線の縦軸と横軸を入れ替えたものになる。"
# Figure: an exponential and its logarithm
hours, whole = np.linspace(-3, 3.1, 200), np.arange(-1, 4)
title = "The logarithm is the exponential with its axes swapped"
left, right = helpers.panels(title, ["exponential", "logarithm"], height=3.4)
left.plot(hours, 2**hours)
left.plot(whole, 2.0**whole, "o", color=helpers.ORANGE)
left.set(xlabel="hours", ylabel="size (now = 1)", yticks=[0, 1, 2, 4, 8])
left.set_xticks(range(-3, 4))
right.set_yticks(range(-3, 4))
right.plot(2**hours, hours)
right.plot(2.0**whole, whole, "o", color=helpers.ORANGE)
right.set(xlabel="size (now = 1)", ylabel="hours", xticks=[0, 1, 2, 4, 8])
helpers.show()
#: Figure: an exponential and its logarithm => 図: 指数関数と対数関数
#: The logarithm is the exponential with its axes swapped => 指数関数の縦軸と横軸を入れ替えると、対数関数になる
#: exponential => 指数関数
#: logarithm => 対数関数
#: hours => 時間
#: size (now = 1) => 量（現在 = 1）

# %% [markdown] lang="en"
# On the left is the **exponential function** (指数関数) $2^x$, "two to the x". Three hours give $2^3 = 8$. Each hour back halves it, so $2^0 = 1$ and $2^{-1} = 1/2$. In general $2^{-x} = 1/2^x$, which is small but still positive. Two half hours make one doubling, so $2^{1/2} = \sqrt{2}$.
#
# On the right is the **logarithm** (対数), which asks for the exponent: $\log_2 8 = 3$, "log base two of eight". Only positive numbers have one. The logarithm of 1 is 0, and below 1 it is negative. Near 0 it falls without end, toward $-\infty$, "minus infinity".
#
# The usual base is $e \approx 2.718$ ($\approx$ is "about"), for a reason that {ref:rules} gives. We also write $e^x$ as $\exp(x)$. Plain $\log$, or $\ln$, is the **natural logarithm** (自然対数), with base $e$. The two undo each other: $\log e^x = x$, and $e^{\log x} = x$.
#
# Doubling twice and then three times is doubling five times. So exponents add, and logarithms, which are exponents, turn products into sums:
#
# | Exponential | Logarithm | In base 2 |
# |---|---|---|
# | $e^a e^b = e^{a+b}$ | $\log ab = \log a + \log b$ | $\log_2 (4 \cdot 8) = 2 + 3$ |
# | $e^a / e^b = e^{a-b}$ | $\log (a/b) = \log a - \log b$ | $\log_2 (8/4) = 3 - 2$ |
# | $(e^a)^k = e^{ka}$ | $\log a^k = k \log a$ | $\log_2 4^3 = 3 \cdot 2$ |
#
# There is no such rule for $\log (a + b)$. Changing the base only rescales: $\log_2 x = \log x / \log 2$. NumPy has `np.exp`, `np.log` and `np.log2`. Try the first rule on a thousand probabilities of 0.1.

# %% [markdown] lang="ja"
# 左が**指数関数**（exponential function）の $2^x$（2 のエックス乗）です。3 時間後は $2^3 = 8$ 倍です。1 時間戻るごとに半分になるので、$2^0 = 1$、$2^{-1} = 1/2$ です。一般に $2^{-x} = 1/2^x$ で、どれだけ戻っても値は正です。30 分の増加を 2 回繰り返すと 2 倍になるので、$2^{1/2} = \sqrt{2}$ です。
#
# 右が**対数**（logarithm）で、「何乗すればその数になるか」を表します。$\log_2 8 = 3$ は「ログ 2 の 8 は 3」と読み、小さく書いた 2 を底（てい）といいます。対数をとれるのは、正の数だけです。1 の対数は 0 で、1 より小さい数の対数は負になります。0 に近づくと、$-\infty$（マイナス無限大）に向かって限りなく下がります。
#
# 底としてよく使うのは、ネイピア数 $e \approx 2.718$（イー）です。$\approx$ は、ほぼ等しいという記号です。この数を使う理由は {ref:rules} でわかります。$e^x$ は $\exp(x)$（エクスポネンシャル・エックス）とも書きます。底を省いた $\log$ は、底が $e$ の**自然対数**（natural logarithm）で、$\ln$ と書く本もあります。$\exp$ と $\log$ は互いに打ち消し合い、$\log e^x = x$、$e^{\log x} = x$ となります。
#
# 2 回倍にしてから 3 回倍にするのは、5 回倍にするのと同じです。つまり、掛け算は指数の足し算になります。対数は指数を取り出したものなので、対数をとると積が和に変わります。
#
# | 指数の法則 | 対数の法則 | 底が 2 の例 |
# |---|---|---|
# | $e^a e^b = e^{a+b}$ | $\log ab = \log a + \log b$ | $\log_2 (4 \cdot 8) = 2 + 3$ |
# | $e^a / e^b = e^{a-b}$ | $\log (a/b) = \log a - \log b$ | $\log_2 (8/4) = 3 - 2$ |
# | $(e^a)^k = e^{ka}$ | $\log a^k = k \log a$ | $\log_2 4^3 = 3 \cdot 2$ |
#
# $\log (a + b)$ には、このような法則はありません。また、$\log_2 x = \log x / \log 2$ なので、底を変えても値は定数倍されるだけです。NumPy では `np.exp`、`np.log`、`np.log2` を使います。0.1 という確率を 1000 個掛ける計算で、1 行目の法則を試してみましょう。

# %%
p = 0.1 * np.ones(1000)
print("product:", np.prod(p))
print(f"sum of logarithms: {np.sum(np.log(p)):.1f}")
#: product: => 積:
#: sum of logarithms: {np.sum(np.log(p)):.1f} => 対数の和: {np.sum(np.log(p)):.1f}

# %% [markdown] lang="en"
# The product is too small for the computer, which rounds it to 0. Its logarithm, $\log \prod_i p_i = \sum_i \log p_i$, is an ordinary number. And since the logarithm always rises, whatever makes the product largest makes this sum largest too. [Maximum likelihood](01_linear_regression.ipynb#likelihood) rests on that, and chapter 8 measures [information](08_bayes_and_information.ipynb#entropy) with $\log_2$.
#
# Logarithms also help the eye. Here is an error that halves at every step, drawn twice. Is it still falling at step 15?

# %% [markdown] lang="ja"
# 積は小さすぎてコンピュータでは表せず、0 に丸められました。その対数 $\log \prod_i p_i = \sum_i \log p_i$ なら、普通に扱える大きさです。しかも対数のグラフは常に右上がりなので、積が最大になるところでは、この和も最大になります。[最尤推定](01_linear_regression.ipynb#likelihood)（さいゆうすいてい）では、この性質を使います。$\log_2$ は、第 8 章で[情報量](08_bayes_and_information.ipynb#entropy)を測るのに使います。
#
# 対数は、グラフを見やすくするのにも役立ちます。1 歩ごとに半分になる誤差を、2 通りに描いてみます。15 歩目でも、誤差は減り続けているでしょうか。

# %% tags=["fold"] alt_en="An error that halves at every step looks flat on an ordinary axis, and is a falling straight line on a log scale." alt_ja="1 歩ごとに半分になる誤差。普通の目盛ではすぐ平らに見えるが、対数目盛では右下がりの直線になる。"
# Figure: a log scale
counts = np.arange(21)
title = "On a log scale, steady halving is a straight line"
subtitles = ["ordinary scale", "log scale"]
left, right = helpers.panels(title, subtitles, "steps", "error", height=3.2)
for ax in [left, right]:
    ax.plot(counts, 0.5**counts, "o-")
    ax.set_xticks(counts[::5])
right.set_yscale("log")
helpers.show()
#: Figure: a log scale => 図: 対数目盛
#: On a log scale, steady halving is a straight line => 一定の割合で減る量は、対数目盛では直線になる
#: ordinary scale => 普通の目盛
#: log scale => 対数目盛
#: steps => 歩数
#: error => 誤差

# %% [markdown] lang="en"
# Only the right side tells. On a **log scale** (対数目盛), equal distances are equal factors. Here each tick is a tenth of the one above. The label [`1e-05`](A1_numpy_and_pandas.ipynb#errors) is $10^{-5}$; this `e` is not the number $e$.

# %% [markdown] lang="ja"
# 減り続けていることは、右の図でしかわかりません。**対数目盛**（log scale）では、同じ間隔が同じ倍率を表します。この図では、1 目盛下がるごとに 10 分の 1 です。目盛の [`1e-05`](A1_numpy_and_pandas.ipynb#errors) は $10^{-5}$ のことで、この `e` はネイピア数とは関係ありません。

# %% [markdown] lang="en" section="slope"
# ## The slope of a curve
#
# The slope of a line is its rise divided by its run. But how steep is the curve $f(x) = x^2$ at one point? Take a second point, a distance $h$ to the right, and join the two. Make $h$ smaller, and watch the dashed line. Then move $x$, and find where the slope is zero.

# %% [markdown] lang="ja"
# ## 曲線の傾きと微分
#
# 直線の傾きは、縦の変化を横の変化で割ったものです。では、曲線 $f(x) = x^2$ の、ある 1 点での傾きはどう決めればよいでしょうか。$h$ だけ右にもう 1 つ点をとり、2 点を破線で結んでみます。$h$ を小さくして、破線の動きを見てください。次に $x$ を動かして、傾きが 0 になる場所を探してください。


# %% tags=["fold"] alt_en="A parabola, its tangent at one point, and a dashed line through that point and a second one further right." alt_ja="放物線と、その上の 1 点での接線。破線は、その点と、右にあるもう 1 つの点を通る。"
# Figure: the tangent line
def draw_tangent(x: float = 1.0, h: float = 1.0) -> None:
    grid = np.linspace(-3.2, 3.2, 200)
    slope = ((x + h) ** 2 - x**2) / h
    title = f"The dashed line has slope {slope:g}, and the tangent {2 * x:g}"
    ax = helpers.figure(title, "x", "f(x)")
    ax.plot(grid, grid**2, label="f(x) = x²")
    ax.plot(grid, x**2 + 2 * x * (grid - x), label="tangent")
    ax.plot(grid, x**2 + slope * (grid - x), "--", label="through two points")
    ax.plot([x, x + h, x + h], [x**2, x**2, (x + h) ** 2], "k:", linewidth=1)
    ax.plot([x, x + h], [x**2, (x + h) ** 2], "ko")
    ax.set(xlim=(-3.2, 3.2), ylim=(-2, 10), xticks=range(-3, 4))
    helpers.show()


helpers.sliders(
    draw_tangent,
    {"x": "position x", "h": "distance h"},
    x=np.linspace(-2, 2, 9),
    h=[0.01, 0.1, 0.25, 0.5, 1],
)
#: Figure: the tangent line => 図: 接線
#: The dashed line has slope {slope:g}, and the tangent {2 * x:g} => 破線の傾きは {slope:g}、接線の傾きは {2 * x:g}
#: tangent => 接線
#: through two points => 2 点を通る直線
#: position x => 位置 x
#: distance h => 間隔 h

# %% [markdown] lang="en"
# The dashed line settles on the **tangent** (接線), the line that the curve looks like from very close. At $x = 1$, a run of 1 gives a rise of $4 - 1 = 3$. A run of 0.1 gives $1.21 - 1 = 0.21$, a slope of 2.1. A run of 0.01 gives the slope 2.01. These approach 2.
#
# The value that they approach is the **limit** (極限), written $\lim_{h \to 0}$, "the limit as h goes to zero". Do the same with letters, for any $x$: multiply out the square, cancel $x^2$, and divide by $h$.
#
# $$
# \begin{aligned}
# f'(x) &= \lim_{h \to 0} \frac{f(x + h) - f(x)}{h} \\
# &= \lim_{h \to 0} \frac{x^2 + 2 x h + h^2 - x^2}{h} \\
# &= \lim_{h \to 0} (2 x + h) = 2 x
# \end{aligned}
# $$
#
# The first line defines the **derivative** (導関数) of any function, and finding it is **differentiation** (微分). Read $f'$ as "f prime". It is also written $\frac{df}{dx}$, "d f d x", where $d$ means "a tiny change in". It says that a small nudge $h$ changes $f$ by about $f'(x) \, h$. Try that at $x = 3$, where the slope is 6.

# %% [markdown] lang="ja"
# $h$ を小さくすると、破線は**接線**（tangent）に重なっていきます。接線は、曲線をその点のまわりで拡大したときに見える直線です。$x = 1$ で計算してみましょう。横に 1 進むと、縦には $4 - 1 = 3$ 上がります。横に 0.1 進むと $1.21 - 1 = 0.21$ 上がるので、傾きは 2.1 です。横に 0.01 なら、傾きは 2.01 です。傾きは 2 に近づいていきます。
#
# この近づく先の値を**極限**（limit）といい、$\lim_{h \to 0}$（リミット、エイチを 0 に近づける）と書きます。同じ計算を、文字 $x$ のままでやってみます。二乗を展開し、$x^2$ を消してから、$h$ で約分します。
#
# $$
# \begin{aligned}
# f'(x) &= \lim_{h \to 0} \frac{f(x + h) - f(x)}{h} \\
# &= \lim_{h \to 0} \frac{x^2 + 2 x h + h^2 - x^2}{h} \\
# &= \lim_{h \to 0} (2 x + h) = 2 x
# \end{aligned}
# $$
#
# 1 行目は、どんな関数にも使える**導関数**（derivative）の定義です。導関数を求めることを**微分**（differentiation）といいます。$f'$ はエフ・ダッシュ、またはエフ・プライムと読みます。$\frac{df}{dx}$ とも書き、上から順にディーエフ・ディーエックスと読みます。$d$ は、ごく小さな変化を表します。つまり、$x$ を小さな量 $h$ だけ動かすと、$f$ はおよそ $f'(x) \, h$ だけ変わります。傾きが 6 になる $x = 3$ で試してみましょう。

# %%
x, h = 3, 0.01
print(f"true change: {(x + h) ** 2 - x**2:.4f}, by the slope: {2 * x * h:.4f}")
#: true change: {(x + h) ** 2 - x**2:.4f}, by the slope: {2 * x * h:.4f} => 実際の変化: {(x + h) ** 2 - x**2:.4f}、傾きから: {2 * x * h:.4f}

# %% [markdown] lang="en"
# The two nearly agree. So where the slope is positive, a step left lowers $f$, and where it is negative, a step right does. At the bottom neither step can help, so **at a minimum the slope is zero**. To find it, solve $f'(x) = 0$: here $2x = 0$. The best $x$ is written $\arg\min_x f(x)$, "arg min", and the lowest value $\min_x f(x)$; for a maximum we write $\arg\max$ and $\max$. Setting the slope to zero is how chapter 1 [finds the best line](01_linear_regression.ipynb#least-squares).
#
# Two cautions. A hilltop has slope zero too. And a corner has no single slope: the absolute value $\lvert x \rvert$, which is $x$ without its sign, has a V-shaped graph. It jumps from slope −1 to 1 at its minimum, which matters for [the lasso](02_nonlinear_regression.ipynb#lasso).

# %% [markdown] lang="ja"
# 2 つの値はほぼ一致しました。傾きが正の場所では左へ、負の場所では右へ動けば、$f$ は小さくなります。谷底ではどちらへ動いても下がらないので、**最小になる点では傾きが 0** です。そこで、最小になる点を探すには $f'(x) = 0$ を解きます。この例なら $2x = 0$ です。$f$ を最小にする $x$ を $\arg\min_x f(x)$（アーグミン）、そのときの $f$ の値を $\min_x f(x)$ と書きます。最大の場合は $\arg\max$ と $\max$ です。第 1 章では、傾きを 0 と置いて[最もよく当てはまる直線](01_linear_regression.ipynb#least-squares)を求めます。
#
# 注意が 2 つあります。まず、山の頂上でも傾きは 0 です。また、とがった点では傾きが 1 つに決まりません。$x$ から符号を除いた絶対値 $\lvert x \rvert$ のグラフは V 字形で、その傾きは、最小になる点を境に −1 から 1 へ飛びます。この性質は、第 2 章の[ラッソ](02_nonlinear_regression.ipynb#lasso)で重要になります。

# %% [markdown] lang="en" section="rules"
# ## Rules for differentiating
#
# Nobody takes a limit every time. We remember four derivatives, and combine them by three rules.
#
# | $f(x)$ | $f'(x)$ | Remark |
# |---|---|---|
# | a constant | $0$ | A flat line |
# | $x^n$ | $n x^{n-1}$ | $x$ gives 1, $x^3$ gives $3x^2$, and $1/x = x^{-1}$ gives $-x^{-2}$ |
# | $e^x$ | $e^x$ | Its own slope: this is why we use $e$ |
# | $\log x$ | $1/x$ | Steep near 0, then ever flatter |
#
# **The sum rule.** Differentiate term by term, and keep constant factors. So $3x^2 - 12x + 5$ has the derivative $3 \cdot 2x - 12 + 0$, which is zero at $x = 2$.
#
# **The product rule.** The product of two functions $f$ and $g$ is the area of a rectangle. Let both sides grow a little, and see where the new area comes from.

# %% [markdown] lang="ja"
# ## 微分の公式
#
# 微分のたびに極限を計算する必要はありません。次の 4 つの導関数を覚えておき、3 つの規則で組み合わせます。
#
# | $f(x)$ | $f'(x)$ | 補足 |
# |---|---|---|
# | 定数 | $0$ | グラフは水平な直線 |
# | $x^n$ | $n x^{n-1}$ | $x$ なら 1、$x^3$ なら $3x^2$、$1/x = x^{-1}$ なら $-x^{-2}$ |
# | $e^x$ | $e^x$ | 微分しても変わらない。これが $e$ を使う理由 |
# | $\log x$ | $1/x$ | 0 の近くでは急で、しだいに緩やかになる |
#
# **和の微分。** 項ごとに微分します。掛かっている定数は、そのまま残します。たとえば $3x^2 - 12x + 5$ の導関数は $3 \cdot 2x - 12 + 0$ で、$x = 2$ のとき 0 になります。
#
# **積の微分。** 2 つの関数 $f$ と $g$ の積は、長方形の面積と考えられます。横と縦を少しずつ伸ばすと、面積はどこで増えるでしょうか。

# %% tags=["fold"] alt_en="A rectangle of 3 by 2 grows by 0.2 each way. It gains two thin strips and a tiny corner." alt_ja="横 3、縦 2 の長方形を、それぞれ 0.2 ずつ伸ばした図。細い帯 2 本と、ごく小さな角の分だけ面積が増える。"
# Figure: a growing rectangle
title = "A product grows by two strips and a tiny corner"
ax = helpers.figure(title, "f", "g", height=3.8)
ax.fill_between([0, 3], 0, 2, color=helpers.BLUE, alpha=0.3, label="f × g")
strip = "(growth of f) × g"
ax.fill_between([3, 3.2], 0, 2, color=helpers.ORANGE, label=strip)
strip = "f × (growth of g)"
ax.fill_between([0, 3], 2, 2.2, fc=helpers.GREEN, hatch="//", label=strip)
ax.fill_between([3, 3.2], 2, 2.2, color="black")
ax.set(xlim=(0, 3.5), ylim=(0, 2.4), xticks=[0, 3, 3.2], yticks=[0, 2, 2.2])
helpers.show()
#: Figure: a growing rectangle => 図: 長方形の面積の増え方
#: A product grows by two strips and a tiny corner => 積は、2 本の帯と小さな角の分だけ増える
#: (growth of f) × g => （f の伸び）× g
#: f × (growth of g) => f ×（g の伸び）

# %% [markdown] lang="en"
# The strips add $0.2 \cdot 2 + 3 \cdot 0.2 = 1$. The black corner adds only 0.04, and its share vanishes as the growth gets smaller. So we differentiate one factor at a time, and add:
#
# $$
# (f g)' = f' g + f g'
# $$
#
# For example, $x e^x$ has the derivative $1 \cdot e^x + x e^x$.
#
# **The chain rule.** In $y = (3x + 1)^2$, one function sits inside another: it is a **composite function** (合成関数). Name the inside $u$, and follow a small nudge from $x = 1$.

# %% [markdown] lang="ja"
# 2 本の帯の面積は、合わせて $0.2 \cdot 2 + 3 \cdot 0.2 = 1$ です。黒い角は 0.04 しかなく、伸びを小さくするほど、帯に比べて無視できるようになります。そこで、積は片方ずつ微分して足します。
#
# $$
# (f g)' = f' g + f g'
# $$
#
# たとえば、$x e^x$ の導関数は $1 \cdot e^x + x e^x$ です。
#
# **連鎖律。** $y = (3x + 1)^2$ のように、関数の中に関数が入ったものを**合成関数**（composite function）といいます。内側を $u$ と置きます。$x = 1$ から少しだけ動かしたとき、その変化がどう伝わるかを追ってみましょう。

# %% tags=["fold"] alt_en="Three boxes for x, u and y. A nudge of 0.001 in x is multiplied by 3 on its way to u, and by 8 on its way to y." alt_ja="x、u、y の 3 つの箱。x の 0.001 の変化が、u へ伝わるときに 3 倍、y へ伝わるときに 8 倍になる。"
# Figure: a nudge passes along a chain
assert round((3 * 1.001 + 1) ** 2, 3) == 16.024
helpers.figure("Each link multiplies the nudge by its own slope", height=1.8)
boxes = ["x\n1 → 1.001", "u = 3x + 1\n4 → 4.003", "y = u²\n16 → 16.024"]
helpers.plot_flow(
    {boxes[0]: (0, 0), boxes[1]: (1, 0), boxes[2]: (2, 0)},
    [(boxes[0], boxes[1], "× 3"), (boxes[1], boxes[2], "× 8")],
)
helpers.show()
#: Figure: a nudge passes along a chain => 図: 小さな変化の伝わり方
#: Each link multiplies the nudge by its own slope => 小さな変化には、1 段ごとにその段の傾きが掛かる

# %% [markdown] lang="en"
# The first link has slope 3. The second has slope $2u$, which is 8 at $u = 4$. Together they multiply the nudge by 24. That is the **chain rule** (連鎖律): the outer derivative times the inner one.
#
# $$
# \frac{dy}{dx} = \frac{dy}{du} \cdot \frac{du}{dx} = 2u \cdot 3 = 6 (3x + 1)
# $$
#
# Likewise $e^{-2x}$ is $e^u$ with $u = -2x$, so its derivative is $e^{-2x} \cdot (-2)$. Forgetting the inner factor is the commonest slip. Chapter 3 [multiplies three links](03_logistic_regression.ipynb#gradient).
#
# Now for some machine learning. Which single guess $w$ fits the waiting times best? Score it by the mean squared error $L(w) = \frac{1}{n} \sum_i (y_i - w)^2$. A score to make small is called a **loss** (損失). The sum rule lets us differentiate inside $\sum$. Each square gives twice its bracket, times the inner derivative, −1. Then split the sum, and use $\frac{1}{n} \sum_i y_i = \bar{y}$:
#
# $$
# \begin{aligned}
# L'(w) &= \frac{1}{n} \sum_i 2 (y_i - w) \cdot (-1) \\
# &= -\frac{2}{n} \left( \sum_i y_i - n w \right) = 2 (w - \bar{y})
# \end{aligned}
# $$
#
# The slope is zero at $w = \bar{y}$, so the best guess is the mean. Compare it with a guess on either side.

# %% [markdown] lang="ja"
# 1 段目の傾きは 3 です。2 段目の傾きは $2u$ で、$u = 4$ では 8 です。2 段を合わせると、変化は 24 倍になります。このように、外側の微分と内側の微分を掛け合わせるのが**連鎖律**（chain rule）です。
#
# $$
# \frac{dy}{dx} = \frac{dy}{du} \cdot \frac{du}{dx} = 2u \cdot 3 = 6 (3x + 1)
# $$
#
# 同じように、$e^{-2x}$ は $u = -2x$ と置けば $e^u$ なので、導関数は $e^{-2x} \cdot (-2)$ です。内側の微分を掛け忘れる間違いが多いので、注意してください。第 3 章では、[3 段の連鎖律](03_logistic_regression.ipynb#gradient)を使います。
#
# ここで、機械学習の問題を 1 つ解いてみましょう。3 人の待ち時間を 1 つの値 $w$ で予測するなら、いくつが最もよいでしょうか。予測の悪さを、誤差の二乗の平均 $L(w) = \frac{1}{n} \sum_i (y_i - w)^2$ で測ります。このような、小さくしたい量を**損失**（loss）といいます。和は項ごとに微分できるので、$\sum$ の中身を微分します。二乗の微分は括弧の 2 倍で、そこに内側の微分 −1 を掛けます。そのあと、和を 2 つに分けて、$\frac{1}{n} \sum_i y_i = \bar{y}$ を使います。
#
# $$
# \begin{aligned}
# L'(w) &= \frac{1}{n} \sum_i 2 (y_i - w) \cdot (-1) \\
# &= -\frac{2}{n} \left( \sum_i y_i - n w \right) = 2 (w - \bar{y})
# \end{aligned}
# $$
#
# 傾きが 0 になるのは $w = \bar{y}$ のときです。最もよい予測は、平均だとわかりました。その前後の値と、損失を比べてみます。


# %% tags=["definition"]
def loss(w: float) -> float:
    return ((1 - w) ** 2 + (2 - w) ** 2 + (6 - w) ** 2) / 3


# %%
print(f"{loss(2):.2f}  {loss(3):.2f}  {loss(4):.2f}")

# %% [markdown] lang="en"
# Indeed, the mean 3 has a lower loss than 2 or 4.

# %% [markdown] lang="ja"
# 確かに、平均の 3 での損失は、2 や 4 での損失より小さくなっています。

# %% [markdown] lang="en" tags=["deeper"]
# ### Where the rules come from
#
# Take the rectangle again. When $x$ grows by a small $h$, its sides grow by about $f' h$ and $g' h$. Multiply out the new area, take away the old one, and divide by $h$:
#
# $$
# \frac{(f + f' h)(g + g' h) - f g}{h} = f' g + f g' + f' g' h
# $$
#
# The last term is the little corner where the two strips meet, and it vanishes with $h$. That proves the product rule. Used on $x^3 = x^2 \cdot x$, the rule gives $2x \cdot x + x^2 \cdot 1 = 3x^2$, and each further whole power follows from the one before.
#
# A quotient is the product $f \cdot g^{-1}$. By the chain rule, $g^{-1}$ has the derivative $-g^{-2} g'$. So:
#
# $$
# \left( \frac{f}{g} \right)' = \frac{f'}{g} - \frac{f g'}{g^2} = \frac{f' g - f g'}{g^2}
# $$
#
# For an exponential, $a^{x+h} - a^x = a^x (a^h - 1)$. So its slope is $a^x$ itself, times the limit of $(a^h - 1) / h$, which does not depend on $x$. Here is that factor for three bases.

# %% [markdown] lang="ja"
# ### 公式が成り立つ理由
#
# 先ほどの長方形に戻ります。$x$ が小さな量 $h$ だけ増えると、横と縦はおよそ $f' h$ と $g' h$ だけ伸びます。新しい面積を展開し、元の面積を引いて、$h$ で割ります。
#
# $$
# \frac{(f + f' h)(g + g' h) - f g}{h} = f' g + f g' + f' g' h
# $$
#
# 最後の項は、2 本の帯が交わる小さな角の分で、$h$ を 0 に近づけると消えます。これで積の微分の公式が得られました。この公式を $x^3 = x^2 \cdot x$ に使うと、$2x \cdot x + x^2 \cdot 1 = 3x^2$ となります。4 乗、5 乗も、同じようにして順に求められます。
#
# 割り算は、積 $f \cdot g^{-1}$ と考えます。連鎖律により $g^{-1}$ の導関数は $-g^{-2} g'$ なので、商の微分の公式は次のようになります。
#
# $$
# \left( \frac{f}{g} \right)' = \frac{f'}{g} - \frac{f g'}{g^2} = \frac{f' g - f g'}{g^2}
# $$
#
# 指数関数では、$a^{x+h} - a^x = a^x (a^h - 1)$ です。したがって傾きは、$a^x$ 自身に $(a^h - 1) / h$ の極限を掛けたものになります。この倍率は $x$ によりません。3 通りの底で計算してみます。

# %%
bases = np.array([2, np.e, 3])
(bases**1e-6 - 1) / 1e-6

# %% [markdown] lang="en"
# The factor is too small for 2 and too large for 3, and $e$ is the base that makes it exactly 1. Finally, differentiate both sides of $e^{\log x} = x$. The chain rule gives $x \cdot (\log x)' = 1$, so $(\log x)' = 1/x$.

# %% [markdown] lang="ja"
# 倍率は、底が 2 だと 1 より小さく、3 だと 1 より大きくなります。ちょうど 1 になる底が $e$ です。最後に、$e^{\log x} = x$ の両辺を微分してみましょう。連鎖律により $x \cdot (\log x)' = 1$ となるので、$(\log x)' = 1/x$ が得られます。

# %% [markdown] lang="en" section="gradient"
# ## Partial derivatives and the gradient
#
# A model's knobs are called weights, and written $w$. Most models have several. With two, the graph is a landscape. Here is $f = w_1^2 + 2 w_1 w_2 + 3 w_2^2$, from the side and from above.

# %% [markdown] lang="ja"
# ## 偏微分と勾配
#
# モデルのつまみは重みと呼ばれ、$w$ で表します。たいていのモデルには、重みが 2 つ以上あります。重みが 2 つなら、グラフは地形のような曲面になります。$f = w_1^2 + 2 w_1 w_2 + 3 w_2^2$ を、斜めからと真上から見てみましょう。

# %% tags=["fold"] alt_en="A bowl-shaped surface with rings at equal heights, and the same rings from above: nested, tilted ellipses." alt_ja="お椀の形の曲面と、その上の同じ高さの点を結んだ輪。真上から見ると、傾いた楕円が入れ子になっている。"
# Figure: a surface and its contours
W1, W2 = np.meshgrid(np.linspace(-4, 4, 61), np.linspace(-3, 3, 61))
heights = W1**2 + 2 * W1 * W2 + 3 * W2**2
levels = [1, 6, 11, 16, 21, 26]
title = "A contour map shows a surface from above"
subtitles = ["surface", "contour map"]
left, right = helpers.panels(
    title, subtitles, "w₁", "w₂", zlabel=["f", ""], height=4.4
)
solid: Any = left
solid.plot_surface(W1, W2, heights, color=helpers.BLUE, alpha=0.25, linewidth=0)
solid.contour(W1, W2, heights, levels, colors=helpers.GRAY, linewidths=1)
solid.view_init(30, -40)
right.clabel(right.contour(W1, W2, heights, levels, colors=helpers.GRAY))
helpers.show()
#: Figure: a surface and its contours => 図: 曲面と等高線
#: A contour map shows a surface from above => 曲面を真上から見たものが等高線図
#: surface => 曲面
#: contour map => 等高線図

# %% [markdown] lang="en"
# Each **contour** (等高線) joins points of equal height, as on a hiking map. The rings close in on the lowest point, and where they crowd together the ground is steep.
#
# Stand at $(w_1, w_2) = (2, 1)$. Walking east keeps $w_2 = 1$, and leaves $w_1^2 + 2 w_1 + 3$, a function of one variable. Its slope is $2 w_1 + 2 = 6$. Walking north keeps $w_1 = 2$, and leaves $4 + 4 w_2 + 3 w_2^2$, with slope $4 + 6 w_2 = 10$.
#
# Such a slope is a **partial derivative** (偏微分): differentiate by one variable, and treat the others as constants. We write $\partial$, "partial", in place of $d$. The [vector](A2_linear_algebra.ipynb#vectors) of all of them is the **gradient** (勾配), $\nabla f$, read "nabla f" or "grad f":
#
# $$
# \nabla f = \begin{bmatrix} \partial f / \partial w_1 \\ \partial f / \partial w_2 \end{bmatrix} = \begin{bmatrix} 2 w_1 + 2 w_2 \\ 2 w_1 + 6 w_2 \end{bmatrix}
# $$
#
# Read $\partial f / \partial w_1$ as "partial f, partial w one". At our point the gradient is $(6, 10)$. Check it, by taking a tiny step in each direction.

# %% [markdown] lang="ja"
# 地図と同じく、高さが等しい点を結んだ線を**等高線**（contour）といいます。輪の中心が最も低い点で、線の間隔が狭いところほど急な坂です。
#
# 点 $(w_1, w_2) = (2, 1)$ に立ってみましょう。東（右）へ歩くときは $w_2 = 1$ のままなので、高さは $w_1^2 + 2 w_1 + 3$ という 1 変数の関数です。その傾きは $2 w_1 + 2 = 6$ です。北（上）へ歩くときは $w_1 = 2$ のままなので、高さは $4 + 4 w_2 + 3 w_2^2$、傾きは $4 + 6 w_2 = 10$ です。
#
# このように、ほかの変数を定数とみなし、1 つの変数だけで微分することを**偏微分**（partial derivative）といいます。記号は $d$ の代わりに $\partial$ を使い、ラウンド、またはパーシャルと読みます。すべての変数についての偏微分を並べた[ベクトル](A2_linear_algebra.ipynb#vectors)が**勾配**（こうばい、gradient）で、$\nabla f$（ナブラ・エフ）と書きます。
#
# $$
# \nabla f = \begin{bmatrix} \partial f / \partial w_1 \\ \partial f / \partial w_2 \end{bmatrix} = \begin{bmatrix} 2 w_1 + 2 w_2 \\ 2 w_1 + 6 w_2 \end{bmatrix}
# $$
#
# $\partial f / \partial w_1$ は「ラウンド・エフ、ラウンド・ダブリュー・ワン」と読みます。いま立っている点での勾配は $(6, 10)$ です。東と北へ少しずつ動いて、確かめましょう。


# %%
def height(w1: float, w2: float) -> float:
    return w1**2 + 2 * w1 * w2 + 3 * w2**2


east = (height(2.001, 1) - height(2, 1)) / 0.001
north = (height(2, 1.001) - height(2, 1)) / 0.001
print(f"{east:.1f}, {north:.1f}")

# %% [markdown] lang="en"
# Both slopes agree. Now draw the gradient as an arrow, 6 to the east and 10 to the north. Move the point, and watch the angle between the arrow and the contour.

# %% [markdown] lang="ja"
# どちらの傾きも、手計算と一致しました。今度は勾配を、東へ 6、北へ 10 の矢印として描きます。点を動かして、矢印と等高線の角度を見てください。


# %% tags=["fold"] alt_en="Elliptical contours, and an arrow for the gradient that leaves one of them at a right angle, pointing outward." alt_ja="楕円形の等高線と、勾配を表す矢印。矢印は等高線と直角に交わり、外側を向いている。"
# Figure: the gradient on the map
def draw_gradient(w1: float = 2.0, w2: float = 1.0) -> None:
    g1, g2 = 2 * w1 + 2 * w2, 2 * w1 + 6 * w2
    title = f"The gradient is ({g1:g}, {g2:g}), drawn at a tenth of its length"
    ax = helpers.figure(title, "w₁", "w₂", height=4.6)
    ax.contour(W1, W2, heights, levels, colors=helpers.GRAY, linewidths=0.8)
    if g1 or g2:
        ax.contour(W1, W2, heights, [height(w1, w2)], colors=helpers.BLUE)
        ax.arrow(w1, w2, g1 / 10, g2 / 10, width=0.04, color=helpers.ORANGE)
    ax.plot(w1, w2, "ko")
    ax.set(xlim=(-4, 4), ylim=(-3, 3), aspect="equal")
    helpers.show()


helpers.sliders(
    draw_gradient,
    {"w1": "east, w1", "w2": "north, w2"},
    w1=np.linspace(-2, 2, 9),
    w2=np.linspace(-1.5, 1.5, 7),
)
#: Figure: the gradient on the map => 図: 等高線と勾配
#: The gradient is ({g1:g}, {g2:g}), drawn at a tenth of its length => 勾配は ({g1:g}, {g2:g})（矢印の長さは 10 分の 1）
#: east, w1 => 横の位置 w1
#: north, w2 => 縦の位置 w2

# %% [markdown] lang="en"
# The gradient crosses the contour at a right angle, and points the steepest way up. So $-\nabla f$ is the steepest way down, though it need not point at the lowest point. At that point every partial derivative is zero: $\nabla f = \mathbf{0}$. Chapter 1 solves this equation for [a line's two weights](01_linear_regression.ipynb#least-squares).

# %% [markdown] lang="ja"
# 勾配は等高線と直角に交わり、最も急な上り坂の方向を指します。したがって $-\nabla f$ は、最も急な下り坂の方向です。ただし、谷底をまっすぐ指すとは限りません。谷底では、すべての偏微分が 0、つまり $\nabla f = \mathbf{0}$ になります。第 1 章では、この方程式を解いて[直線の切片と傾き](01_linear_regression.ipynb#least-squares)を求めます。

# %% [markdown] lang="en" tags=["deeper"]
# ### Why the gradient is the steepest way
#
# Take a small step $\mathbf{s} = (s_1, s_2)$. Its eastward part changes $f$ by $s_1$ times the first partial derivative, and its northward part by $s_2$ times the second. The two changes add up to a [dot product](A2_linear_algebra.ipynb#dot):
#
# $$
# \begin{aligned}
# f(\mathbf{w} + \mathbf{s}) - f(\mathbf{w}) &\approx \frac{\partial f}{\partial w_1} s_1 + \frac{\partial f}{\partial w_2} s_2 \\
# &= \lVert \nabla f \rVert \, \lVert \mathbf{s} \rVert \cos \theta
# \end{aligned}
# $$
#
# Here $\theta$, "theta", is the angle between the step and the gradient. Among steps of one length, the rise is largest when $\cos \theta = 1$, along the gradient. At a right angle $\cos \theta = 0$, and the height stays the same: that is the contour.
#
# The first line is also the chain rule for several variables. If one knob $t$ moves both $w_1$ and $w_2$, multiply the slopes along each route, and add the routes:
#
# $$
# \frac{df}{dt} = \frac{\partial f}{\partial w_1} \frac{d w_1}{dt} + \frac{\partial f}{\partial w_2} \frac{d w_2}{dt}
# $$

# %% [markdown] lang="ja"
# ### 勾配が最も急な方向を指す理由
#
# 小さな 1 歩 $\mathbf{s} = (s_1, s_2)$ を考えます。東へ $s_1$ 進むと、$f$ は 1 つ目の偏微分の $s_1$ 倍だけ変わります。北へ $s_2$ 進むと、2 つ目の偏微分の $s_2$ 倍だけ変わります。この 2 つを足したものは、[内積](A2_linear_algebra.ipynb#dot)の形をしています。
#
# $$
# \begin{aligned}
# f(\mathbf{w} + \mathbf{s}) - f(\mathbf{w}) &\approx \frac{\partial f}{\partial w_1} s_1 + \frac{\partial f}{\partial w_2} s_2 \\
# &= \lVert \nabla f \rVert \, \lVert \mathbf{s} \rVert \cos \theta
# \end{aligned}
# $$
#
# $\theta$（シータ）は、進む向きと勾配のなす角です。歩幅が同じなら、最も高く上がるのは $\cos \theta = 1$、つまり勾配の向きに進むときです。勾配と直角に進むと $\cos \theta = 0$ なので、高さは変わりません。これが等高線の向きです。
#
# 1 行目からは、多変数の連鎖律も得られます。1 つのつまみ $t$ で $w_1$ と $w_2$ の両方が動くときは、経路ごとに傾きを掛け合わせ、それらを足します。
#
# $$
# \frac{df}{dt} = \frac{\partial f}{\partial w_1} \frac{d w_1}{dt} + \frac{\partial f}{\partial w_2} \frac{d w_2}{dt}
# $$

# %% [markdown] lang="en" section="vector-gradients"
# ## Gradients of vector expressions
#
# With thirty weights, we do not want thirty partial derivatives one by one. Two patterns cover most needs.
#
# The first is a [dot product](A2_linear_algebra.ipynb#dot), $\mathbf{a}^\top \mathbf{w}$, "a transpose w". For $\mathbf{a} = (3, 5)$ it is $3 w_1 + 5 w_2$. The partial derivatives are 3 and 5, so the gradient is $\mathbf{a}$ itself.
#
# The second is a **quadratic form** (二次形式), $\mathbf{w}^\top A \mathbf{w}$. To see what it means, first [multiply a matrix](A2_linear_algebra.ipynb#matrices) $A$ by $\mathbf{w}$, and then take the dot product with $\mathbf{w}$:
#
# $$
# \begin{aligned}
# A \mathbf{w} &= \begin{bmatrix} 1 & 1 \\ 1 & 3 \end{bmatrix} \begin{bmatrix} w_1 \\ w_2 \end{bmatrix} = \begin{bmatrix} w_1 + w_2 \\ w_1 + 3 w_2 \end{bmatrix} \\
# \mathbf{w}^\top A \mathbf{w} &= w_1 (w_1 + w_2) + w_2 (w_1 + 3 w_2) \\
# &= w_1^2 + 2 w_1 w_2 + 3 w_2^2
# \end{aligned}
# $$
#
# That is our landscape. Its gradient was $(2 w_1 + 2 w_2, 2 w_1 + 6 w_2)$, exactly twice the $A \mathbf{w}$ of the first line. This holds whenever $A$ is [symmetric](A2_linear_algebra.ipynb#products):
#
# $$
# \nabla (\mathbf{a}^\top \mathbf{w}) = \mathbf{a}, \qquad \nabla (\mathbf{w}^\top A \mathbf{w}) = 2 A \mathbf{w}
# $$
#
# They are the vector versions of $(aw)' = a$ and $(aw^2)' = 2aw$. In NumPy these products are written with [`@`](A1_numpy_and_pandas.ipynb#products).

# %% [markdown] lang="ja"
# ## ベクトルの式の勾配
#
# 重みが 30 個もあると、偏微分を 1 つずつ計算するのは大変です。そこで、よく現れる 2 つの形を公式にしておきます。
#
# 1 つ目は[内積](A2_linear_algebra.ipynb#dot) $\mathbf{a}^\top \mathbf{w}$（エー転置ダブリュー）です。$\mathbf{a} = (3, 5)$ なら、$3 w_1 + 5 w_2$ のことです。偏微分は 3 と 5 なので、勾配は $\mathbf{a}$ そのものです。
#
# 2 つ目は、**二次形式**（quadratic form）と呼ばれる $\mathbf{w}^\top A \mathbf{w}$ です。まず[行列](A2_linear_algebra.ipynb#matrices) $A$ を $\mathbf{w}$ に掛け、その結果と $\mathbf{w}$ の内積をとります。具体例で展開してみましょう。
#
# $$
# \begin{aligned}
# A \mathbf{w} &= \begin{bmatrix} 1 & 1 \\ 1 & 3 \end{bmatrix} \begin{bmatrix} w_1 \\ w_2 \end{bmatrix} = \begin{bmatrix} w_1 + w_2 \\ w_1 + 3 w_2 \end{bmatrix} \\
# \mathbf{w}^\top A \mathbf{w} &= w_1 (w_1 + w_2) + w_2 (w_1 + 3 w_2) \\
# &= w_1^2 + 2 w_1 w_2 + 3 w_2^2
# \end{aligned}
# $$
#
# 前の節の曲面の式になりました。その勾配 $(2 w_1 + 2 w_2, 2 w_1 + 6 w_2)$ は、1 行目の $A \mathbf{w}$ のちょうど 2 倍です。この関係は、$A$ が[対称行列](A2_linear_algebra.ipynb#products)ならいつでも成り立ちます。
#
# $$
# \nabla (\mathbf{a}^\top \mathbf{w}) = \mathbf{a}, \qquad \nabla (\mathbf{w}^\top A \mathbf{w}) = 2 A \mathbf{w}
# $$
#
# 1 変数の $(aw)' = a$、$(aw^2)' = 2aw$ と同じ形だと覚えてください。NumPy では、これらの積を [`@`](A1_numpy_and_pandas.ipynb#products) で書きます。

# %%
A = np.array([[1, 1], [1, 3]])
point = np.array([2, 1])
print("height:", point @ A @ point, " gradient:", 2 * A @ point)
#: height: => 高さ:
#: gradient: => 勾配:

# %% [markdown] lang="en"
# The height is $4 + 4 + 3 = 11$, and the gradient is the $(6, 10)$ that we found by hand. With the [identity matrix](A2_linear_algebra.ipynb#inverse) for $A$, the squared length $\lVert \mathbf{w} \rVert^2 = \mathbf{w}^\top \mathbf{w}$ has the gradient $2 \mathbf{w}$. If $A$ is not symmetric, use $(A + A^\top) \mathbf{w}$. Some books write these gradients as $\partial f / \partial \mathbf{w}$. They lead to [least squares](01_linear_regression.ipynb#normal-equations), [ridge regression](02_nonlinear_regression.ipynb#ridge) and [principal components](05_pca.ipynb#lagrange).

# %% [markdown] lang="ja"
# 高さは $4 + 4 + 3 = 11$ で、勾配も、手で求めた $(6, 10)$ と一致しました。$A$ を[単位行列](A2_linear_algebra.ipynb#inverse)にすれば、長さの二乗 $\lVert \mathbf{w} \rVert^2 = \mathbf{w}^\top \mathbf{w}$ の勾配が $2 \mathbf{w}$ だとわかります。$A$ が対称でないときの勾配は、$(A + A^\top) \mathbf{w}$ です。勾配を $\partial f / \partial \mathbf{w}$ と書く本もあります。[最小二乗法](01_linear_regression.ipynb#normal-equations)、[リッジ回帰](02_nonlinear_regression.ipynb#ridge)、[主成分分析](05_pca.ipynb#lagrange)の式は、どれもこれらの公式から導けます。

# %% [markdown] lang="en" tags=["deeper"]
# ### The proof for any matrix
#
# Write $A_{ij}$ for the entry in row $i$ and column $j$. Then $\mathbf{w}^\top A \mathbf{w} = \sum_i \sum_j A_{ij} w_i w_j$. Differentiate by one weight, $w_k$. By the product rule, we may take the two factors $w_i$ and $w_j$ in turn. The first counts only when $i = k$, and leaves $A_{kj} w_j$. The second counts only when $j = k$, and leaves $A_{ik} w_i$:
#
# $$
# \frac{\partial}{\partial w_k} \mathbf{w}^\top A \mathbf{w} = \sum_j A_{kj} w_j + \sum_i A_{ik} w_i
# $$
#
# The first sum is row $k$ of $A$ times $\mathbf{w}$, so it is entry $k$ of $A \mathbf{w}$. The second uses column $k$, so it is entry $k$ of $A^\top \mathbf{w}$. The gradient is $(A + A^\top) \mathbf{w}$, and for a symmetric matrix $A^\top = A$.

# %% [markdown] lang="ja"
# ### 一般の行列での証明
#
# $A$ の $i$ 行 $j$ 列の成分を $A_{ij}$ と書くと、$\mathbf{w}^\top A \mathbf{w} = \sum_i \sum_j A_{ij} w_i w_j$ です。これを 1 つの重み $w_k$ で偏微分します。積の微分の公式に従って、$w_i$ と $w_j$ を片方ずつ微分しましょう。$w_i$ を微分すると $i = k$ の項だけが残り、$A_{kj} w_j$ になります。$w_j$ を微分すると $j = k$ の項だけが残り、$A_{ik} w_i$ になります。
#
# $$
# \frac{\partial}{\partial w_k} \mathbf{w}^\top A \mathbf{w} = \sum_j A_{kj} w_j + \sum_i A_{ik} w_i
# $$
#
# 1 つ目の和は $A$ の第 $k$ 行と $\mathbf{w}$ の内積なので、$A \mathbf{w}$ の第 $k$ 成分です。2 つ目の和は第 $k$ 列との内積なので、$A^\top \mathbf{w}$ の第 $k$ 成分です。したがって勾配は $(A + A^\top) \mathbf{w}$ です。対称行列なら $A^\top = A$ なので、$2 A \mathbf{w}$ になります。

# %% [markdown] lang="en" section="convexity"
# ## Convex functions
#
# When can we trust a slope of zero to mean the lowest point? Compare our loss with `two_valleys`, a bowl that has two dips dug into it; you need not follow its formula. Stretch a string between two points of each curve, and see whether the curve ever rises above it.

# %% [markdown] lang="ja"
# ## 凸関数
#
# 傾きが 0 の点が最も低い点だと言い切れるのは、どんなときでしょうか。待ち時間の損失と、お椀にくぼみを 2 つ掘った関数 `two_valleys` を比べます（式の中身は読み飛ばしてかまいません）。それぞれの曲線上の 2 点の間に糸を張り、曲線が糸より上に出るかどうかを見てください。


# %% tags=["definition"]
def two_valleys(w: float) -> float:
    left_dip = 2 * np.exp(-((w + 2) ** 2))
    right_dip = 4 * np.exp(-((w - 2) ** 2))
    return 4 + w**2 / 4 - left_dip - right_dip


# %% tags=["fold"] alt_en="A bowl stays below a string between two of its points. A curve with two valleys rises above such a string." alt_ja="お椀の形の曲線は、2 点の間に張った糸より下にある。谷が 2 つある曲線は、糸より上に出る。"
# Figure: one valley and two
title = "A convex function never rises above the string"
left, right = helpers.panels(title, ["convex", "not convex"], "w", height=3.4)
for ax, curve, ends in [
    (left, loss, [0.5, 4.5]),
    (right, two_valleys, [-2.5, 2.5]),
]:
    along = np.linspace(ends[0] - 1.5, ends[1] + 1.5, 200)
    ax.plot(along, [curve(w) for w in along], label="function")
    ax.plot(ends, [curve(w) for w in ends], "o--", label="string")
    ax.set_ylabel("loss")
helpers.show()
#: Figure: one valley and two => 図: 凸関数と凸でない関数
#: A convex function never rises above the string => 凸関数のグラフは、糸より上に出ない
#: convex => 凸関数
#: not convex => 凸でない関数
#: function => 関数
#: string => 糸
#: loss => 損失

# %% [markdown] lang="en"
# A function that never rises above any such string is a **convex function** (凸関数), like our loss on the left. The curve on the right is not. Its left valley is a **local minimum** (局所解): lower than its surroundings, but above the **global minimum** (大域的最適解).
#
# A convex function's slope never falls. So once the slope has reached zero, the curve cannot turn down again, and **a point with slope zero is a global minimum**. The same holds for a bowl in many variables. An upside-down bowl, such as $\log x$, is called concave.
#
# To test it, differentiate twice. The **second derivative** (2 階微分) $f''$, "f double prime", is the slope of the slope. If it is nowhere negative, $f$ is convex. Our loss has $L' = 2(w - 3)$ and $L'' = 2$, so it is. So are $e^x$, $-\log x$, and any sum of convex functions. That is why [linear](01_linear_regression.ipynb#least-squares) and [logistic regression](03_logistic_regression.ipynb#gradient) have no false valleys, while [k-means](06_knn_kmeans.ipynb#plus-plus), whose loss is not convex, needs several starts.

# %% [markdown] lang="ja"
# どの 2 点の間に糸を張ってもグラフが糸より上に出ない関数を、**凸関数**（とつかんすう、convex function）といいます。高校数学でいう「下に凸」です。左の図は待ち時間の損失で、凸関数です。右の図は凸関数ではありません。左側の谷は、まわりよりは低いものの、全体で最も低い点ではありません。このような点を**局所解**（local minimum）、全体で最も低い点を**大域的最適解**（global minimum）といいます。
#
# 凸関数では、右へ進んでも傾きが減ることはありません。傾きが 0 になったあとで再び下り坂になることはないので、**傾きが 0 の点は必ず最小**です。変数が多くても、お椀の形なら同じことがいえます。なお、$\log x$ のような「上に凸」の関数は、凹関数（おうかんすう）と呼びます。
#
# 凸かどうかは、2 回微分すると調べられます。傾きの傾きを **2 階微分**（second derivative）といい、$f''$（エフ・ツーダッシュ）と書きます。これがどこでも 0 以上なら、$f$ は凸関数です。待ち時間の損失は $L' = 2(w - 3)$、$L'' = 2$ なので、確かに凸です。$e^x$ や $-\log x$ も凸で、凸関数どうしの和も凸です。このため、[線形回帰](01_linear_regression.ipynb#least-squares)や[ロジスティック回帰](03_logistic_regression.ipynb#gradient)は、局所解にはまることがありません。一方、[k-means](06_knn_kmeans.ipynb#plus-plus) の損失は凸ではないので、出発点を変えて何度か試す必要があります。

# %% [markdown] lang="en" tags=["deeper"]
# ### The string as a formula, and saddles
#
# As $t$ goes from 0 to 1, the point $t a + (1 - t) b$ moves from $b$ to $a$. The curve's height there is on the left below, and the string's on the right:
#
# $$
# f(t a + (1 - t) b) \le t f(a) + (1 - t) f(b)
# $$
#
# This is the definition of convex, and it covers corners, such as that of $\lvert x \rvert$. For $x^2$ halfway between 1 and 3, it says $4 \le 5$. It extends to any number of points: $f$ of a mean is at most the mean of $f$, which is **Jensen's inequality** (イェンセンの不等式).
#
# In two variables, a gradient of zero can be a third thing. At the origin, $w_1^2 - w_2^2$ is a valley from west to east and a hilltop from south to north: a **saddle point** (鞍点). So a convex function must bend upward, or stay straight, in every direction. For $\mathbf{w}^\top A \mathbf{w}$ with a symmetric $A$, that means that no [eigenvalue](A2_linear_algebra.ipynb#eigen) of $A$ is negative.

# %% [markdown] lang="ja"
# ### 凸関数の定義式と鞍点
#
# $t$ を 0 から 1 まで動かすと、点 $t a + (1 - t) b$ は $b$ から $a$ へ動きます。次の式の左辺はその点での曲線の高さ、右辺は糸の高さです。
#
# $$
# f(t a + (1 - t) b) \le t f(a) + (1 - t) f(b)
# $$
#
# これが凸関数の定義で、$\lvert x \rvert$ のようにとがった関数にも使えます。$x^2$ について 1 と 3 の中点で確かめると、$4 \le 5$ です。点がいくつあっても同じで、平均を $f$ に入れた値は、$f$ の値の平均以下になります。これを**イェンセンの不等式**（Jensen's inequality）といいます。
#
# 変数が 2 つあると、勾配が 0 でも、谷底でも頂上でもない場合があります。$w_1^2 - w_2^2$ の原点は、東西方向に見ると谷底、南北方向に見ると頂上です。このような点を**鞍点**（あんてん、saddle point）といいます。凸関数であるためには、どの方向に見ても、下に凸かまっすぐでなければなりません。$A$ が対称行列のとき、$\mathbf{w}^\top A \mathbf{w}$ が凸になる条件は、$A$ の[固有値](A2_linear_algebra.ipynb#eigen)がすべて 0 以上であることです。

# %% [markdown] lang="en" section="numerical"
# ## Checking a derivative with numbers
#
# A computer cannot take a limit, but it can use a small $h$. That is **numerical differentiation** (数値微分). Where should the two points go? Here $h$ is large, so that you can see which dashed line is parallel to the tangent.

# %% [markdown] lang="ja"
# ## 数値微分で検算する
#
# コンピュータは極限をとれませんが、小さな $h$ で代用することはできます。これが**数値微分**（numerical differentiation）です。では、2 つの点はどこにとるのがよいでしょうか。次の図では、見やすいように $h$ を大きくしてあります。接線と平行なのは、どちらの破線でしょうか。

# %% tags=["fold"] alt_en="A line from a point on a parabola to one on its right is steeper than the tangent. A line between points on both sides is parallel to it." alt_ja="放物線上の点と右側の点を結ぶ線は、接線より急になる。左右両側の点を結ぶ線は、接線と平行になる。"
# Figure: two ways to measure a slope
title = "Points on both sides give a better slope"
subtitles = ["to the right only", "to both sides"]
left, right = helpers.panels(title, subtitles, "x", "f(x)", height=3.4)
along = np.linspace(-0.3, 2.2, 100)
for ax, ends in [(left, [1.0, 2.0]), (right, [0.0, 2.0])]:
    ax.plot(along, along**2, label="f(x) = x²")
    ax.plot(along, 2 * along - 1, label="tangent at x = 1")
    ax.plot(ends, np.square(ends), "o--", label="through two points")
helpers.show()
#: Figure: two ways to measure a slope => 図: 傾きの 2 通りの測り方
#: Points on both sides give a better slope => 両側に点をとると、傾きをより正確に測れる
#: to the right only => 右側だけ
#: to both sides => 左右両側
#: tangent at x = 1 => x = 1 での接線
#: through two points => 2 点を通る直線

# %% [markdown] lang="en"
# The one with a point on each side is. For $x^2$ at 1, a step of 0.1 to the right gave 2.1, too steep. A step to the left gives $(1 - 0.81) / 0.1 = 1.9$, too flat. Going from left to right averages the two, so the errors largely cancel. This is the **central difference** (中心差分):
#
# $$
# f'(x) \approx \frac{f(x + h) - f(x - h)}{2 h}
# $$
#
# The argument `f` below is itself a function, as its [annotation](A1_numpy_and_pandas.ipynb#python) says.

# %% [markdown] lang="ja"
# 平行なのは、左右両側に点をとったほうです。$x^2$ の $x = 1$ での傾きは、右へ 0.1 ずらして測ると 2.1 で、少し大きすぎました。左へずらして測ると $(1 - 0.81) / 0.1 = 1.9$ で、少し小さすぎます。左の点から右の点までの傾きを使えば、両者の平均になり、誤差がほぼ打ち消し合います。これを**中心差分**（central difference）といいます。
#
# $$
# f'(x) \approx \frac{f(x + h) - f(x - h)}{2 h}
# $$
#
# 次のコードでは、引数 `f` に関数を渡します。`Callable` は、そのことを表す[型アノテーション](A1_numpy_and_pandas.ipynb#python)です。


# %% tags=["definition"]
def numerical_slope(f: Callable[[float], float], x: float) -> float:
    h = 1e-5
    return (f(x + h) - f(x - h)) / (2 * h)


# %%
assert_allclose(numerical_slope(loss, 0), 2 * (0 - 3))
assert_allclose(numerical_slope(np.log, 4), 1 / 4)
print(f"{numerical_slope(lambda x: (3 * x + 1) ** 2, 1):.4f}")

# %% [markdown] lang="en"
# Our formulas pass, and the chain rule's example, written as a [`lambda`](A1_numpy_and_pandas.ipynb#python), gives 24. A much smaller $h$ would be worse: the computer [keeps about 16 digits](A1_numpy_and_pandas.ipynb#errors), and subtracting nearly equal numbers loses most of them.
#
# For a gradient, nudge one weight at a time. That costs two evaluations of the loss for every weight, so models are trained with formulas, and [checked with numbers](03_logistic_regression.ipynb#gradient).

# %% [markdown] lang="ja"
# 手で求めた導関数は、どちらも検算を通りました。[`lambda`](A1_numpy_and_pandas.ipynb#python) で書いた連鎖律の例も、24 になっています。なお、$h$ は小さいほどよいわけではありません。コンピュータが[保持できるのは約 16 桁](A1_numpy_and_pandas.ipynb#errors)で、ほぼ等しい数どうしを引くと、その大半が失われるからです（桁落ち）。
#
# 勾配を求めるには、重みを 1 つずつ動かします。重み 1 つにつき損失を 2 回計算するので、重みが多いと時間がかかります。そのため、学習には導関数の式を使い、数値微分は[その式の検算](03_logistic_regression.ipynb#gradient)に使います。

# %% [markdown] lang="en" tags=["deeper"]
# ### How small should the step be
#
# We know that the slope of $e^x$ at 1 is $e$, so we can measure the error. Both axes have a log scale. Read from right to left, as $h$ shrinks.

# %% [markdown] lang="ja"
# ### h はどこまで小さくすべきか
#
# $e^x$ の $x = 1$ での傾きは $e$ だとわかっているので、数値微分の誤差を測れます。次の図は、縦軸も横軸も対数目盛です。$h$ が小さくなる向きに、右から左へ見てください。

# %% tags=["fold"] alt_en="The errors of the one-sided and central differences against h. Both fall as h shrinks, then rise again." alt_ja="片側の差分と中心差分の誤差を、h に対して描いた図。h を小さくすると、どちらもいったん減ってから再び増える。"
# Figure: the error against h
sizes = 10.0 ** np.arange(-14, 0)
one_sided = np.abs((np.exp(1 + sizes) - np.e) / sizes - np.e)
central = np.abs((np.exp(1 + sizes) - np.exp(1 - sizes)) / (2 * sizes) - np.e)
assert_allclose(one_sided[-2] / one_sided[-3], 10, rtol=0.02)
assert_allclose(central[-2] / central[-3], 100, rtol=0.02)
assert central[7:10].max() < 1e-8 and central[[0, -1]].min() > 1e-4
helpers.figure("Too small an h is as bad as too large a one", "h", "error")
errors = {"to the right only": one_sided, "central difference": central}
helpers.plot_curves(sizes, errors, log_x=True, log_y=True)
helpers.show()
#: Figure: the error against h => 図: h と誤差の関係
#: Too small an h is as bad as too large a one => h は、大きすぎても小さすぎても誤差が増える
#: error => 誤差
#: to the right only => 右側だけの差分
#: central difference => 中心差分

# %% [markdown] lang="en"
# At first, dividing $h$ by 10 divides the one-sided error by 10, and the central one by 100. Then rounding takes over, and both errors grow. The central difference does best from about $10^{-7}$ to $10^{-5}$, which is why we chose `1e-5`.

# %% [markdown] lang="ja"
# 初めのうちは、$h$ を 10 分の 1 にするごとに、右側だけの差分の誤差は 10 分の 1 に、中心差分の誤差は 100 分の 1 になります。やがて丸め誤差のほうが大きくなり、どちらも増え始めます。中心差分の誤差が最も小さいのは $10^{-7}$ から $10^{-5}$ のあたりです。先ほどのコードで `1e-5` を使ったのは、そのためです。

# %% [markdown] lang="en" section="descent"
# ## Walking downhill
#
# Often $L'(w) = 0$ is too hard to solve. But even in fog you can feel the slope under your feet, and step down it. That is **gradient descent** (勾配降下法):
#
# $$
# w \leftarrow w - \eta \, L'(w)
# $$
#
# The arrow reads "becomes", like `=` in Python. The minus sign sends us against the slope, and the **learning rate** (学習率) $\eta$, "eta", scales the step. Try our loss, with $L' = 2(w - 3)$ and $\eta = 0.25$. At $w = 0$ the slope is −6, so we move to $0 + 0.25 \cdot 6 = 1.5$. There it is −3, so we move to 2.25. The code keeps every position.

# %% [markdown] lang="ja"
# ## 勾配降下法
#
# $L'(w) = 0$ という方程式は、解けないこともよくあります。それでも、霧の中で山を下りるときのように、足元の傾きを頼りに 1 歩ずつ下ることはできます。これが**勾配降下法**（gradient descent）です。
#
# $$
# w \leftarrow w - \eta \, L'(w)
# $$
#
# 矢印は Python の `=` と同じで、左辺を右辺の値に更新するという意味です。マイナスが付いているので、傾きと逆の向きに進みます。$\eta$（イータ）は歩幅を調整する数で、**学習率**（learning rate）といいます。待ち時間の損失で試しましょう。$L' = 2(w - 3)$、$\eta = 0.25$ とします。$w = 0$ での傾きは −6 なので、$0 + 0.25 \cdot 6 = 1.5$ へ進みます。そこでの傾きは −3 なので、次は 2.25 です。コードでは、通った位置をすべて記録します。


# %% tags=["definition"]
def descend(
    f: Callable[[float], float], w: float, eta: float, steps: int
) -> Array:
    path = [w]
    for step in range(steps):
        w = w - eta * numerical_slope(f, w)
        path.append(w)
    return np.array(path)


# %%
descend(loss, 0, 0.25, 4)

# %% [markdown] lang="en"
# The distance to 3 halves each time: as the ground flattens, the steps shorten by themselves. Would a larger learning rate be faster? Try it.

# %% [markdown] lang="ja"
# 3 までの距離が、1 歩ごとに半分になっています。坂が緩やかになるにつれて、歩幅は自然に小さくなります。では、学習率を大きくすれば、もっと速く着くでしょうか。試してみてください。

# %% tags=["fold"] alt_en="Steps of gradient descent on a parabola, from the left side down to the bottom, each shorter than the last." alt_ja="放物線の上での勾配降下法の経路。左側から谷底へ向かい、歩幅はしだいに小さくなる。"
# Figure: the learning rate, and checks of the text
for rate in [0.05, 0.25, 0.5, 0.9, 1, 1.05]:
    expected = 3 - 3 * (1 - 2 * rate) ** np.arange(9)
    assert_allclose(descend(loss, 0, rate, 8), expected, atol=1e-6)


def draw_descent(eta: float = 0.25, step: int = 4) -> None:
    path = descend(loss, 0, eta, step)
    title = f"With η = {eta:g}, step {step} reaches w = {path[-1]:z.2f}"
    ax = helpers.figure(title, "w", "loss")
    reach = max(4, abs(path[-1] - 3))
    grid = np.linspace(3 - reach, 3 + reach, 200)
    ax.plot(grid, [loss(w) for w in grid])
    ax.plot(path, [loss(w) for w in path], "o--", label="path")
    ax.plot(
        path[-1], loss(path[-1]), "k*", markersize=13, label="last position"
    )
    helpers.show()


helpers.sliders(
    draw_descent,
    {"eta": "learning rate η", "step": "steps"},
    eta=[0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 1, 1.05],
    step=range(9),
)
#: Figure: the learning rate, and checks of the text => 図: 学習率と進み方（本文の検算も含む）
#: With η = {eta:g}, step {step} reaches w = {path[-1]:z.2f} => η = {eta:g} では、{step} 歩で w = {path[-1]:z.2f} に着く
#: loss => 損失
#: path => 経路
#: last position => 最後の位置
#: learning rate η => 学習率 η
#: steps => 歩数

# %% [markdown] lang="en"
# A small rate crawls. For this loss, 0.5 arrives in one step, and a larger rate overshoots and zigzags. Above 1, each jump lands higher than the last: this is **divergence** (発散), and settling on a value is **convergence** (収束). A steeper bowl diverges at a smaller rate, so no rate suits every loss.
#
# Finally, start from both sides of `two_valleys`, the curve that was not convex.

# %% [markdown] lang="ja"
# 学習率が小さいと、なかなか進みません。この損失では、0.5 なら 1 歩で谷底に着き、それより大きいと谷底を飛び越えてジグザグに進みます。1 を超えると、1 歩ごとに前より高い場所へ飛んでしまいます。ある値に落ち着くことを**収束**（convergence）、このように離れていくことを**発散**（divergence）といいます。谷がもっと急なら、より小さい学習率でも発散します。どんな損失にも合う学習率はありません。
#
# 最後に、先ほどの凸でない関数 `two_valleys` で、左右両側から出発してみましょう。

# %%
for w_start in [-3, 3]:
    w_end = descend(two_valleys, w_start, 0.1, 50)[-1]
    print(f"from {w_start}: w = {w_end:.2f}, loss {two_valleys(w_end):.2f}")
#: from {w_start}: w = {w_end:.2f}, loss {two_valleys(w_end):.2f} => {w_start} から出発: w = {w_end:.2f}、損失 {two_valleys(w_end):.2f}

# %% [markdown] lang="en"
# From the left we are stuck in the local minimum, since the slope knows nothing of the deeper valley. With many weights, put the gradient $\nabla L$ in place of $L'$, and you have the method that [trains logistic regression](03_logistic_regression.ipynb#descent) and neural networks.

# %% [markdown] lang="ja"
# 左から出発すると、局所解で止まってしまいます。足元の傾きからは、向こうにもっと深い谷があることはわからないからです。重みが複数あるときは、$L'$ を勾配 $\nabla L$ に置き換えるだけです。[ロジスティック回帰](03_logistic_regression.ipynb#descent)もニューラルネットワークも、この方法で学習します。

# %% [markdown] lang="en" section="recap"
# ## What to remember
#
# To make a loss small, find its slope. Set the slope to zero if you can solve that, and walk against it if you cannot. If the loss is convex, a slope of zero is the best that there is.
#
# | What | Formula |
# |---|---|
# | Logarithm of a product | $\log \prod_i p_i = \sum_i \log p_i$ |
# | Basic derivatives | $(x^n)' = n x^{n-1}$, $(e^x)' = e^x$, $(\log x)' = 1/x$ |
# | Product rule | $(fg)' = f'g + fg'$ |
# | Chain rule | $\frac{dy}{dx} = \frac{dy}{du} \frac{du}{dx}$ |
# | Gradient of $\mathbf{a}^\top \mathbf{w}$ | $\mathbf{a}$ |
# | Gradient of $\mathbf{w}^\top A \mathbf{w}$, with $A$ symmetric | $2 A \mathbf{w}$ |
# | Gradient descent | $\mathbf{w} \leftarrow \mathbf{w} - \eta \nabla L$ |

# %% [markdown] lang="ja"
# ## まとめ
#
# 損失を小さくするには、まず傾きを求めます。傾きを 0 と置いた方程式が解けるなら解き、解けなければ傾きと逆の向きに少しずつ進みます。損失が凸関数なら、傾きが 0 の点が最もよい解です。
#
# | 項目 | 式 |
# |---|---|
# | 積の対数 | $\log \prod_i p_i = \sum_i \log p_i$ |
# | 基本の導関数 | $(x^n)' = n x^{n-1}$、$(e^x)' = e^x$、$(\log x)' = 1/x$ |
# | 積の微分 | $(fg)' = f'g + fg'$ |
# | 連鎖律 | $\frac{dy}{dx} = \frac{dy}{du} \frac{du}{dx}$ |
# | $\mathbf{a}^\top \mathbf{w}$ の勾配 | $\mathbf{a}$ |
# | $\mathbf{w}^\top A \mathbf{w}$ の勾配（$A$ は対称行列） | $2 A \mathbf{w}$ |
# | 勾配降下法 | $\mathbf{w} \leftarrow \mathbf{w} - \eta \nabla L$ |

# %% [markdown] lang="en" section="reading"
# ## Further reading
#
# - [Chainer Tutorial, 微分の基礎](https://tutorials.chainer.org/ja/04_Basics_of_Differential.html) (in Japanese) goes from tangents to partial derivatives.
# - [Dive into Deep Learning, Calculus](https://d2l.ai/chapter_preliminaries/calculus.html) adds the chain rule for many variables.

# %% [markdown] lang="ja"
# ## 次に読むもの
#
# - [Chainer チュートリアル「微分の基礎」](https://tutorials.chainer.org/ja/04_Basics_of_Differential.html): 接線の傾きから偏微分までを、途中の式を示しながら説明しています。
# - [Dive into Deep Learning「Calculus」](https://d2l.ai/chapter_preliminaries/calculus.html)（英語）: ベクトルの微分の公式や、多変数の連鎖律も載っています。

# %% [markdown] lang="en" part="experiment" section="experiment"
# ## Experiment
#
# Walk down a curve of your choice: `"bowl"` is the loss of the waiting times, `"valleys"` has two valleys, and `"corner"` is $\lvert w - 3 \rvert$. Change the values in the next cell and run the cells from there on, or run `mlcourse run A3 -p shape corner -p learning_rate 0.7` in a terminal. The cell after it states the allowed range of each value.
#
# Guess before you run. From which starts do you reach the deeper valley? Can a large learning rate get you out of the shallow one? Why do the steps not shorten near the corner?

# %% [markdown] lang="ja"
# ## 実験
#
# 関数を選んで、勾配降下法を試しましょう。`"bowl"` は待ち時間の損失、`"valleys"` は谷が 2 つある関数、`"corner"` は底がとがった $\lvert w - 3 \rvert$ です。次のセルの値を書き換えてそこから先を実行するか、ターミナルで `mlcourse run A3 --lang ja -p shape corner -p learning_rate 0.7` を実行します。指定できる値の範囲は、その次のセルに書いてあります。
#
# 実行する前に、結果を予想してみてください。深いほうの谷に着くのは、どこから出発したときでしょうか。学習率を大きくすれば、浅い谷から抜け出せるでしょうか。とがった底の近くで歩幅が小さくならないのは、なぜでしょうか。

# %% tags=["parameters"]
shape = "valleys"  # the curve to walk down
start = -4.0  # where the walk begins
learning_rate = 0.1  # the factor that turns a slope into a step
n_steps = 30  # the number of steps
seed = 0  # seed of the random starts
#: the curve to walk down => 最小にする関数
#: where the walk begins => 出発点
#: the factor that turns a slope into a step => 学習率
#: the number of steps => 歩数
#: seed of the random starts => 出発点を選ぶ乱数のシード

# %%
practice.validate(
    globals(),
    shape=practice.Choice(["bowl", "valleys", "corner"]),
    start=practice.Real(-5, 5),
    learning_rate=practice.Real(0.001, 1.1),
    n_steps=practice.Integer(1, 50),
)

# %% [markdown] lang="en"
# The left side shows your walk. The right side repeats it from 30 [random](A1_numpy_and_pandas.ipynb#random) starts, and shows where each one ends. Dots at one height have found the same valley. The results give your last position, its loss, and the mean loss of those 30 walks.

# %% [markdown] lang="ja"
# 左の図は、指定した出発点からの経路です。右の図は、[乱数](A1_numpy_and_pandas.ipynb#random)で選んだ 30 個の出発点について、それぞれの到着点を示します。同じ高さに並んだ点は、同じ谷に着いています。図の下には、最後の位置（`final_w`）とそこでの損失（`final_loss`）、30 個の到着点での損失の平均が表示されます。


# %%
def corner(w: float) -> float:
    return abs(w - 3)


curves = {"bowl": loss, "valleys": two_valleys, "corner": corner}
chosen = curves[shape]
walk = descend(chosen, start, learning_rate, n_steps)

starts = np.random.default_rng(seed).uniform(-5, 5, 30)
finishes = []
for one_start in starts:
    finishes.append(descend(chosen, one_start, learning_rate, n_steps)[-1])

# %% tags=["fold"] alt_en="The path of gradient descent on the chosen curve, beside the end point of each of 30 random starts." alt_ja="選んだ関数の上での勾配降下法の経路と、乱数で選んだ 30 個の出発点それぞれの到着点。"
# Figure and results of the experiment
title = f"Gradient descent at learning rate {learning_rate:g}"
left, right = helpers.panels(title, ["your start", "random starts"])
span = np.linspace(min(-5, walk.min()), max(5, walk.max()), 300)
left.plot(span, [chosen(w) for w in span])
left.plot(walk, [chosen(w) for w in walk], "o--", label="path")
left.plot(
    walk[-1], chosen(walk[-1]), "k*", markersize=13, label="last position"
)
left.set(xlabel="w", ylabel="loss")
right.plot(starts, finishes, "o")
right.set(xlabel="first w", ylabel="last w")
right.set_ylim(min(-5, min(finishes) * 1.1), max(5, max(finishes) * 1.1))
helpers.show()
practice.record(
    final_w=round(walk[-1], 4),
    final_loss=round(chosen(walk[-1]), 4),
    mean_loss_from_random_starts=round(
        np.mean([chosen(w) for w in finishes]), 4
    ),
)
#: Figure and results of the experiment => 実験の図と結果
#: Gradient descent at learning rate {learning_rate:g} => 学習率 {learning_rate:g} での勾配降下法
#: your start => 指定した出発点
#: random starts => 乱数で選んだ出発点
#: path => 経路
#: last position => 最後の位置
#: loss => 損失
#: first w => 出発点の w
#: last w => 到着点の w

# %% part="exercises" include="exercises"

# %% [markdown] lang="en"
# ### Exercise 1: write a sum out
#
# Work exercises 1 to 10 on paper, and type only the result. A fraction such as `3 / 4` is fine.
#
# Find $\sum_{i=1}^{4} (i^2 + 2)$.

# %% [markdown] lang="ja"
# ### 演習 1: 総和を書き下す
#
# 演習 1 から 10 は紙の上で計算し、結果だけを入力してください。`3 / 4` のような分数のままでもかまいません。
#
# $\sum_{i=1}^{4} (i^2 + 2)$ を求めてください。

# %% exercise="sum_by_hand"
sum_by_hand = 38  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Write one bracket for each of $i = 1, 2, 3, 4$.

# %% [markdown] lang="ja" role="hint"
# $i = 1, 2, 3, 4$ のそれぞれについて、括弧の中を書き出します。

# %% [markdown] lang="en" role="solution"
# Split the sum. The constant is added four times.
#
# $$
# \begin{aligned}
# \sum_{i=1}^{4} (i^2 + 2) &= \sum_{i=1}^{4} i^2 + \sum_{i=1}^{4} 2 \\
# &= (1 + 4 + 9 + 16) + 4 \cdot 2 \\
# &= 30 + 8 = 38
# \end{aligned}
# $$

# %% [markdown] lang="ja" role="solution"
# 和を 2 つに分けます。定数の 2 は 4 回足されます。
#
# $$
# \begin{aligned}
# \sum_{i=1}^{4} (i^2 + 2) &= \sum_{i=1}^{4} i^2 + \sum_{i=1}^{4} 2 \\
# &= (1 + 4 + 9 + 16) + 4 \cdot 2 \\
# &= 30 + 8 = 38
# \end{aligned}
# $$

# %% [markdown] lang="en"
# ### Exercise 2: the rules of logarithms
#
# Suppose that $\log a = 2$ and $\log b = 5$. Find $\log (a^3 e / b)$.

# %% [markdown] lang="ja"
# ### 演習 2: 対数の法則
#
# $\log a = 2$、$\log b = 5$ のとき、$\log (a^3 e / b)$ を求めてください。

# %% exercise="log_by_hand"
log_by_hand = 2  # SOLUTION

# %% [markdown] lang="en" role="hint"
# A product becomes a sum, a quotient a difference, and an exponent a factor. To what power must $e$ be raised to give $e$?

# %% [markdown] lang="ja" role="hint"
# 積は和に、商は差になり、指数は前に出ます。$e$ を何乗すると $e$ になるでしょうか。

# %% [markdown] lang="en" role="solution"
# Take the product and the quotient apart, and then bring the exponent down. Since $e^1 = e$, we have $\log e = 1$.
#
# $$
# \begin{aligned}
# \log \frac{a^3 e}{b} &= \log a^3 + \log e - \log b \\
# &= 3 \log a + 1 - \log b \\
# &= 3 \cdot 2 + 1 - 5 = 2
# \end{aligned}
# $$

# %% [markdown] lang="ja" role="solution"
# 積と商を分けてから、指数を前に出します。$e^1 = e$ なので、$\log e = 1$ です。
#
# $$
# \begin{aligned}
# \log \frac{a^3 e}{b} &= \log a^3 + \log e - \log b \\
# &= 3 \log a + 1 - \log b \\
# &= 3 \cdot 2 + 1 - 5 = 2
# \end{aligned}
# $$

# %% [markdown] lang="en"
# ### Exercise 3: the bottom of a parabola
#
# For $f(x) = 2x^2 - 12x + 23$, find the $x$ at which $f$ is lowest, and the value of $f$ there. Type them as a list, `[x, value]`.

# %% [markdown] lang="ja"
# ### 演習 3: 放物線の底
#
# $f(x) = 2x^2 - 12x + 23$ を最小にする $x$ と、そのときの $f$ の値を求めてください。答えは `[x, 最小値]` の形のリストで入力します。

# %% exercise="lowest_point"
lowest_point = [3, 5]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Differentiate term by term, and set the result to zero. Put that $x$ into $f$, not into $f'$.

# %% [markdown] lang="ja" role="hint"
# 項ごとに微分して、0 と置きます。求めた $x$ は、$f'$ ではなく $f$ に代入します。

# %% [markdown] lang="en" role="solution"
# Differentiate, solve for a slope of zero, and put the result into $f$.
#
# $$
# \begin{aligned}
# f'(x) &= 2 \cdot 2x - 12 + 0 = 4x - 12 \\
# 4x - 12 &= 0, \qquad x = 3 \\
# f(3) &= 18 - 36 + 23 = 5
# \end{aligned}
# $$
#
# Since $f'' = 4$ is positive, $f$ is convex, and this is the global minimum.

# %% [markdown] lang="ja" role="solution"
# 微分し、傾きが 0 になる $x$ を求めて、$f$ に代入します。
#
# $$
# \begin{aligned}
# f'(x) &= 2 \cdot 2x - 12 + 0 = 4x - 12 \\
# 4x - 12 &= 0, \qquad x = 3 \\
# f(3) &= 18 - 36 + 23 = 5
# \end{aligned}
# $$
#
# $f'' = 4$ は正なので $f$ は凸関数で、この点が確かに最小です。

# %% [markdown] lang="en"
# ### Exercise 4: the product rule
#
# Find the slope of $x^2 \log x$ at $x = e$. Use $e \approx 2.718$, and round to two decimals.

# %% [markdown] lang="ja"
# ### 演習 4: 積の微分
#
# $x^2 \log x$ の $x = e$ での傾きを求めてください。$e \approx 2.718$ として、四捨五入で小数第 2 位まで答えます。

# %% exercise="product_slope"
product_slope = 8.15  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Use $(fg)' = f'g + fg'$ with $f = x^2$ and $g = \log x$. Put in $x = e$ last.

# %% [markdown] lang="ja" role="hint"
# $f = x^2$、$g = \log x$ として、$(fg)' = f'g + fg'$ を使います。$x = e$ を代入するのは最後です。

# %% [markdown] lang="en" role="solution"
# The two factors have the derivatives $2x$ and $1/x$. Differentiate one at a time, add, and use $\log e = 1$.
#
# $$
# \begin{aligned}
# (x^2 \log x)' &= 2x \cdot \log x + x^2 \cdot \frac{1}{x} \\
# &= 2x \log x + x \\
# 2e \log e + e &= 3e \approx 8.15
# \end{aligned}
# $$

# %% [markdown] lang="ja" role="solution"
# $x^2$ の導関数は $2x$、$\log x$ の導関数は $1/x$ です。片方ずつ微分して足し、最後に $x = e$ と $\log e = 1$ を使います。
#
# $$
# \begin{aligned}
# (x^2 \log x)' &= 2x \cdot \log x + x^2 \cdot \frac{1}{x} \\
# &= 2x \log x + x \\
# 2e \log e + e &= 3e \approx 8.15
# \end{aligned}
# $$

# %% [markdown] lang="en"
# ### Exercise 5: a chain of three links
#
# Find the slope of $y = \log (1 + e^{-2x})$ at $x = 0$. A function of this form is the loss of [logistic regression](03_logistic_regression.ipynb#likelihood).

# %% [markdown] lang="ja"
# ### 演習 5: 3 段の連鎖律
#
# $y = \log (1 + e^{-2x})$ の $x = 0$ での傾きを求めてください。[ロジスティック回帰](03_logistic_regression.ipynb#likelihood)の損失は、この形をしています。

# %% exercise="chain_slope"
chain_slope = -1  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Name the parts: $v = -2x$, then $u = 1 + e^v$, then $y = \log u$. Find the slope of each link.

# %% [markdown] lang="ja" role="hint"
# 内側から順に、$v = -2x$、$u = 1 + e^v$、$y = \log u$ と置きます。それぞれの段の傾きを求めましょう。

# %% [markdown] lang="en" role="solution"
# Let $v = -2x$ and $u = 1 + e^v$, so that $y = \log u$. At $x = 0$ we have $v = 0$ and $u = 1 + 1 = 2$. Multiply the three slopes there.
#
# $$
# \begin{aligned}
# \frac{dy}{dx} &= \frac{dy}{du} \cdot \frac{du}{dv} \cdot \frac{dv}{dx} \\
# &= \frac{1}{u} \cdot e^v \cdot (-2) \\
# &= \frac{1}{2} \cdot 1 \cdot (-2) = -1
# \end{aligned}
# $$

# %% [markdown] lang="ja" role="solution"
# $v = -2x$、$u = 1 + e^v$ と置くと、$y = \log u$ です。$x = 0$ のとき、$v = 0$、$u = 1 + 1 = 2$ です。この点での 3 つの傾きを掛け合わせます。
#
# $$
# \begin{aligned}
# \frac{dy}{dx} &= \frac{dy}{du} \cdot \frac{du}{dv} \cdot \frac{dv}{dx} \\
# &= \frac{1}{u} \cdot e^v \cdot (-2) \\
# &= \frac{1}{2} \cdot 1 \cdot (-2) = -1
# \end{aligned}
# $$

# %% [markdown] lang="en"
# ### Exercise 6: a gradient
#
# Find the gradient of $f = w_1^2 w_2 + 3 w_2^2 + 4 w_1$ at $(w_1, w_2) = (3, 2)$. Type a list of two numbers.

# %% [markdown] lang="ja"
# ### 演習 6: 勾配
#
# $f = w_1^2 w_2 + 3 w_2^2 + 4 w_1$ の、点 $(w_1, w_2) = (3, 2)$ での勾配を求めてください。答えは 2 つの数のリストで入力します。

# %% exercise="gradient_by_hand"
gradient_by_hand = [16, 21]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# While you differentiate by $w_1$, imagine that $w_2$ is a number such as 7. A constant term vanishes, but a constant factor stays.

# %% [markdown] lang="ja" role="hint"
# $w_1$ で偏微分するときは、$w_2$ を 7 のようなただの数だと思ってください。定数の項は消えますが、掛かっている定数は残ります。

# %% [markdown] lang="en" role="solution"
# For $w_1$, the term $3 w_2^2$ is a constant, and $w_2$ is a constant factor of the first term. For $w_2$, the term $4 w_1$ is a constant, and $w_1^2$ is the factor.
#
# $$
# \begin{aligned}
# \frac{\partial f}{\partial w_1} &= 2 w_1 w_2 + 0 + 4 = 2 \cdot 3 \cdot 2 + 4 = 16 \\
# \frac{\partial f}{\partial w_2} &= w_1^2 + 6 w_2 + 0 = 9 + 12 = 21
# \end{aligned}
# $$

# %% [markdown] lang="ja" role="solution"
# $w_1$ で偏微分するとき、$3 w_2^2$ は定数の項で、第 1 項の $w_2$ は掛かっている定数です。$w_2$ で偏微分するときは、$4 w_1$ が定数の項で、$w_1^2$ が掛かっている定数です。
#
# $$
# \begin{aligned}
# \frac{\partial f}{\partial w_1} &= 2 w_1 w_2 + 0 + 4 = 2 \cdot 3 \cdot 2 + 4 = 16 \\
# \frac{\partial f}{\partial w_2} &= w_1^2 + 6 w_2 + 0 = 9 + 12 = 21
# \end{aligned}
# $$

# %% [markdown] lang="en"
# ### Exercise 7: the bottom of a bowl in two variables
#
# Find the $\mathbf{w}$ that minimizes this convex function, and type it as a list.
#
# $$
# \begin{gathered}
# f(\mathbf{w}) = \mathbf{w}^\top A \mathbf{w} - \mathbf{a}^\top \mathbf{w} \\
# A = \begin{bmatrix} 2 & 1 \\ 1 & 3 \end{bmatrix}, \qquad \mathbf{a} = \begin{bmatrix} 8 \\ 14 \end{bmatrix}
# \end{gathered}
# $$

# %% [markdown] lang="ja"
# ### 演習 7: 2 変数のお椀の底
#
# 次の凸関数を最小にする $\mathbf{w}$ を求め、リストで入力してください。
#
# $$
# \begin{gathered}
# f(\mathbf{w}) = \mathbf{w}^\top A \mathbf{w} - \mathbf{a}^\top \mathbf{w} \\
# A = \begin{bmatrix} 2 & 1 \\ 1 & 3 \end{bmatrix}, \qquad \mathbf{a} = \begin{bmatrix} 8 \\ 14 \end{bmatrix}
# \end{gathered}
# $$

# %% exercise="best_weights"
best_weights = [1, 2]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Use the two rules of {ref:vector-gradients}, and set the gradient to zero. That gives two equations in $w_1$ and $w_2$.

# %% [markdown] lang="ja" role="hint"
# {ref:vector-gradients} の 2 つの公式で勾配を求め、0 と置きます。$w_1$ と $w_2$ の連立方程式になります。

# %% [markdown] lang="en" role="solution"
# $A$ is symmetric, so the gradient is $2 A \mathbf{w} - \mathbf{a}$. It is zero when $A \mathbf{w} = \mathbf{a} / 2$:
#
# $$
# \begin{aligned}
# 2 w_1 + w_2 &= 4 \\
# w_1 + 3 w_2 &= 7
# \end{aligned}
# $$
#
# The first line gives $w_2 = 4 - 2 w_1$. In the second, that makes $w_1 + 12 - 6 w_1 = 7$, so $w_1 = 1$, and then $w_2 = 2$. Chapter 1 finds its [normal equations](01_linear_regression.ipynb#normal-equations) by the same steps.

# %% [markdown] lang="ja" role="solution"
# $A$ は対称行列なので、勾配は $2 A \mathbf{w} - \mathbf{a}$ です。これが 0 になるのは $A \mathbf{w} = \mathbf{a} / 2$ のときで、成分で書くと次のようになります。
#
# $$
# \begin{aligned}
# 2 w_1 + w_2 &= 4 \\
# w_1 + 3 w_2 &= 7
# \end{aligned}
# $$
#
# 1 行目から $w_2 = 4 - 2 w_1$ です。2 行目に代入すると $w_1 + 12 - 6 w_1 = 7$ なので、$w_1 = 1$、$w_2 = 2$ です。第 1 章の[正規方程式](01_linear_regression.ipynb#normal-equations)も、同じ手順で導きます。

# %% [markdown] lang="en"
# ### Exercise 8: a valley or a hilltop
#
# The slope of $f(x) = x^3 - 6x^2 + 9x$ is zero at two points. Type the $x$ that is a local minimum. Is it a global one?

# %% [markdown] lang="ja"
# ### 演習 8: 谷底か、頂上か
#
# $f(x) = x^3 - 6x^2 + 9x$ には、傾きが 0 になる点が 2 つあります。そのうち、谷底になっているほうの $x$ を入力してください。その点は、全体で最も低い点でしょうか。

# %% exercise="valley_position"
valley_position = 3  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Factor $f'$. In a valley the slope is rising, so $f''$ is positive there.

# %% [markdown] lang="ja" role="hint"
# $f'$ を因数分解します。谷底では傾きが増えていくので、$f''$ が正になるほうを選びます。

# %% [markdown] lang="en" role="solution"
# Differentiate twice.
#
# $$
# \begin{aligned}
# f'(x) &= 3x^2 - 12x + 9 = 3 (x - 1)(x - 3) \\
# f''(x) &= 6x - 12
# \end{aligned}
# $$
#
# The slope is zero at 1 and at 3. Since $f''(1) = -6$, the first is a hilltop. Since $f''(3) = 6$, the second is a valley. It is only local: $f(3) = 0$, but $f(-1) = -16$. That can happen because $f$ is not convex.

# %% [markdown] lang="ja" role="solution"
# 2 回微分します。
#
# $$
# \begin{aligned}
# f'(x) &= 3x^2 - 12x + 9 = 3 (x - 1)(x - 3) \\
# f''(x) &= 6x - 12
# \end{aligned}
# $$
#
# 傾きが 0 になるのは、1 と 3 です。$f''(1) = -6$ なので 1 は頂上、$f''(3) = 6$ なので 3 は谷底です。ただし、$f(3) = 0$ に対して $f(-1) = -16$ なので、この谷底は局所解にすぎません。$f$ が凸関数ではないので、このようなことが起こります。

# %% [markdown] lang="en"
# ### Exercise 9: two steps downhill
#
# Minimize $L(w) = (2w - 4)^2$ by gradient descent, from $w = 0$ with $\eta = 0.1$. What is $w$ after two steps?

# %% [markdown] lang="ja"
# ### 演習 9: 坂を 2 歩下る
#
# $L(w) = (2w - 4)^2$ を勾配降下法で最小化します。$w = 0$ から $\eta = 0.1$ で 2 歩進んだあとの $w$ を求めてください。

# %% exercise="two_steps"
two_steps = 1.92  # SOLUTION

# %% [markdown] lang="en" role="hint"
# $L'$ needs the chain rule. Compute the slope again before the second step.

# %% [markdown] lang="ja" role="hint"
# $L'$ を求めるには、連鎖律を使います。2 歩目の前に、傾きを計算し直してください。

# %% [markdown] lang="en" role="solution"
# The outer derivative is twice the bracket, and the inner one is 2. The slope is −16 at the start, and −3.2 after one step.
#
# $$
# \begin{aligned}
# L'(w) &= 2 (2w - 4) \cdot 2 = 8w - 16 \\
# w &\leftarrow 0 - 0.1 \cdot (-16) = 1.6 \\
# w &\leftarrow 1.6 - 0.1 \cdot (-3.2) = 1.92
# \end{aligned}
# $$
#
# The minimum is at 2.

# %% [markdown] lang="ja" role="solution"
# 外側の微分は括弧の 2 倍、内側の微分は 2 です。傾きは、出発点では −16、1 歩進んだ点では −3.2 です。
#
# $$
# \begin{aligned}
# L'(w) &= 2 (2w - 4) \cdot 2 = 8w - 16 \\
# w &\leftarrow 0 - 0.1 \cdot (-16) = 1.6 \\
# w &\leftarrow 1.6 - 0.1 \cdot (-3.2) = 1.92
# \end{aligned}
# $$
#
# 最小になる点は 2 なので、かなり近づきました。

# %% [markdown] lang="en"
# ### Exercise 10: when does it diverge
#
# Take the same loss, $L(w) = (2w - 4)^2$. Above which learning rate does gradient descent diverge?

# %% [markdown] lang="ja"
# ### 演習 10: 発散する学習率
#
# 同じ損失 $L(w) = (2w - 4)^2$ で考えます。学習率がいくつを超えると、勾配降下法は発散するでしょうか。

# %% exercise="largest_rate"
largest_rate = 1 / 4  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Subtract 2 from both sides of the update. By what factor does one step multiply $w - 2$, the offset from the minimum?

# %% [markdown] lang="ja" role="hint"
# 更新式の両辺から 2 を引いてみましょう。最小になる点からのずれ $w - 2$ は、1 歩ごとに何倍になるでしょうか。

# %% [markdown] lang="en" role="solution"
# The slope is $8 (w - 2)$. Subtract 2 from the new $w$, and take out the common factor:
#
# $$
# w - 8 \eta (w - 2) - 2 = (1 - 8 \eta)(w - 2)
# $$
#
# Each step multiplies the offset by $1 - 8 \eta$. The offset grows once that factor is below −1, which means $8 \eta \gt 2$, or $\eta \gt 1/4$. For any parabola the limit is $2 / L''$. This bowl bends four times as sharply as the lesson's, and allows a quarter of its learning rate.

# %% [markdown] lang="ja" role="solution"
# 傾きは $8 (w - 2)$ です。更新後の $w$ から 2 を引き、共通因数でくくります。
#
# $$
# w - 8 \eta (w - 2) - 2 = (1 - 8 \eta)(w - 2)
# $$
#
# ずれは、1 歩ごとに $1 - 8 \eta$ 倍になります。この倍率が −1 を下回ると、ずれは大きくなっていきます。その条件は $8 \eta \gt 2$、つまり $\eta \gt 1/4$ です。どんな放物線でも、境目は $2 / L''$ です。この損失は、本文の損失より曲がり方が 4 倍急なので、使える学習率は 4 分の 1 になります。

# %% [markdown] lang="en"
# ### Exercise 11: a product that is too small
#
# Return the **geometric mean** (幾何平均) of an array of $n$ positive numbers, $\left( \prod_i p_i \right)^{1/n}$. For 2 and 8 it is 4. Your function must also work for a thousand small probabilities.

# %% [markdown] lang="ja"
# ### 演習 11: 小さすぎる積
#
# 正の数が $n$ 個入った配列について、**幾何平均**（geometric mean）$\left( \prod_i p_i \right)^{1/n}$ を返してください。2 と 8 の幾何平均は 4 です。小さな確率が 1000 個あっても、正しく計算できるようにします。


# %% exercise="geometric_mean"
def geometric_mean(p: Array) -> float:
    """Return the n-th root of the product."""
    # BEGIN SOLUTION
    mean_log = np.mean(np.log(p))
    return np.exp(mean_log)
    # END SOLUTION


#: Return the n-th root of the product. => 積の n 乗根を返す。

# %% [markdown] lang="en" role="hint"
# Take the logarithm of the formula on paper, and simplify it. `np.exp` undoes the logarithm at the end.

# %% [markdown] lang="ja" role="hint"
# まず紙の上で式の対数をとり、整理します。最後に `np.exp` で元に戻します。

# %% [markdown] lang="en" role="solution"
# The exponent comes down, and the product becomes a sum, so the logarithm of the answer is $\frac{1}{n} \sum_i \log p_i$. The tiny product is never formed. Chapter 7's [perplexity](07_metrics_and_distances.ipynb#perplexity) is one over this mean.

# %% [markdown] lang="ja" role="solution"
# 対数をとると、指数が前に出て、積は和になります。答えの対数は $\frac{1}{n} \sum_i \log p_i$ です。こうすれば、小さすぎる積を計算せずに済みます。第 7 章の[パープレキシティ](07_metrics_and_distances.ipynb#perplexity)は、この幾何平均の逆数です。

# %% [markdown] lang="en"
# ### Exercise 12: a numerical gradient
#
# `f` takes an array of weights, and returns one number. Return its gradient at `w` as an array, using the central difference with the given `h` for each weight in turn. `w` holds floats. Leave it unchanged.

# %% [markdown] lang="ja"
# ### 演習 12: 勾配を数値微分で求める
#
# `f` は、重みの配列を受け取って 1 つの数を返す関数です。点 `w` での `f` の勾配を、配列で返してください。重みを 1 つずつ動かし、与えられた `h` で中心差分を計算します。`w` は小数（float）の配列です。`w` の中身は書き換えないでください。


# %% exercise="numerical_gradient"
def numerical_gradient(
    f: Callable[[Array], float], w: Array, h: float
) -> Array:
    """Return one partial derivative for each weight."""
    # BEGIN SOLUTION
    gradient = np.zeros(len(w))
    for j in range(len(w)):
        nudge = np.zeros(len(w))
        nudge[j] = h
        gradient[j] = (f(w + nudge) - f(w - nudge)) / (2 * h)
    return gradient
    # END SOLUTION


#: Return one partial derivative for each weight. => 各重みについての偏微分を、配列で返す。

# %% [markdown] lang="en" role="hint"
# `w + h` moves every weight at once. Make an array of zeros with `h` in just one place, and add that.

# %% [markdown] lang="ja" role="hint"
# `w + h` と書くと、すべての重みが一度に動いてしまいます。1 か所だけが `h` で、残りが 0 の配列を作って足しましょう。

# %% [markdown] lang="en" role="solution"
# The zeros in `nudge` hold the other weights fixed, as a partial derivative requires. Now you can check exercise 6: pass `lambda w: w[0] ** 2 * w[1] + 3 * w[1] ** 2 + 4 * w[0]`, the point `np.array([3.0, 2.0])` and `h=1e-5`.

# %% [markdown] lang="ja" role="solution"
# `nudge` のほかの成分は 0 なので、偏微分の定義どおり、ほかの重みは固定されます。この関数で演習 6 を検算してみましょう。`lambda w: w[0] ** 2 * w[1] + 3 * w[1] ** 2 + 4 * w[0]` と、点 `np.array([3.0, 2.0])`、`h=1e-5` を渡します。

# %% [markdown] lang="en" part="discussion"
# - Explain what a derivative is to a colleague, without a formula. Use a quantity from your own work.
# - Gradient descent has stopped moving. What could the reasons be, and how would you tell them apart?
# - A computer can find any slope numerically. What do you gain by differentiating on paper?

# %% [markdown] lang="ja"
# - 微分とは何かを、数式を使わずに同僚に説明してください。自分の仕事で扱う量を例にしましょう。
# - 勾配降下法で、値が動かなくなりました。どんな原因が考えられますか。それらを見分けるには、どうすればよいでしょうか。
# - 傾きは、コンピュータで数値的に求めることもできます。それでも紙の上で微分することには、どんな利点があるでしょうか。
