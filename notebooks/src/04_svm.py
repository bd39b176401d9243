# %% [markdown] lang="en"
# # 4. Support vector machines
#
# When two classes can be split by a straight line, there are usually endless lines that do it, and all of them are perfect on the training data. Which one should you trust on new data? The **support vector machine** (サポートベクターマシン, SVM) answers: the one that stays furthest from both classes. Following that idea leads to two surprises. Only a few examples decide where the line goes, and the same algorithm can draw curves.
#
# By the end you will be able to
#
# - derive the margin, and turn "as wide as possible" into a minimization,
# - use Lagrange multipliers to obtain the dual problem and the KKT conditions,
# - solve it in NumPy and get the same classifier as scikit-learn, and
# - explain the kernel trick, and choose `C` and `gamma`.
#
# You need the [dot product](A2_linear_algebra.ipynb#dot), [derivatives](A3_derivatives.ipynb#slope) and [cross-validation](00_modeling_process.ipynb#cross-validation). Lagrange multipliers are built up from nothing.

# %% [markdown] lang="ja"
# # 4. サポートベクターマシン
#
# 2 つのクラスを直線で分けられるとき、そのような直線はふつう無数にあります。どの直線も、訓練データはすべて正しく分類します。では、未知のデータに対して信頼できるのはどれでしょうか。**サポートベクターマシン**（support vector machine, SVM）の答えは、どちらのクラスからも最も離れた直線です。この考えを突き詰めると、意外なことが 2 つわかります。直線の位置がごく少数のデータだけで決まることと、同じアルゴリズムで曲線の境界も引けることです。
#
# この章の目標は次のとおりです。
#
# - マージンの式を導き、その最大化を最小化の問題に書き直せる。
# - ラグランジュの未定乗数法を使って、双対（そうつい）問題と KKT 条件を導ける。
# - 双対問題を NumPy で解き、scikit-learn と同じ分類器を作れる。
# - カーネルトリックを説明し、`C` と `gamma` を選べる。
#
# 前提となるのは、[内積](A2_linear_algebra.ipynb#dot)、[微分](A3_derivatives.ipynb#slope)、[交差検証](00_modeling_process.ipynb#cross-validation)です。ラグランジュの未定乗数法は、一から説明します。

# %% part="setup" include="setup"

# %%
from collections.abc import Callable
from math import comb

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import make_circles, make_moons
from sklearn.kernel_approximation import Nystroem
from sklearn.metrics import recall_score
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR, LinearSVC

import helpers
from helpers import Array
from mlcourse import practice

helpers.set_up(language="en")

# %% [markdown] lang="en" part="lesson" section="margin"
# ## The widest band between two classes
#
# Here are six examples with two features each. In this chapter the classes are labeled $-1$ and $+1$, not 0 and 1.
#
# | $i$ | 1 | 2 | 3 | 4 | 5 | 6 |
# |---|---|---|---|---|---|---|
# | $\mathbf{x}_i$ | (1, 1) | (4, 5) | (−2, 2) | (8, 3) | (3, −2) | (2, 8) |
# | $y_i$ | −1 | +1 | −1 | +1 | −1 | +1 |
#
# The model computes a score, the **decision function** (決定関数), and predicts its sign. The intercept is called $b$, and is kept out of $\mathbf{w}$:
#
# $$
# f(\mathbf{x}) = \mathbf{w}^\top \mathbf{x} + b, \qquad \hat{y} = \mathrm{sign}(f(\mathbf{x}))
# $$
#
# The points with $f(\mathbf{x}) = 0$ form the decision boundary: a line for two features, and in general a **hyperplane** (超平面). Example $i$ is on its correct side when label and score have the same sign, that is, when $y_i f(\mathbf{x}_i) \gt 0$.
#
# How far is it from the boundary? Picture $f$ as the height of a ramp, which is 0 along the boundary. The ramp rises in the direction of $\mathbf{w}$, and its slope is the [length](A2_linear_algebra.ipynb#dot) $\lVert \mathbf{w} \rVert$. For $\mathbf{w} = (3, 4)$, say, the step $(3/5, 4/5)$ has length 1 and raises $f$ by $9/5 + 16/5 = 5$, the length of $\mathbf{w}$.
#
# Height divided by slope is distance, and multiplying by $y_i$ makes it positive on the correct side. The distance to the nearest example is the **margin** (マージン):
#
# $$
# \text{margin} = \min_i \frac{y_i (\mathbf{w}^\top \mathbf{x}_i + b)}{\lVert \mathbf{w} \rVert}
# $$
#
# Try the horizontal line $x_2 = 2.5$, which has $\mathbf{w} = (0, 1)$ and $b = -2.5$. `np.linalg.norm` gives a vector's length, also called its norm.

# %% [markdown] lang="ja"
# ## クラスの間に最も広い帯を通す
#
# 説明変数を 2 つもつ 6 個のデータで考えます。この章では、クラスのラベルに 0 と 1 ではなく $-1$ と $+1$ を使います。
#
# | $i$ | 1 | 2 | 3 | 4 | 5 | 6 |
# |---|---|---|---|---|---|---|
# | $\mathbf{x}_i$ | (1, 1) | (4, 5) | (−2, 2) | (8, 3) | (3, −2) | (2, 8) |
# | $y_i$ | −1 | +1 | −1 | +1 | −1 | +1 |
#
# モデルは**決定関数**（decision function）でスコアを計算し、その符号（sign）でクラスを予測します。この章では切片を $b$ と書き、$\mathbf{w}$ には含めません。
#
# $$
# f(\mathbf{x}) = \mathbf{w}^\top \mathbf{x} + b, \qquad \hat{y} = \mathrm{sign}(f(\mathbf{x}))
# $$
#
# $f(\mathbf{x}) = 0$ となる点の集まりが決定境界です。説明変数が 2 つなら直線で、一般には**超平面**（hyperplane）と呼びます。$i$ 番目のデータが正しい側にあるのは、ラベルとスコアの符号が同じとき、つまり $y_i f(\mathbf{x}_i) \gt 0$ のときです。
#
# では、そのデータは境界からどれだけ離れているでしょうか。$f$ を、境界の上で高さが 0 になる坂だと考えてください。この坂は $\mathbf{w}$ の向きに上っていて、傾きは $\mathbf{w}$ の[長さ](A2_linear_algebra.ipynb#dot) $\lVert \mathbf{w} \rVert$ です。たとえば $\mathbf{w} = (3, 4)$ の向きに距離 1、つまり $(3/5, 4/5)$ だけ進むと、$f$ は $9/5 + 16/5 = 5$ 増えます。これは、確かに $\mathbf{w}$ の長さです。
#
# 高さを傾きで割れば、境界からの距離になります。さらに $y_i$ を掛けると、正しい側にあるデータでは必ず正になります。この距離の最小値（min）、つまり最も近いデータまでの距離を**マージン**（margin）といいます。
#
# $$
# \text{margin} = \min_i \frac{y_i (\mathbf{w}^\top \mathbf{x}_i + b)}{\lVert \mathbf{w} \rVert}
# $$
#
# 水平な直線 $x_2 = 2.5$ で試してみましょう。$\mathbf{w} = (0, 1)$、$b = -2.5$ です。ベクトルの長さはノルムともいい、`np.linalg.norm` で求められます。

# %%
X_small = np.array([[1, 1], [4, 5], [-2, 2], [8, 3], [3, -2], [2, 8]])
y_small = np.array([-1, 1, -1, 1, -1, 1])
w, b = np.array([0, 1]), -2.5
y_small * (X_small @ w + b) / np.linalg.norm(w)

# %% [markdown] lang="en"
# The smallest distance is 0.5: a small error in measuring example 3 or 4 would carry it across. The slider turns $\mathbf{w}$, the arrow. Make the empty band between the dashed lines as wide as you can, and watch which points it touches.

# %% [markdown] lang="ja"
# 6 つの距離のうち最小の 0.5 がマージンです。これでは余裕がありません。3 番や 4 番のデータは、測定値が少しずれただけで境界を越えてしまいます。次の図では、スライダーで $\mathbf{w}$（矢印）の向きを変えられます。破線にはさまれた、データのない帯をできるだけ広くして、どの点が帯に接するかを見てください。


# %% tags=["definition", "fold"]
# A function that draws a boundary, its band and its support vectors
def draw_svm(
    ax: Axes,
    f: Callable[[Array], Array],
    X: Array,
    y: Array,
    support: Array | None = None,
) -> None:
    names = ["class −1", "class +1"]
    helpers.plot_classes(X, y, names, ax=ax).set_aspect("equal")
    if support is not None:
        ring_points(ax, X[support, 0], X[support, 1])
    x1, x2 = np.meshgrid(
        np.linspace(*ax.get_xlim(), 60), np.linspace(*ax.get_ylim(), 60)
    )
    scores = f(np.column_stack([x1.ravel(), x2.ravel()])).reshape(x1.shape)
    sides = [helpers.BLUE, helpers.ORANGE]
    ax.contourf(x1, x2, scores, [-1e9, 0, 1e9], colors=sides, alpha=0.1)
    styles = ["--", "-", "--"]
    ax.contour(
        x1, x2, scores, [-1, 0, 1], colors="k", linestyles=styles, linewidths=1
    )


def ring_points(ax: Axes, x: Array, y: Array) -> None:
    label = "support vectors"
    ax.plot(x, y, "ko", fillstyle="none", ms=9, mew=0.6, label=label)


#: A function that draws a boundary, its band and its support vectors => 決定境界、帯、サポートベクトルを描く関数
#: class −1 => クラス −1
#: class +1 => クラス +1
#: support vectors => サポートベクトル


# %% tags=["fold"] alt_en="Six points in two classes, separated by a horizontal line with a narrow band around it." alt_ja="2 クラスの 6 点を水平な直線で分けた図。直線のまわりの帯は狭い。"
# Figure: the band for each direction of w
def band_at(angle: int) -> tuple[Array, float, float]:
    w = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    low, high = max(X_small[y_small < 0] @ w), min(X_small[y_small > 0] @ w)
    return w, -(low + high) / 2, (high - low) / 2


def draw_band(angle: int = 90) -> None:
    w, b, margin = band_at(angle)
    title = f"With w at {angle}°, the margin is {margin:.2f}"
    ax = helpers.figure(title, "x1", "x2")
    ax.set(xlim=(-6, 12), ylim=(-3.5, 9.5))
    draw_svm(ax, lambda X: (X @ w + b) / margin, X_small, y_small)
    for i, place in enumerate(X_small + 0.7 * np.outer(y_small, w)):
        ax.text(place[0], place[1], str(i + 1), ha="center", va="center")
    middle = X_small[:2].mean(axis=0)
    foot = middle - (middle @ w + b) * w
    ax.arrow(*foot, *(1.5 * w), head_width=0.3, color="k")
    helpers.show()


helpers.sliders(draw_band, {"angle": "direction of w"}, angle=range(15, 94))
assert max(range(15, 94), key=lambda angle: band_at(angle)[2]) == 53
assert_allclose(X_small[:2] @ [3, 4] - 19.5, [-12.5, 12.5])
#: Figure: the band for each direction of w => 図: w の向きと帯の幅
#: With w at {angle}°, the margin is {margin:.2f} => w の向きが {angle}° のとき、マージンは {margin:.2f}
#: direction of w => w の向き（度）

# %% [markdown] lang="en"
# The band is widest near 53°, for $\mathbf{w} = (3, 4)$ and $b = -19.5$. It touches only examples 1 and 2, which score $-12.5$ and $12.5$. The boundary passes midway between them. Since $\lVert \mathbf{w} \rVert = 5$, the margin is $12.5 / 5 = 2.5$.
#
# ### From "widest" to a minimization
#
# Divide that $\mathbf{w}$ and $b$ by 12.5. The boundary stays where it is, and the two scores become $\pm 1$. We can always rescale like this, so let us agree that the nearest examples have $y_i f(\mathbf{x}_i) = 1$. Then the margin is simply $1 / \lVert \mathbf{w} \rVert$, and the band is $2 / \lVert \mathbf{w} \rVert$ wide. (Some books call this whole width the margin.)
#
# A wide margin now means a short $\mathbf{w}$. We square the length to be rid of a square root, and halve it to tidy the derivative. This is the **hard margin** (ハードマージン) SVM:
#
# $$
# \begin{aligned}
# &\min_{\mathbf{w}, b} \frac{1}{2} \lVert \mathbf{w} \rVert^2 \\
# &\text{subject to} \quad y_i f(\mathbf{x}_i) \ge 1 \quad (i = 1, \ldots, n)
# \end{aligned}
# $$
#
# The second line holds the **constraints** (制約条件): no example may enter the band. Minimizing a bowl under such linear constraints is a **quadratic program** (二次計画問題), and has no false valleys.

# %% [markdown] lang="ja"
# 帯が最も広くなるのは約 53° のときで、この直線は $\mathbf{w} = (3, 4)$、$b = -19.5$ と表せます。帯に接するのは 1 番と 2 番だけで、スコアは $-12.5$ と $12.5$ です。境界は、この 2 点のちょうど真ん中を通ります。$\lVert \mathbf{w} \rVert = 5$ なので、マージンは $12.5 / 5 = 2.5$ になります。
#
# ### マージンの最大化を、最小化の問題に書き直す
#
# この $\mathbf{w}$ と $b$ を、どちらも 12.5 で割ってみましょう。境界は動かず、2 つのスコアは $\pm 1$ になります。このような調整はいつでもできるので、境界に最も近いデータでは $y_i f(\mathbf{x}_i) = 1$ とする、と決めてしまいます。するとマージンは $1 / \lVert \mathbf{w} \rVert$ という簡単な式になり、帯の幅は $2 / \lVert \mathbf{w} \rVert$ です（この幅全体をマージンと呼ぶ本もあります）。
#
# つまり、マージンを広げるには、$\mathbf{w}$ を短くすればよいわけです。平方根を外すために長さを二乗し、微分した式がきれいになるように 2 で割っておきます。これが**ハードマージン**（hard margin）SVM です。
#
# $$
# \begin{aligned}
# &\min_{\mathbf{w}, b} \frac{1}{2} \lVert \mathbf{w} \rVert^2 \\
# &\text{subject to} \quad y_i f(\mathbf{x}_i) \ge 1 \quad (i = 1, \ldots, n)
# \end{aligned}
# $$
#
# 1 行目は、$\mathbf{w}$ と $b$ を動かしてこの値を最小にする、と読みます。subject to のあとは、そのときに守る**制約条件**（constraints）で、どのデータも帯に入ってはいけないという意味です。お椀の形の二次関数を、一次式の制約のもとで最小にする問題を**二次計画問題**（quadratic program）といいます。最小ではない谷底（局所解）にはまる心配はありません。

# %% [markdown] lang="en" tags=["deeper"]
# ### Proving the formula for the distance
#
# First, $\mathbf{w}$ is perpendicular to the boundary. For any two points $\mathbf{p}$ and $\mathbf{q}$ on it, subtracting $f(\mathbf{q}) = 0$ from $f(\mathbf{p}) = 0$ leaves $\mathbf{w}^\top (\mathbf{p} - \mathbf{q}) = 0$.
#
# So the shortest way from the boundary to a point $\mathbf{x}$ runs along $\mathbf{w}$. Start at the nearest boundary point $\mathbf{p}$, and walk a distance $s$ along $\mathbf{w} / \lVert \mathbf{w} \rVert$, which has length 1; a negative $s$ walks backward. Then apply $f$, and use $f(\mathbf{p}) = 0$:
#
# $$
# \begin{aligned}
# \mathbf{x} &= \mathbf{p} + s \frac{\mathbf{w}}{\lVert \mathbf{w} \rVert} \\
# f(\mathbf{x}) &= \mathbf{w}^\top \mathbf{p} + b + s \frac{\mathbf{w}^\top \mathbf{w}}{\lVert \mathbf{w} \rVert} = s \lVert \mathbf{w} \rVert
# \end{aligned}
# $$
#
# The last step also uses $\mathbf{w}^\top \mathbf{w} = \lVert \mathbf{w} \rVert^2$. The distance is therefore $\lvert s \rvert = \lvert f(\mathbf{x}) \rvert / \lVert \mathbf{w} \rVert$.
#
# You may have noticed that the constraints say "at least 1", and do not demand that some example has exactly 1. They need not. If every example had more, we could shrink $\mathbf{w}$ and $b$ a little and do better.

# %% [markdown] lang="ja"
# ### 距離の式を証明する
#
# まず、$\mathbf{w}$ は境界に垂直です。境界上の 2 点 $\mathbf{p}$、$\mathbf{q}$ をどう選んでも、$f(\mathbf{p}) = 0$ から $f(\mathbf{q}) = 0$ を引くと $\mathbf{w}^\top (\mathbf{p} - \mathbf{q}) = 0$ となるからです。内積が 0 の 2 つのベクトルは、直交するのでした。
#
# したがって、境界から点 $\mathbf{x}$ への最短経路は $\mathbf{w}$ に平行です。$\mathbf{x}$ に最も近い境界上の点 $\mathbf{p}$ から、長さ 1 のベクトル $\mathbf{w} / \lVert \mathbf{w} \rVert$ の向きに $s$ だけ進むと $\mathbf{x}$ に着くとしましょう（$s$ が負なら逆向きです）。これを $f$ に代入し、$f(\mathbf{p}) = 0$ を使います。
#
# $$
# \begin{aligned}
# \mathbf{x} &= \mathbf{p} + s \frac{\mathbf{w}}{\lVert \mathbf{w} \rVert} \\
# f(\mathbf{x}) &= \mathbf{w}^\top \mathbf{p} + b + s \frac{\mathbf{w}^\top \mathbf{w}}{\lVert \mathbf{w} \rVert} = s \lVert \mathbf{w} \rVert
# \end{aligned}
# $$
#
# 最後の等号では、$\mathbf{w}^\top \mathbf{w} = \lVert \mathbf{w} \rVert^2$ も使いました。よって、距離は $\lvert s \rvert = \lvert f(\mathbf{x}) \rvert / \lVert \mathbf{w} \rVert$ です。
#
# ところで、制約条件は「1 以上」というだけで、どれかのデータでちょうど 1 になることまでは求めていません。それでかまわないのです。すべてが 1 より大きければ、$\mathbf{w}$ と $b$ をもう少し縮められるので、最小になったときには必ずどれかが 1 になります。

# %% [markdown] lang="en" section="lagrange"
# ## Lagrange multipliers: a price in place of a wall
#
# Setting the gradient to zero gives $\mathbf{w} = \mathbf{0}$, which breaks the constraints. We need a new tool, and we build it on a problem with one number: minimize $\frac{1}{2} w^2$ subject to $w \ge 2$. A ball rolls down the bowl and stops against a wall at $w = 2$, where the height is 2.
#
# Now take the wall away, and set a price $\alpha \ge 0$. You pay $\alpha$ for each unit by which $w$ falls short of 2, and earn as much for each unit to spare. The price is a **Lagrange multiplier** (ラグランジュ乗数), and the total cost is the **Lagrangian** (ラグランジュ関数):
#
# $$
# \mathcal{L}(w, \alpha) = \frac{1}{2} w^2 - \alpha (w - 2)
# $$
#
# With no wall, we may set the derivative $w - \alpha$ to zero. So the ball stops at $w = \alpha$. Putting that in gives the lowest cost at this price:
#
# $$
# D(\alpha) = \frac{1}{2} \alpha^2 - \alpha (\alpha - 2) = 2 \alpha - \frac{1}{2} \alpha^2
# $$
#
# On the left, the dot is the ball at the bottom of $\mathcal{L}$. The price 1 is too low, and the ball has rolled past the wall. On the right, the same height is plotted against the price. Raise $\alpha$ until the ball sits at the wall. Where is the dot on the right then? Afterward, move the wall to $-1$.

# %% [markdown] lang="ja"
# ## ラグランジュの未定乗数法: 壁を罰金に置き換える
#
# いつものように勾配を 0 と置くと $\mathbf{w} = \mathbf{0}$ となり、制約を満たしません。そこで使うのが、ラグランジュの未定乗数法です。変数が 1 つだけの問題で、考え方をつかみましょう。$w \ge 2$ という制約のもとで、$\frac{1}{2} w^2$ を最小にします。お椀の底へ転がるボールが、$w = 2$ にある壁に当たって止まる様子を思い浮かべてください。そこでの高さ 2 が答えです。
#
# ここで壁を取り払い、代わりに単価 $\alpha \ge 0$（アルファ）の罰金を設けます。$w$ が 2 を下回ったら不足分の $\alpha$ 倍を払い、上回ったら超過分の $\alpha$ 倍を受け取る、という決まりです。この単価を**ラグランジュ乗数**（Lagrange multiplier）、お椀の高さに罰金を足した費用を**ラグランジュ関数**（Lagrangian）といいます。
#
# $$
# \mathcal{L}(w, \alpha) = \frac{1}{2} w^2 - \alpha (w - 2)
# $$
#
# 壁がなければ、微分して 0 と置けます。$w$ で微分すると $w - \alpha$ なので、ボールが止まるのは $w = \alpha$ です。これを代入すると、単価が $\alpha$ のときの費用の最小値 $D(\alpha)$ が求まります。
#
# $$
# D(\alpha) = \frac{1}{2} \alpha^2 - \alpha (\alpha - 2) = 2 \alpha - \frac{1}{2} \alpha^2
# $$
#
# 左の図の黒い点は、$\mathcal{L}$ の底にあるボールです。単価 1 では安すぎて、壁の位置を越えています。右の図は、ボールの高さ $D$ を、単価を横軸にして描いたものです。ボールが壁の位置に来るまで、$\alpha$ を上げてみてください。そのとき、右の図の点はどこにあるでしょうか。そのあと、壁を $-1$ に動かして同じことを試しましょう。


# %% tags=["fold"] alt_en="Left: a bowl with a wall at 2, and the Lagrangian with its lowest point at 1. Right: the dual function, an arch whose top touches the constrained minimum." alt_ja="左は、2 の位置に壁があるお椀と、1 で最小になるラグランジュ関数。右は山形の関数 D で、頂上が制約付きの最小値に接している。"
# Figure: the ball, the wall and the price
def draw_price(alpha: float = 1.0, wall: int = 2) -> None:
    ws, alphas = np.linspace(-2, 4, 61), np.linspace(0, 4, 41)
    lowest = wall * alpha - alpha**2 / 2
    title = f"At the price α = {alpha:g}, the lowest cost is {lowest:z.2f}"
    subtitles = ["cost against w", "lowest cost against the price"]
    left, right = helpers.panels(title, subtitles)
    costs = {"w² / 2": ws**2 / 2, "Lagrangian": ws**2 / 2 - alpha * (ws - wall)}
    helpers.plot_curves(ws, costs, ax=left)
    gray = helpers.GRAY
    left.axvspan(-2, wall, color=gray, alpha=0.15, label="behind the wall")
    arch = wall * alphas - alphas**2 / 2
    right.plot(alphas, arch, color=helpers.GREEN, label="D(α)")
    answer = max(wall, 0) ** 2 / 2
    right.axhline(answer, color=gray, linestyle=":", label="true minimum")
    for ax in [left, right]:
        ax.plot(alpha, lowest, "ko", markersize=7)
        ax.set_ylim(min(lowest, 0) - 1, 5)
    left.set(xlabel="w", ylabel="cost")
    right.set(xlabel="price α")
    helpers.show()


helpers.sliders(
    draw_price,
    {"alpha": "price α", "wall": "place of the wall"},
    alpha=np.linspace(0, 4, 17),
    wall=range(-1, 4),
)
#: Figure: the ball, the wall and the price => 図: ボールと壁と単価
#: At the price α = {alpha:g}, the lowest cost is {lowest:z.2f} => 単価が α = {alpha:g} のとき、費用の最小値は {lowest:z.2f}
#: cost against w => w と費用
#: lowest cost against the price => 単価と、費用の最小値
#: Lagrangian => ラグランジュ関数
#: behind the wall => 壁の向こう側
#: true minimum => 元の問題の最小値
#: cost => 費用
#: price α => 単価 α
#: place of the wall => 壁の位置

# %% [markdown] lang="en"
# The right price, $\alpha = 2$, is just where $D$ is *largest*, and $D(2) = 2$ is the true minimum. That is no accident. Standing at the wall costs 2 at any price, so the lowest cost $D$ is never above 2, and it reaches 2 just when the ball stops there.
#
# So in place of the original, **primal problem** (主問題), we may maximize $D$: the **dual problem** (双対問題). With the wall at $-1$, the best price is 0. A wall that nothing leans on has no price.
#
# With many constraints, write each as $g_i \ge 0$ (ours was $g = w - 2$), and subtract $\alpha_i g_i$ from the loss. What we saw becomes the four **KKT conditions** (KKT 条件). For a bowl with straight walls, the point that meets them is the solution:
#
# $$
# \nabla_{\mathbf{w}} \mathcal{L} = \mathbf{0}, \quad g_i \ge 0, \quad \alpha_i \ge 0, \quad \alpha_i g_i = 0
# $$
#
# The ball is at rest, it is behind no wall, and no price is negative. The last condition is **complementary slackness** (相補性条件): either the ball touches wall $i$, or that wall's price is zero.

# %% [markdown] lang="ja"
# ちょうどよい単価 $\alpha = 2$ は、$D$ が最大になる場所です。しかも $D(2) = 2$ は、元の問題の最小値と一致します。これは偶然ではありません。壁の位置では罰金が 0 なので、単価がいくらでも費用は 2 です。ですから、費用の最小値 $D$ が 2 を超えることはなく、ボールがちょうど壁の位置で止まるときにだけ 2 になります。
#
# つまり、元の問題を解く代わりに、$D$ を最大にしてもよいのです。元の問題を**主問題**（primal problem）、$D$ を最大にする問題を**双対問題**（dual problem）といいます。壁が $-1$ にあるときは、最良の単価は 0 です。ボールが触れない壁には、罰金もいりません。
#
# 制約がたくさんあるときは、それぞれを $g_i \ge 0$ の形に書き（今の例なら $g = w - 2$）、損失から $\alpha_i g_i$ をすべて引いてラグランジュ関数を作ります。図で見たことは、次の 4 つの **KKT 条件**（Karush–Kuhn–Tucker conditions）にまとめられます。損失がお椀の形で、制約が一次式なら、この条件を満たす点が解です。
#
# $$
# \nabla_{\mathbf{w}} \mathcal{L} = \mathbf{0}, \quad g_i \ge 0, \quad \alpha_i \ge 0, \quad \alpha_i g_i = 0
# $$
#
# 左から順に、ボールが止まっている（$\mathbf{w}$ についての[勾配](A3_derivatives.ipynb#gradient)が 0）、どの壁も越えていない、単価は 0 以上、という意味です。最後の式は**相補性条件**（complementary slackness）といいます。積が 0 なので、ボールが壁 $i$ に触れている（$g_i = 0$）か、その壁の単価が 0 かの、少なくとも一方が成り立ちます。

# %% [markdown] lang="en" tags=["deeper"]
# ### Why the KKT conditions give the solution
#
# Call the loss $L(\mathbf{w})$. For any prices $\alpha_i \ge 0$, and any $\mathbf{w}$ that obeys all the constraints,
#
# $$
# D(\boldsymbol{\alpha}) \le L(\mathbf{w}) - \sum_i \alpha_i g_i(\mathbf{w}) \le L(\mathbf{w})
# $$
#
# The middle is the Lagrangian. The first inequality holds because $D$ is its minimum over all $\mathbf{w}$, and the second because no $\alpha_i g_i$ is negative. So every value of $D$ is a floor under the loss, and the dual problem raises that floor as high as it goes.
#
# If floor and loss meet, neither can improve, and both problems are solved. They meet when both inequalities are equalities. The first is one when $\mathbf{w}$ is at the bottom of the Lagrangian, where its gradient is zero. The second is one when every $\alpha_i g_i$ is zero. Together with what we assumed at the start, these are the KKT conditions.
#
# Do they always meet? For a [convex](A3_derivatives.ipynb#convexity) loss with linear constraints that can be met, they do. This theorem is **strong duality** (強双対性). We take it on trust, and check it with numbers in {ref:smo}.

# %% [markdown] lang="ja"
# ### KKT 条件を満たせば解になる理由
#
# 損失を $L(\mathbf{w})$ とします。単価が $\alpha_i \ge 0$ で、$\mathbf{w}$ がすべての制約を満たしていれば、必ず次の式が成り立ちます。
#
# $$
# D(\boldsymbol{\alpha}) \le L(\mathbf{w}) - \sum_i \alpha_i g_i(\mathbf{w}) \le L(\mathbf{w})
# $$
#
# 中央はラグランジュ関数です。$\mathbf{w}$ を自由に動かしたときのその最小値が $D$ なので、1 つ目の不等号が成り立ちます。2 つ目は、$\alpha_i g_i$ がどれも 0 以上だからです。つまり、損失は $D$ を決して下回りません。このような値を下界（かかい）といいます。双対問題は、この下界をできるだけ押し上げる問題です。
#
# 下界と損失が一致すれば、どちらもそれ以上は改善できないので、2 つの問題が同時に解けたことになります。一致するのは、2 つの不等号がともに等号になるときです。1 つ目が等号になるのは、$\mathbf{w}$ がラグランジュ関数の底にあって、勾配が 0 のときです。2 つ目が等号になるのは、$\alpha_i g_i$ がすべて 0 のときです。これに最初の 2 つの仮定を合わせたものが、KKT 条件です。
#
# では、いつでも一致させられるのでしょうか。損失が[凸関数](A3_derivatives.ipynb#convexity)で、制約が一次式で、それを満たす点があるなら、必ず一致します。この定理を**強双対性**（strong duality）といいます。証明は省き、{ref:smo} で数値を使って確かめます。

# %% [markdown] lang="en" section="dual"
# ## The dual problem and support vectors
#
# The SVM has one wall for each example, $g_i = y_i f(\mathbf{x}_i) - 1$. Write down the Lagrangian, with a [sum](A3_derivatives.ipynb#sums) over the examples, and multiply out the bracket:
#
# $$
# \begin{aligned}
# \mathcal{L} &= \frac{1}{2} \lVert \mathbf{w} \rVert^2 - \sum_i \alpha_i \left[ y_i (\mathbf{w}^\top \mathbf{x}_i + b) - 1 \right] \\
# &= \frac{1}{2} \lVert \mathbf{w} \rVert^2 - \mathbf{w}^\top \sum_i \alpha_i y_i \mathbf{x}_i - b \sum_i \alpha_i y_i + \sum_i \alpha_i
# \end{aligned}
# $$
#
# Where does the ball stop? The [gradient](A3_derivatives.ipynb#vector-gradients) of the first term is $\mathbf{w}$, and that of the second is $-\sum_i \alpha_i y_i \mathbf{x}_i$; they must cancel. Only the third term contains $b$, and its slope must be zero too:
#
# $$
# \mathbf{w} = \sum_i \alpha_i y_i \mathbf{x}_i, \qquad \sum_i \alpha_i y_i = 0
# $$
#
# Put these back. The sum in the second term is $\mathbf{w}$ itself, so that term becomes $-\mathbf{w}^\top \mathbf{w} = -\lVert \mathbf{w} \rVert^2$, and the third vanishes. Then write $\mathbf{w}^\top \mathbf{w}$ as a product of two sums, one over $i$ and one over $j$. Multiplying out pairs every term with every term, and $\sum_i \sum_j$ adds up all those pairs:
#
# $$
# \begin{aligned}
# D &= \sum_i \alpha_i - \frac{1}{2} \lVert \mathbf{w} \rVert^2 \\
# &= \sum_i \alpha_i - \frac{1}{2} \sum_i \sum_j \alpha_i \alpha_j y_i y_j \mathbf{x}_i^\top \mathbf{x}_j
# \end{aligned}
# $$
#
# The dual problem is to maximize this, with $\alpha_i \ge 0$ and $\sum_i \alpha_i y_i = 0$.
#
# Now recall complementary slackness. An example outside the band does not touch its wall, so its $\alpha_i$ is 0, and it drops out of $\mathbf{w}$. Those with $\alpha_i \gt 0$ lie on the band's edge and hold it in place: they are the **support vectors** (サポートベクトル). On the edge $y_i f(\mathbf{x}_i) = 1$, and $y_i$ is $\pm 1$. So the score is $f(\mathbf{x}_i) = y_i$, which gives $b = y_i - \mathbf{w}^\top \mathbf{x}_i$.
#
# ### By hand
#
# Only examples 1 and 2 touched the band, so guess that the other prices are zero. Then $\sum_i \alpha_i y_i = -\alpha_1 + \alpha_2 = 0$ makes these two prices equal, say $\alpha$. So $\mathbf{w} = \alpha (\mathbf{x}_2 - \mathbf{x}_1) = \alpha (3, 4)$. Its squared length is $25 \alpha^2$, and so $D = 2 \alpha - \frac{25}{2} \alpha^2$. Its derivative $2 - 25 \alpha$ is zero at $\alpha = 0.08$. In code, a vector `@` a matrix is a weighted sum of the matrix's rows.

# %% [markdown] lang="ja"
# ## 双対問題とサポートベクトル
#
# SVM では、データ 1 件ごとに壁 $g_i = y_i f(\mathbf{x}_i) - 1$ があります。全データについての[和](A3_derivatives.ipynb#sums)を使ってラグランジュ関数を書き、括弧を展開します。
#
# $$
# \begin{aligned}
# \mathcal{L} &= \frac{1}{2} \lVert \mathbf{w} \rVert^2 - \sum_i \alpha_i \left[ y_i (\mathbf{w}^\top \mathbf{x}_i + b) - 1 \right] \\
# &= \frac{1}{2} \lVert \mathbf{w} \rVert^2 - \mathbf{w}^\top \sum_i \alpha_i y_i \mathbf{x}_i - b \sum_i \alpha_i y_i + \sum_i \alpha_i
# \end{aligned}
# $$
#
# 先ほどと同じように、ボールが止まる場所を求めましょう。2 行目を $\mathbf{w}$ で[微分](A3_derivatives.ipynb#vector-gradients)すると、第 1 項は $\mathbf{w}$、第 2 項は $-\sum_i \alpha_i y_i \mathbf{x}_i$ になります。この和を 0 と置いたのが、次の左の式です。$b$ を含むのは第 3 項だけで、その傾きを 0 と置くと右の式になります。
#
# $$
# \mathbf{w} = \sum_i \alpha_i y_i \mathbf{x}_i, \qquad \sum_i \alpha_i y_i = 0
# $$
#
# この 2 式をラグランジュ関数に代入します。第 2 項の中の和は $\mathbf{w}$ そのものなので、第 2 項は $-\mathbf{w}^\top \mathbf{w} = -\lVert \mathbf{w} \rVert^2$ になります。第 3 項は消えます。さらに、$\mathbf{w}^\top \mathbf{w}$ の 2 つの $\mathbf{w}$ を、一方は $i$、もう一方は $j$ についての和に書き直します。和どうしの積を展開すると、項のすべての組み合わせが現れます。$\sum_i \sum_j$ は、二重ループのように、それらを全部足すという意味です。
#
# $$
# \begin{aligned}
# D &= \sum_i \alpha_i - \frac{1}{2} \lVert \mathbf{w} \rVert^2 \\
# &= \sum_i \alpha_i - \frac{1}{2} \sum_i \sum_j \alpha_i \alpha_j y_i y_j \mathbf{x}_i^\top \mathbf{x}_j
# \end{aligned}
# $$
#
# この $D$ を、$\alpha_i \ge 0$ と $\sum_i \alpha_i y_i = 0$ のもとで最大にするのが、SVM の双対問題です。
#
# ここで相補性条件を思い出してください。帯の外側のデータは壁に触れていないので $\alpha_i = 0$ となり、$\mathbf{w}$ の式から消えます。$\alpha_i \gt 0$ のデータは帯の縁に乗って帯を支えているので、**サポートベクトル**（support vectors）と呼ばれます。縁の上では $y_i f(\mathbf{x}_i) = 1$ で、$y_i$ は $\pm 1$ ですから、スコアは $f(\mathbf{x}_i) = y_i$ です。ここから、切片も $b = y_i - \mathbf{w}^\top \mathbf{x}_i$ と求まります。
#
# ### 手で解いてみる
#
# 帯に接していたのは 1 番と 2 番だけでした。そこで、ほかの乗数は 0 だと見当をつけます。すると $\sum_i \alpha_i y_i = -\alpha_1 + \alpha_2 = 0$ から、残る 2 つの乗数は等しくなります。これを $\alpha$ と書けば、$\mathbf{w} = \alpha (\mathbf{x}_2 - \mathbf{x}_1) = \alpha (3, 4)$ です。その長さの二乗は $25 \alpha^2$ なので、$D = 2 \alpha - \frac{25}{2} \alpha^2$ になります。微分した $2 - 25 \alpha$ が 0 になるのは、$\alpha = 0.08$ のときです。コードで確かめましょう。ベクトルと行列の `@` は、行列の各行に重みを掛けて足す計算で、$\mathbf{w}$ の式の和にあたります。

# %%
alpha_small = np.array([0.08, 0.08, 0, 0, 0, 0])
w_small = (alpha_small * y_small) @ X_small
b_small = y_small[0] - w_small @ X_small[0]
print(f"w = {w_small}, b = {b_small:.2f}")
print("y f(x) =", y_small * (X_small @ w_small + b_small))
#: y f(x) =

# %% [markdown] lang="en"
# This is the slider's line, divided by 12.5. The two priced examples have exactly 1 and the others more, so the KKT conditions hold. They would still hold without those others. Let us test that with scikit-learn's `SVC`, where a huge `C` (`1e6` is a million) means a hard margin. The next section explains why.

# %% [markdown] lang="ja"
# スライダーで見つけた $\mathbf{w}$ と $b$ を、12.5 で割った値になりました。$y_i f(\mathbf{x}_i)$ は、乗数が正の 2 点でちょうど 1、ほかの 4 点で 1 より大きいので、KKT 条件を満たしています。その 4 点を削除しても、条件は成り立ったままのはずです。scikit-learn の `SVC` に、最初の 2 点だけを渡してみましょう。`C` を非常に大きくすると（`1e6` は 100 万です）、ハードマージンになります。その理由は、次の節で説明します。

# %%
from_two = SVC(kernel="linear", C=1e6).fit(X_small[:2], y_small[:2])
assert_allclose(from_two.coef_[0], w_small)

# %% tags=["fold"] alt_en="The same slanted boundary and wide band, fitted once to all six points and once to the two support vectors." alt_ja="6 点すべてで学習した場合と、2 つのサポートベクトルだけで学習した場合。斜めの境界と広い帯はまったく同じ。"
# Figure: with and without the other four examples
title = "Deleting everything but the support vectors changes nothing"
subtitles = ["all six examples", "examples 1 and 2"]
axes = helpers.panels(title, subtitles, "x1", "x2", share=True)
for ax, count in zip(axes, [6, 2]):
    X, y = X_small[:count], y_small[:count]
    model = SVC(kernel="linear", C=1e6, tol=1e-8).fit(X, y)
    line = np.append(model.coef_, model.intercept_)
    assert_allclose(line, np.array([3, 4, -19.5]) / 12.5, atol=1e-6)
    ax.set(xlim=(-6, 12), ylim=(-3, 9))
    draw_svm(ax, model.decision_function, X, y, model.support_)
helpers.show()
#: Figure: with and without the other four examples => 図: ほかの 4 点がある場合とない場合
#: Deleting everything but the support vectors changes nothing => サポートベクトル以外を削除しても、境界は変わらない
#: all six examples => 6 点すべて
#: examples 1 and 2 => 1 番と 2 番だけ

# %% [markdown] lang="en"
# Nothing moved. But resting on the most extreme examples is also a weakness: one stray point among the other class can leave no solution at all.

# %% [markdown] lang="ja"
# 境界も帯も、まったく動きません。ただし、最も際どいデータだけに頼るのは弱点でもあります。相手のクラスの中に 1 点でも紛れ込むと、制約を満たす直線がなくなることがあるのです。

# %% [markdown] lang="en" section="soft-margin"
# ## The soft margin
#
# Real classes overlap. So we let example $i$ fall short of its constraint by an amount $\xi_i$, its **slack variable** (スラック変数), and charge $C$ for each unit. This is the **soft margin** (ソフトマージン) SVM:
#
# $$
# \begin{aligned}
# &\min_{\mathbf{w}, b, \boldsymbol{\xi}} \frac{1}{2} \lVert \mathbf{w} \rVert^2 + C \sum_i \xi_i \\
# &\text{subject to} \quad y_i f(\mathbf{x}_i) \ge 1 - \xi_i, \quad \xi_i \ge 0
# \end{aligned}
# $$
#
# Nobody buys more slack than they need, so $\xi_i = \max(0, 1 - y_i f(\mathbf{x}_i))$. This is called the **hinge loss** (ヒンジ損失). `np.maximum` takes the larger of two values, entry by entry. Try three examples of class $+1$.

# %% [markdown] lang="ja"
# ## ソフトマージン
#
# 現実のデータでは、クラスは重なり合っています。そこで、$i$ 番目のデータが $\xi_i$（グザイ）だけ制約を破ることを許し、その代わりに $\xi_i$ の $C$ 倍のペナルティを課します。$\xi_i$ を**スラック変数**（slack variable）、この方法を**ソフトマージン**（soft margin）SVM といいます。
#
# $$
# \begin{aligned}
# &\min_{\mathbf{w}, b, \boldsymbol{\xi}} \frac{1}{2} \lVert \mathbf{w} \rVert^2 + C \sum_i \xi_i \\
# &\text{subject to} \quad y_i f(\mathbf{x}_i) \ge 1 - \xi_i, \quad \xi_i \ge 0
# \end{aligned}
# $$
#
# $\xi_i$ は小さいほど得なので、$y_i f(\mathbf{x}_i)$ が 1 に足りない分だけになります。足りていれば 0 です。式で書くと $\xi_i = \max(0, 1 - y_i f(\mathbf{x}_i))$ で、これを**ヒンジ損失**（hinge loss）といいます。max は 2 つの値の大きいほうで、NumPy では `np.maximum` で要素ごとに求められます。クラス $+1$ のデータ 3 件で計算してみましょう。


# %% tags=["definition"]
def hinge(y: Array, scores: Array) -> Array:
    return np.maximum(0, 1 - y * scores)


hinge(y=np.array([1, 1, 1]), scores=np.array([2.0, 0.4, -0.5]))

# %% [markdown] lang="en"
# The first is beyond its own edge of the band, and has no slack. The second is inside the band but on the correct side, and its slack is between 0 and 1. The third is misclassified, and has more than 1.
#
# The figure compares the hinge with a plain count of errors, and with the loss of [logistic regression](03_logistic_regression.ipynb#likelihood), which for labels $\pm 1$ is $\log(1 + e^{-y f})$. Look at the right-hand side.

# %% [markdown] lang="ja"
# 1 件目のように、正しい側で帯の外にあれば、スラック変数は 0 です。2 件目のように、帯の内側でも正しい側にあれば、0 と 1 の間です。3 件目のように誤分類されると、1 を超えます。
#
# ヒンジ損失を、ほかの 2 つの損失と比べてみます。誤分類を 1 件につき 1 と数えるだけの 0-1 損失と、[ロジスティック回帰](03_logistic_regression.ipynb#likelihood)の損失です。後者は、ラベルが $\pm 1$ なら $\log(1 + e^{-y f})$ と書けます。図の右側に注目してください。

# %% tags=["fold"] alt_en="Three losses against y times f. The hinge falls in a straight line to zero at 1, the logistic loss only approaches zero, and the error count is a step at 0." alt_ja="y と f の積に対する 3 つの損失。ヒンジ損失は直線的に下がって 1 で 0 になり、ロジスティック損失は 0 に近づくだけで、0-1 損失は積が 0 の位置で段差をもつ。"
# Figure: three losses
agreement = np.linspace(-2, 3, 501)
losses = {
    "hinge loss": hinge(np.ones(1), agreement),
    "logistic loss": np.log1p(np.exp(-agreement)),
    "1 if misclassified": 1.0 * (agreement < 0),
}
title = "From y f(x) = 1 on, the hinge loss is exactly zero"
helpers.figure(title, "y f(x)", "loss", height=3.4)
helpers.plot_curves(agreement, losses)
helpers.show()
#: Figure: three losses => 図: 3 つの損失
#: hinge loss => ヒンジ損失
#: logistic loss => ロジスティック損失
#: 1 if misclassified => 0-1 損失
#: From y f(x) = 1 on, the hinge loss is exactly zero => y f(x) が 1 以上なら、ヒンジ損失はちょうど 0 になる
#: y f(x)
#: loss => 損失

# %% [markdown] lang="en"
# The logistic loss never reaches zero, so every example keeps some influence. The hinge is flat beyond 1, which is why only the support vectors matter. It also never dips below the step, so the total slack is at least the number of errors.
#
# ### What C does
#
# The SVM minimizes a sum of losses plus a penalty on large weights. Holding the weights down like this is called regularization, as in [ridge regression](02_nonlinear_regression.ipynb#ridge). But $C$ multiplies the losses, so a *larger* $C$ means *less* regularization. Divide everything by $C$, and the factor of $\lVert \mathbf{w} \rVert^2$ is ridge's $\lambda = 1 / (2C)$.
#
# Take one feature and two examples, $x = -1$ in class $-1$ and $x = +1$ in class $+1$. By symmetry we can take $b = 0$. For $w \le 1$ each has the slack $1 - w$, so we minimize $\frac{1}{2} w^2 + 2C (1 - w)$. The derivative $w - 2C$ is zero at $w = 2C$, and going past 1 gains nothing.

# %% [markdown] lang="ja"
# ロジスティック損失は決して 0 にならないので、どのデータも多少は解に影響します。ヒンジ損失は、1 から先が平らです。サポートベクトルだけで解が決まるのは、このためです。また、ヒンジ損失は 0-1 損失を下回らないので、スラック変数の合計は誤分類の数以上になります。
#
# ### C の働き
#
# SVM が最小にしているのは、損失の合計に、重みが大きいほど増える項を足したものです。このように重みを小さく抑えることを正則化といい、[リッジ回帰](02_nonlinear_regression.ipynb#ridge)と同じ仕組みです。ただし、$C$ は損失のほうに掛かるので、$C$ が大きいほど正則化は弱くなります。式全体を $C$ で割ったときの $\lVert \mathbf{w} \rVert^2$ の係数が、リッジ回帰の $\lambda = 1 / (2C)$ にあたります。
#
# 説明変数が 1 つで、$x = -1$ がクラス $-1$、$x = +1$ がクラス $+1$ という 2 件のデータで考えましょう。左右対称なので、$b = 0$ としてかまいません。$w \le 1$ ならスラック変数はどちらも $1 - w$ で、最小にする式は $\frac{1}{2} w^2 + 2C (1 - w)$ です。微分した $w - 2C$ が 0 になるのは、$w = 2C$ のときです。ただし、$w = 1$ でスラック変数は 0 になるので、それより大きくしても得はありません。

# %%
for C in [0.01, 0.2, 0.5, 100]:
    model = SVC(kernel="linear", C=C).fit([[-1], [1]], [-1, 1])
    print(f"C = {C}: w = {model.coef_[0, 0]:.2f}")

# %% [markdown] lang="en"
# Indeed $w = 2C$, until it stops at 1. Both ends are general. As $C$ grows without limit ($C \to \infty$), slack becomes unaffordable, and data that a line can separate gets its hard margin back. As $C \to 0$, $\mathbf{w}$ shrinks to zero and the band swallows the data. Only $b$ is left, and it sides with the larger class.
#
# ### The dual, again
#
# Each example now has a second wall, $\xi_i \ge 0$, so we add a second price $\mu_i \ge 0$:
#
# $$
# \begin{aligned}
# \mathcal{L} &= \frac{1}{2} \lVert \mathbf{w} \rVert^2 + C \sum_i \xi_i \\
# &\quad - \sum_i \alpha_i \left[ y_i f(\mathbf{x}_i) - 1 + \xi_i \right] - \sum_i \mu_i \xi_i
# \end{aligned}
# $$
#
# Collect the three terms that contain $\xi_i$. They make $(C - \alpha_i - \mu_i) \xi_i$, and the rest is the old Lagrangian. The slope for $\xi_i$ must be zero, so $\mu_i = C - \alpha_i$, and the new terms vanish. All that remains of them is that $\mu_i \ge 0$ caps each price at $C$:
#
# $$
# \begin{aligned}
# &\max_{\boldsymbol{\alpha}} \sum_i \alpha_i - \frac{1}{2} \sum_i \sum_j \alpha_i \alpha_j y_i y_j \mathbf{x}_i^\top \mathbf{x}_j \\
# &\text{subject to} \quad 0 \le \alpha_i \le C, \quad \sum_i \alpha_i y_i = 0
# \end{aligned}
# $$
#
# Complementary slackness for the new wall reads $(C - \alpha_i) \xi_i = 0$. So an example with slack has the full price $C$, and one with a lower price has no slack. And as before, a positive $\alpha_i$ means touching the first wall, $y_i f(\mathbf{x}_i) = 1 - \xi_i$. That makes three cases.
#
# | Multiplier | Score | Where the example is | Support vector? |
# |---|---|---|---|
# | $\alpha_i = 0$ | $y_i f(\mathbf{x}_i) \ge 1$ | outside the band, or on its edge | no |
# | $0 \lt \alpha_i \lt C$ | $y_i f(\mathbf{x}_i) = 1$ | exactly on the edge | yes |
# | $\alpha_i = C$ | $y_i f(\mathbf{x}_i) \le 1$ | on the edge, inside the band, or misclassified | yes |
#
# Only the middle kind is sure to give the intercept through $b = y_i - \mathbf{w}^\top \mathbf{x}_i$.

# %% [markdown] lang="ja"
# 確かに $w = 2C$ で、1 に達すると止まります。両極端での振る舞いは、一般のデータでも同じです。$C$ を限りなく大きくする（$C \to \infty$）と制約をまったく破れなくなり、直線で分けられる（線形分離可能な）データなら、ハードマージンに戻ります。$C \to 0$ では $\mathbf{w}$ が 0 に縮み、帯がデータ全体を覆います。すると予測は $b$ だけで決まり、常に件数の多いほうのクラスを答えます。
#
# ### もう一度、双対問題へ
#
# 各データに、2 つ目の壁 $\xi_i \ge 0$ が加わりました。その乗数を $\mu_i \ge 0$（ミュー）として、ラグランジュ関数を書きます。
#
# $$
# \begin{aligned}
# \mathcal{L} &= \frac{1}{2} \lVert \mathbf{w} \rVert^2 + C \sum_i \xi_i \\
# &\quad - \sum_i \alpha_i \left[ y_i f(\mathbf{x}_i) - 1 + \xi_i \right] - \sum_i \mu_i \xi_i
# \end{aligned}
# $$
#
# $\xi_i$ を含む 3 つの項をまとめると $(C - \alpha_i - \mu_i) \xi_i$ で、残りはハードマージンのときと同じです。$\xi_i$ で微分して 0 と置くと $\mu_i = C - \alpha_i$ となり、新しく加わった項は丸ごと消えます。ですから、双対問題もほとんど変わりません。違いは、$\mu_i \ge 0$ から、$\alpha_i$ に上限 $C$ が付くことだけです。
#
# $$
# \begin{aligned}
# &\max_{\boldsymbol{\alpha}} \sum_i \alpha_i - \frac{1}{2} \sum_i \sum_j \alpha_i \alpha_j y_i y_j \mathbf{x}_i^\top \mathbf{x}_j \\
# &\text{subject to} \quad 0 \le \alpha_i \le C, \quad \sum_i \alpha_i y_i = 0
# \end{aligned}
# $$
#
# 新しい壁についての相補性条件は、$(C - \alpha_i) \xi_i = 0$ です。つまり、スラック変数が正なら乗数は上限の $C$ で、乗数が $C$ より小さければスラック変数は 0 です。また、これまでと同じく、乗数が正なら 1 つ目の壁に触れていて、$y_i f(\mathbf{x}_i) = 1 - \xi_i$ です。まとめると、データは次の 3 通りに分かれます。
#
# | 乗数 | スコア | データの位置 | サポートベクトルか |
# |---|---|---|---|
# | $\alpha_i = 0$ | $y_i f(\mathbf{x}_i) \ge 1$ | 帯の外側か、縁の上 | いいえ |
# | $0 \lt \alpha_i \lt C$ | $y_i f(\mathbf{x}_i) = 1$ | ちょうど縁の上 | はい |
# | $\alpha_i = C$ | $y_i f(\mathbf{x}_i) \le 1$ | 縁の上、帯の内側、または誤分類 | はい |
#
# $b = y_i - \mathbf{w}^\top \mathbf{x}_i$ で確実に切片が求まるのは、$0 \lt \alpha_i \lt C$ のデータだけです。

# %% [markdown] lang="en" section="smo"
# ## Solving the dual, two multipliers at a time
#
# With many examples we cannot guess the support vectors, so we improve the multipliers step by step. Changing only one would break $\sum_i \alpha_i y_i = 0$. Changing two at a time is **sequential minimal optimization** (逐次最小最適化, SMO).
#
# Write $a_i = \alpha_i y_i$. Then $\mathbf{w} = \sum_i a_i \mathbf{x}_i$, and the $a_i$ must add up to zero. Each lies between 0 and $C$ in class $+1$, and between $-C$ and 0 in class $-1$. Starting from all zeros, repeat three steps.
#
# 1. Ask each example which intercept would put it on its edge. Solving $\mathbf{w}^\top \mathbf{x}_i + b = y_i$ for $b$ gives $r_i = y_i - \mathbf{w}^\top \mathbf{x}_i$.
# 2. Take the pair that disagrees most: the largest $r_i$ whose $a_i$ can still rise, and the smallest $r_j$ whose $a_j$ can still fall. If no gap is left, stop.
# 3. Add $t$ to $a_i$, and subtract it from $a_j$. That moves $\mathbf{w}$ by $t (\mathbf{x}_i - \mathbf{x}_j)$. The gap is $r_i - r_j = y_i - y_j - \mathbf{w}^\top (\mathbf{x}_i - \mathbf{x}_j)$, so it narrows by $t q$, where $q = \lVert \mathbf{x}_i - \mathbf{x}_j \rVert^2$. So $t = (r_i - r_j) / q$ closes it, unless a limit comes first.
#
# Take one step on the six examples. With $\mathbf{w} = \mathbf{0}$, each $r_i$ is just the label. Example 2 asks for $+1$ and example 1 for $-1$, so the gap is 2, and $q = 3^2 + 4^2$.

# %% [markdown] lang="ja"
# ## 乗数を 2 つずつ動かして双対問題を解く
#
# データが多いと、どれがサポートベクトルなのか見当がつきません。そこで、乗数を少しずつ改善していきます。ただし、1 つだけ変えると $\sum_i \alpha_i y_i = 0$ が崩れるので、2 つずつ動かします。これが**逐次最小最適化**（sequential minimal optimization, SMO）です。
#
# 式を簡単にするため、$a_i = \alpha_i y_i$ と置きます。すると $\mathbf{w} = \sum_i a_i \mathbf{x}_i$ で、$a_i$ の合計は 0 です。$a_i$ が動ける範囲は、クラス $+1$ なら 0 から $C$ まで、クラス $-1$ なら $-C$ から 0 までです。すべて 0 から始めて、次の手順を繰り返します。
#
# 1. 各データについて、そのデータがちょうど帯の縁に乗るような切片 $r_i = y_i - \mathbf{w}^\top \mathbf{x}_i$ を求めます。縁に乗る条件 $\mathbf{w}^\top \mathbf{x}_i + b = y_i$ を、$b$ について解いたものです。いわば、各データが希望する切片です。
# 2. 希望が最も食い違う 2 件を選びます。$a_i$ をまだ増やせるデータのうち $r_i$ が最大のものと、$a_j$ をまだ減らせるデータのうち $r_j$ が最小のものです。差がなくなっていれば終了です。
# 3. $a_i$ を $t$ だけ増やし、$a_j$ を $t$ だけ減らします。すると $\mathbf{w}$ が $t (\mathbf{x}_i - \mathbf{x}_j)$ だけ動きます。差は $r_i - r_j = y_i - y_j - \mathbf{w}^\top (\mathbf{x}_i - \mathbf{x}_j)$ なので、$t q$ だけ縮みます。$q = \lVert \mathbf{x}_i - \mathbf{x}_j \rVert^2$ は、2 点の距離の二乗です。そこで、差がちょうど 0 になる $t = (r_i - r_j) / q$ を選びます。先に範囲の端に達したら、そこで止めます。
#
# 6 点の例で、1 回だけ更新してみましょう。最初は $\mathbf{w} = \mathbf{0}$ なので、$r_i$ はラベルそのものです。2 番の希望は $+1$、1 番の希望は $-1$ で、差は 2 です。2 点の距離の二乗は $q = 3^2 + 4^2$ です。

# %%
t = 2 / 25
a = np.array([-t, t, 0, 0, 0, 0])
w = a @ X_small
y_small - X_small @ w  # r after one step
#: r after one step => 1 回更新したあとの r

# %% [markdown] lang="en"
# Both now ask for $-1.56$, the intercept that we found by hand. Examples 4 and 6 can only rise, but their $r$ is smaller. Examples 3 and 5 can only fall, but theirs is larger. So step 2 finds no gap, and we are done.
#
# For the loop, note that everything comes from the table of dot products, $K_{ij} = \mathbf{x}_i^\top \mathbf{x}_j$. Multiplied out, $q$ is $K_{ii} + K_{jj} - 2 K_{ij}$. And $\mathbf{w}^\top \mathbf{x}_i = \sum_j a_j K_{ij}$, which `K @ a` computes for every $i$. [`np.where`](A1_numpy_and_pandas.ipynb#indexing) gives an example that cannot move an infinite $r$, so that `argmax` and `argmin` never pick it.
#
# `lower` and `upper` are the limits of each $a_i$, and `t` is the least of three: the step that closes the gap, and the room left to $a_i$ and to $a_j$. When no gap is left, $b$ is the mean of the last pair's $r$. The first line checks that the labels are $\pm 1$, and `raise` stops with an error if the loop never finishes.

# %% [markdown] lang="ja"
# 2 件の希望が、どちらも $-1.56$ になりました。手計算で求めた切片と同じです。4 番と 6 番の $a$ は増やすことしかできませんが、$r$ はこれより小さい値です。3 番と 5 番の $a$ は減らすことしかできませんが、$r$ はこれより大きい値です。ですから、手順 2 で差のある組は見つからず、これで終了です。
#
# これをループにします。必要な値は、すべて内積の表 $K_{ij} = \mathbf{x}_i^\top \mathbf{x}_j$ から求まります。$q$ は、展開すると $K_{ii} + K_{jj} - 2 K_{ij}$ です。また、$\mathbf{w}^\top \mathbf{x}_i = \sum_j a_j K_{ij}$ は、`K @ a` で全データの分を一度に計算できます。もう動かせないデータは、[`np.where`](A1_numpy_and_pandas.ipynb#indexing) で $r$ を無限大（`np.inf`）やそのマイナスに置き換えて、最大・最小の位置を返す `argmax`、`argmin` に選ばれないようにします。
#
# `lower` と `upper` は、各 $a_i$ が動ける範囲の下端と上端です。`t` には、差を 0 にする量、$a_i$ を増やせる余地、$a_j$ を減らせる余地のうち、最小のものを選びます。差がなくなったら、最後に選んだ 2 件の希望の平均を $b$ とします。なお、最初の `assert` はラベルの種類（`set`）の確認です。最後の `raise` は、いつまでも終わらない場合にエラーを出します。


# %% tags=["definition"]
def smo(K: Array, y: Array, C: float) -> tuple[Array, float]:
    assert set(y) == {-1, 1}, "The labels must be −1 and +1."
    lower = np.where(y == 1, 0, -C)
    upper = np.where(y == 1, C, 0)
    a = np.zeros(len(y))
    for step in range(100_000):
        r = y - K @ a
        i = np.where(a < upper, r, -np.inf).argmax()
        j = np.where(a > lower, r, np.inf).argmin()
        if r[i] - r[j] < 1e-8:
            return np.abs(a), (r[i] + r[j]) / 2  # α and b
        q = max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)  # never divide by 0
        t = min((r[i] - r[j]) / q, upper[i] - a[i], a[j] - lower[j])
        a[i] += t
        a[j] -= t
    raise RuntimeError("No solution was reached. Lower C, or standardize.")


#: The labels must be −1 and +1. => ラベルは −1 と +1 にしてください。
#: α and b => α と b
#: never divide by 0 => 0 で割らないため
#: No solution was reached. Lower C, or standardize. => 収束しません。C を下げるか、標準化してください。

# %% [markdown] lang="en"
# For a real test, take two overlapping clouds of 50 points, around $(-1, -1)$ and $(1, 1)$. `np.repeat` makes 50 copies of each label, and `X @ X.T` is the table of dot products. In `SVC`, `decision_function` returns the scores $f$, and a small `tol` asks for a precise solution.

# %% [markdown] lang="ja"
# もっと大きなデータで試しましょう。$(-1, -1)$ と $(1, 1)$ のまわりに 50 点ずつ、重なり合う 2 つの集団を作り、結果を `SVC` と比べます。`np.repeat` は、それぞれのラベルを 50 個ずつ並べます。内積の表は `X @ X.T` で作れます。`decision_function` はスコア $f$ を返すメソッドで、`tol` は小さいほど解が精密になります。


# %%
def make_clouds(center: float) -> tuple[Array, Array]:
    y = np.repeat([-1, 1], 50)
    noise = np.random.default_rng(1).normal(size=(100, 2))
    return center * np.column_stack([y, y]) + noise, y


# %%
X_mixed, y_mixed = make_clouds(center=1)
alpha, b = smo(X_mixed @ X_mixed.T, y_mixed, C=1)
w = (alpha * y_mixed) @ X_mixed
library = SVC(kernel="linear", C=1, tol=1e-8).fit(X_mixed, y_mixed)
assert_allclose(X_mixed @ w + b, library.decision_function(X_mixed), atol=1e-4)

# %% [markdown] lang="en"
# All 100 scores match scikit-learn's. Now plot each example's multiplier against its $y_i f(\mathbf{x}_i)$. By the table of cases, the points can lie in only three places.

# %% [markdown] lang="ja"
# 100 点すべてで、スコアが scikit-learn と一致しました。横軸に $y_i f(\mathbf{x}_i)$、縦軸に乗数をとって、各データを描いてみます。先ほどの表のとおりなら、点が現れる場所は 3 か所しかないはずです。

# %% tags=["fold"] alt_en="Multipliers against y times f form a step: at C to the left of 1, at zero to the right, and in between only at exactly 1." alt_ja="y と f の積に対する乗数は階段状に並ぶ。1 より左では C、右では 0 で、中間の値をとるのはちょうど 1 の位置だけ。"
# Figure: the three cases of the KKT conditions
assert_allclose(smo(X_small @ X_small.T, y_small, np.inf)[0], alpha_small)
agreement = y_mixed * (X_mixed @ w + b)
case = (alpha > 1e-9).astype(int) + (alpha > 1 - 1e-9)
assert agreement[case == 0].min() > 1 > agreement[case == 2].max()
assert_allclose(agreement[case == 1], 1)
assert np.mean(case == 0) > 0.5

title = "Every example obeys one of three cases"
ax = helpers.figure(title, "y f(x)", "α (C = 1)", height=3.4)
ax.axvline(1, color=helpers.GRAY, linestyle=":", label="edge of the band")
names = ["α = 0", "0 < α < C", "α = C"]
helpers.plot_classes(np.column_stack([agreement, alpha]), case, names)
helpers.show()
#: Figure: the three cases of the KKT conditions => 図: KKT 条件の 3 通りの場合
#: Every example obeys one of three cases => どのデータも、3 通りのどれかに当てはまる
#: y f(x)
#: edge of the band => 帯の縁

# %% [markdown] lang="en"
# Most have $\alpha_i = 0$. The intruders all push with the force $C$, however deep they are, and the few on the edge keep the balance.

# %% [markdown] lang="ja"
# 大半のデータは $\alpha_i = 0$ です。帯の縁を越えて入り込んだデータは、その深さによらず、一律に $C$ の力で境界を押します。縁に乗った少数のデータが、全体がつり合うだけの力を受け持ちます。

# %% [markdown] lang="en" tags=["deeper"]
# ### Why SMO finds the maximum
#
# Since $y_i^2 = 1$, we have $\alpha_i = y_i a_i$, and the dual is $D = \sum_i y_i a_i - \frac{1}{2} \lVert \mathbf{w} \rVert^2$. A step of size $t$ adds $t (y_i - y_j)$ to the first term. It turns $\mathbf{w}$ into $\mathbf{w} + t \mathbf{v}$, with $\mathbf{v} = \mathbf{x}_i - \mathbf{x}_j$. A squared length expands like the square of a number, so it grows by $2 t \mathbf{w}^\top \mathbf{v} + t^2 \lVert \mathbf{v} \rVert^2$. Together, $D$ changes by
#
# $$
# \begin{aligned}
# \Delta D &= t (y_i - y_j) - t \mathbf{w}^\top (\mathbf{x}_i - \mathbf{x}_j) - \frac{t^2}{2} q \\
# &= t (r_i - r_j) - \frac{t^2}{2} q
# \end{aligned}
# $$
#
# This is an arch in $t$. It starts upward with the slope $r_i - r_j$, which is why we take the pair with the widest gap. Its top is at $t = (r_i - r_j) / q$, our step. So every step raises $D$. Many books write the same step as $\alpha_j \leftarrow \alpha_j + y_j (E_i - E_j) / q$, with the errors $E_i = f(\mathbf{x}_i) - y_i = b - r_i$, and then clip it to the limits.
#
# Why may we stop when no gap is left? Go through the table of cases. An $a_i$ can rise if $y_i = +1$ and $\alpha_i \lt C$, which requires $f(\mathbf{x}_i) \ge 1$, or if $y_i = -1$ and $\alpha_i \gt 0$, which requires $f(\mathbf{x}_i) \ge -1$. Either way $f(\mathbf{x}_i) \ge y_i$, that is, $b \ge r_i$. In the same way, an $a_j$ that can fall requires $b \le r_j$. Once even our best pair has $r_i \le r_j$, a $b$ between them meets every KKT condition.
#
# If this is the solution, the primal problem's loss and $D$ must be equal.

# %% [markdown] lang="ja"
# ### SMO で最大値が求まる理由
#
# $y_i^2 = 1$ なので $\alpha_i = y_i a_i$ であり、$D = \sum_i y_i a_i - \frac{1}{2} \lVert \mathbf{w} \rVert^2$ と書けます。$t$ だけ更新すると、第 1 項は $t (y_i - y_j)$ 増えます。また、$\mathbf{v} = \mathbf{x}_i - \mathbf{x}_j$ とすると、$\mathbf{w}$ は $\mathbf{w} + t \mathbf{v}$ に変わります。長さの二乗は普通の数の二乗と同じように展開できて、$2 t \mathbf{w}^\top \mathbf{v} + t^2 \lVert \mathbf{v} \rVert^2$ だけ増えます。合わせると、$D$ の変化量は次のとおりです。
#
# $$
# \begin{aligned}
# \Delta D &= t (y_i - y_j) - t \mathbf{w}^\top (\mathbf{x}_i - \mathbf{x}_j) - \frac{t^2}{2} q \\
# &= t (r_i - r_j) - \frac{t^2}{2} q
# \end{aligned}
# $$
#
# これは、$t$ について山形の放物線です。出だしの傾きは $r_i - r_j$ なので、差が最大の 2 件を選びました。頂上は $t = (r_i - r_j) / q$ で、先ほどの更新量と一致します。ですから、更新のたびに $D$ は増えます。多くの教科書では、誤差 $E_i = f(\mathbf{x}_i) - y_i = b - r_i$ を使って、同じ更新を $\alpha_j \leftarrow \alpha_j + y_j (E_i - E_j) / q$ と書き、そのあとで範囲内に収めています。
#
# 差がなくなったら終了してよいのは、なぜでしょうか。3 通りの場合の表を読み直します。$a_i$ を増やせるのは、$y_i = +1$ かつ $\alpha_i \lt C$ の場合（条件は $f(\mathbf{x}_i) \ge 1$）か、$y_i = -1$ かつ $\alpha_i \gt 0$ の場合（条件は $f(\mathbf{x}_i) \ge -1$）です。どちらの条件も $f(\mathbf{x}_i) \ge y_i$、つまり $b \ge r_i$ と書けます。同様に、減らせる $a_j$ についての条件は $b \le r_j$ です。差が最大の 2 件でも $r_i \le r_j$ になれば、その間に $b$ をとることで、KKT 条件がすべて満たされます。
#
# 本当に解になっていれば、主問題の損失と $D$ は等しいはずです。

# %%
primal = w @ w / 2 + hinge(y_mixed, X_mixed @ w + b).sum()  # C = 1
dual = alpha.sum() - w @ w / 2
assert_allclose(primal, dual)
print(f"primal: {primal:.4f}, dual: {dual:.4f}")
#: C = 1
#: primal: {primal:.4f}, dual: {dual:.4f} => 主問題: {primal:.4f}、双対問題: {dual:.4f}

# %% [markdown] lang="en"
# The floor has met the loss, which proves that this is the optimum. `SVC` uses a refined SMO. It keeps the row numbers of the support vectors in `support_`, and their $a_i$ in `dual_coef_`. And it saves time on $r$: only two terms of each sum change in a step, so `r = r - t * (K[i] - K[j])` can replace `K @ a`.

# %% [markdown] lang="ja"
# 下界と損失が一致したので、これが最適解だと証明できました。`SVC` が使っているのも、SMO の改良版です。サポートベクトルの行番号は `support_` に、その $a_i$ は `dual_coef_` に入っています。$r$ の計算も工夫されています。1 回の更新で変わるのは和のうちの 2 項だけなので、`K @ a` を計算し直さなくても、`r = r - t * (K[i] - K[j])` で済むのです。

# %%
a_support = (alpha * y_mixed)[library.support_]
assert_allclose(a_support, library.dual_coef_[0], atol=1e-4)

# %% [markdown] lang="en" section="kernels"
# ## The kernel trick
#
# No line separates a ring from the ring around it. As in [chapter 2](02_nonlinear_regression.ipynb#basis-expansion), we can make new features with a **feature map** (特徴写像), and be linear in those. Take $\boldsymbol{\phi}(\mathbf{x}) = (x_1^2, \sqrt{2} x_1 x_2, x_2^2)$. The folded cell makes the rings, `X_rings` and `y_rings`, and plots the first and last of these features on the right.

# %% [markdown] lang="ja"
# ## カーネルトリック
#
# 内側の輪と外側の輪は、どんな直線でも分けられません。しかし、[第 2 章](02_nonlinear_regression.ipynb#basis-expansion)と同じように、説明変数から新しい特徴量を作って、そこに線形モデルを当てはめる手があります。この変換 $\boldsymbol{\phi}$（ファイ）を**特徴写像**（feature map）、変換した先の空間を特徴空間といいます。ここでは $\boldsymbol{\phi}(\mathbf{x}) = (x_1^2, \sqrt{2} x_1 x_2, x_2^2)$ としてみましょう。次の折りたたんだセルは、二重の輪のデータ `X_rings` と `y_rings` を作ります。右の図は、3 つの特徴量のうち、最初と最後を軸にしたものです。

# %% tags=["fold"] alt_en="Two concentric rings with a circle between them, and the same points with both coordinates squared, where the circle has become a straight line." alt_ja="同心円状の 2 つの輪とその間を通る円、および両方の座標を二乗した同じ点。二乗したあとは、円が直線になっている。"
# Data of two rings, and a figure of their squares
X_rings, inner = make_circles(160, noise=0.09, factor=0.4, random_state=0)
y_rings = 2 * inner - 1
assert_array_equal(np.sign(0.5 - np.sum(X_rings**2, axis=1)), y_rings)
assert comb(100 + 5 - 1, 5) > 90e6

title = "Squaring turns a circle into a line"
subtitles = ["original features", "after the feature map"]
turn = np.linspace(0, 2 * np.pi, 100)
circle = np.sqrt(0.5) * np.array([np.cos(turn), np.sin(turn)])
axes = helpers.panels(title, subtitles, height=4.4)
for ax, power, mark in zip(axes, [1, 2], ["", "²"]):
    names = ["class −1", "class +1"]
    helpers.plot_classes(X_rings**power, y_rings, names, ax=ax)
    ax.plot(circle[0] ** power, circle[1] ** power, "k", linewidth=1)
    ax.set(xlabel=f"x1{mark}", ylabel=f"x2{mark}", aspect="equal")
helpers.show()
#: Data of two rings, and a figure of their squares => 二重の輪のデータと、それを二乗した図
#: Squaring turns a circle into a line => 座標を二乗すると、円は直線になる
#: original features => 元の説明変数
#: after the feature map => 特徴写像のあと
#: class −1 => クラス −1
#: class +1 => クラス +1

# %% [markdown] lang="en"
# The circle has become a line, because its equation $x_1^2 + x_2^2 = 0.5$ only adds up two of the new features. But feature maps get out of hand: 100 features have over 90 million products of five.
#
# Here the dual pays off. `smo` never saw the examples, only their dot products. And for two mapped points, the dot product has a shortcut:
#
# $$
# \begin{aligned}
# \boldsymbol{\phi}(\mathbf{x})^\top \boldsymbol{\phi}(\mathbf{z}) &= x_1^2 z_1^2 + 2 x_1 x_2 z_1 z_2 + x_2^2 z_2^2 \\
# &= (x_1 z_1 + x_2 z_2)^2 = (\mathbf{x}^\top \mathbf{z})^2
# \end{aligned}
# $$
#
# For $\mathbf{x} = (1, 2)$ and $\mathbf{z} = (3, 1)$, the long way gives $9 + 12 + 4 = 25$, and the shortcut gives $5^2$. This factoring is what the $\sqrt{2}$ was for. Check it for all pairs of our points.

# %% [markdown] lang="ja"
# 左の円が、右では直線になりました。円の方程式 $x_1^2 + x_2^2 = 0.5$ は、新しい特徴量 $x_1^2$ と $x_2^2$ については一次式だからです。ただし、この方法では特徴量の数がすぐに膨れ上がります。説明変数が 100 個あると、5 つずつ掛け合わせた積は 9000 万通りを超えます。
#
# ここで双対問題が生きてきます。`smo` に渡したのはデータそのものではなく、データどうしの内積だけでした。そして、2 点 $\mathbf{x}$、$\mathbf{z}$ を $\boldsymbol{\phi}$ で変換（写像）したあとの内積には、計算の近道があります。
#
# $$
# \begin{aligned}
# \boldsymbol{\phi}(\mathbf{x})^\top \boldsymbol{\phi}(\mathbf{z}) &= x_1^2 z_1^2 + 2 x_1 x_2 z_1 z_2 + x_2^2 z_2^2 \\
# &= (x_1 z_1 + x_2 z_2)^2 = (\mathbf{x}^\top \mathbf{z})^2
# \end{aligned}
# $$
#
# $\sqrt{2}$ を付けておいたのは、この因数分解のためです。$\mathbf{x} = (1, 2)$、$\mathbf{z} = (3, 1)$ なら、写像してから計算すると $9 + 12 + 4 = 25$ ですが、近道なら $5^2$ だけで済みます。輪のデータのすべての組で確かめましょう。

# %%
x1, x2 = X_rings[:, 0], X_rings[:, 1]
Phi = np.column_stack([x1**2, np.sqrt(2) * x1 * x2, x2**2])
assert_allclose(Phi @ Phi.T, (X_rings @ X_rings.T) ** 2, atol=1e-12)

# %% [markdown] lang="en"
# A function $k(\mathbf{x}, \mathbf{z})$ that gives such a dot product is a **kernel** (カーネル). Using it for every dot product, without ever computing $\boldsymbol{\phi}$, is the **kernel trick** (カーネルトリック). The solver gets the **Gram matrix** (グラム行列) $K_{ij} = k(\mathbf{x}_i, \mathbf{x}_j)$. To predict, put $\mathbf{w} = \sum_i \alpha_i y_i \boldsymbol{\phi}(\mathbf{x}_i)$ into the score, and again only dot products remain:
#
# $$
# f(\mathbf{x}) = \sum_i \alpha_i y_i k(\mathbf{x}_i, \mathbf{x}) + b
# $$
#
# Four kernels are standard.
#
# | Name | $k(\mathbf{x}, \mathbf{z})$ | Features that it stands for |
# |---|---|---|
# | **linear kernel** (線形カーネル) | $\mathbf{x}^\top \mathbf{z}$ | the original ones |
# | **polynomial kernel** (多項式カーネル) | $(\mathbf{x}^\top \mathbf{z} + c)^p$ | all products up to degree $p$, if $c \gt 0$ |
# | **RBF kernel** (RBF カーネル), or Gaussian | $\exp(-\gamma \lVert \mathbf{x} - \mathbf{z} \rVert^2)$ | infinitely many |
# | **sigmoid kernel** (シグモイドカーネル) | $\tanh(\mathbf{x}^\top \mathbf{z} + c)$ | in general none; see {ref:mistakes} |
#
# The RBF kernel is a similarity: 1 for identical points, and fading with distance, faster for a larger $\gamma$. So $f$ is a sum of hills on the positive support vectors, and hollows on the negative ones. Our function pairs each row of `X` with each row of `Z`. Try it on points at distances 0, 1 and 2.

# %% [markdown] lang="ja"
# このように、写像したあとの内積を与える関数 $k(\mathbf{x}, \mathbf{z})$ を、カーネル関数、または単に**カーネル**（kernel）といいます。内積をすべてカーネルに置き換え、$\boldsymbol{\phi}$ を一度も計算せずに済ませる技法が**カーネルトリック**（kernel trick）で、これを使う手法をまとめてカーネル法と呼びます。`smo` には、カーネルの値を並べた**グラム行列**（Gram matrix）$K_{ij} = k(\mathbf{x}_i, \mathbf{x}_j)$ を渡します。予測のときも、決定関数に $\mathbf{w} = \sum_i \alpha_i y_i \boldsymbol{\phi}(\mathbf{x}_i)$ を代入すれば、残るのは内積だけです。
#
# $$
# f(\mathbf{x}) = \sum_i \alpha_i y_i k(\mathbf{x}_i, \mathbf{x}) + b
# $$
#
# よく使われるカーネルは、次の 4 つです。$\exp(u)$ は $e^u$ のことで、$\tanh$ は $-1$ から 1 まで変化する S 字形の関数です。
#
# | 名前 | $k(\mathbf{x}, \mathbf{z})$ | 対応する特徴量 |
# |---|---|---|
# | **線形カーネル**（linear kernel） | $\mathbf{x}^\top \mathbf{z}$ | 元の説明変数 |
# | **多項式カーネル**（polynomial kernel） | $(\mathbf{x}^\top \mathbf{z} + c)^p$ | $p$ 次までのすべての積（$c \gt 0$ のとき） |
# | **RBF カーネル**（RBF kernel）、別名ガウスカーネル | $\exp(-\gamma \lVert \mathbf{x} - \mathbf{z} \rVert^2)$ | 無限個 |
# | **シグモイドカーネル**（sigmoid kernel） | $\tanh(\mathbf{x}^\top \mathbf{z} + c)$ | 一般には存在しない（{ref:mistakes} を参照） |
#
# RBF（動径基底関数）カーネルは、2 点の類似度と考えるとわかりやすいでしょう。同じ点どうしなら 1 で、離れるほど 0 に近づきます。$\gamma$（ガンマ）が大きいほど、急に小さくなります。つまり $f$ は、クラス $+1$ のサポートベクトルの位置に山を、クラス $-1$ のサポートベクトルの位置にくぼみを置いて、足し合わせたものです。次の関数は、`X` の各行と `Z` の各行のすべての組について、この値を計算します。距離が 0、1、2 の点で試してみましょう。


# %% tags=["definition"]
def rbf(X: Array, Z: Array, gamma: float) -> Array:
    K = np.zeros((len(X), len(Z)))
    for i in range(len(X)):
        K[i] = np.exp(-gamma * np.sum((X[i] - Z) ** 2, axis=1))
    return K


# %%
rbf(np.array([[0]]), np.array([[0], [1], [2]]), gamma=1)

# %% [markdown] lang="en"
# At a distance of 2, hardly any similarity is left. Now compare the four kernels on two half-moons. Which can follow the gap between them?

# %% [markdown] lang="ja"
# 距離が 2 になると、類似度はほぼ 0 です。では、かみ合った 2 つの三日月形のデータで、4 つのカーネルを比べます。すき間に沿って曲がれるのは、どれでしょうか。

# %% tags=["fold"] alt_en="Four boundaries on two half-moons. The linear one cuts across them, the polynomial and RBF ones wind between them, and the sigmoid one misses their shape." alt_ja="2 つの三日月に対する 4 種類の境界。線形カーネルは三日月を横切り、多項式カーネルと RBF カーネルは間を縫うように曲がり、シグモイドカーネルは形をとらえられない。"
# Data of two half-moons, and a figure of four kernels
X_moons, lower_moon = make_moons(80, noise=0.15, random_state=0)
X_moons, y_moons = StandardScaler().fit_transform(X_moons), 2 * lower_moon - 1
kernel_names = {
    "linear": "linear kernel",
    "poly": "polynomial kernel",
    "rbf": "RBF kernel",
    "sigmoid": "sigmoid kernel",
}
title = "The kernel decides which shapes the boundary can take"
axes = helpers.panels(
    title, [""] * 4, "x1", "x2", rows=2, height=6.4, share=True
)
axes[0].set(xlim=(-4, 4), ylim=(-2.3, 2.5))
wrong = {}
for ax, (key, name) in zip(axes, kernel_names.items()):
    model = SVC(kernel=key, gamma=1, coef0=1).fit(X_moons, y_moons)
    wrong[key] = np.sum(model.predict(X_moons) != y_moons)
    ax.set_title(f"{name}: {wrong[key]} of 80 wrong")
    draw_svm(ax, model.decision_function, X_moons, y_moons)
helpers.show()
assert max(wrong["poly"], wrong["rbf"]) < wrong["linear"] < wrong["sigmoid"]
#: Data of two half-moons, and a figure of four kernels => 2 つの三日月のデータと、4 つのカーネルの図
#: linear kernel => 線形カーネル
#: polynomial kernel => 多項式カーネル
#: RBF kernel => RBF カーネル
#: sigmoid kernel => シグモイドカーネル
#: The kernel decides which shapes the boundary can take => 境界がとれる形は、カーネルで決まる
#: {name}: {wrong[key]} of 80 wrong => {name}: 誤分類は 80 点中 {wrong[key]} 点

# %% [markdown] lang="en"
# The polynomial and RBF kernels can, and the sigmoid kernel does worse than the line. RBF is the usual first choice, and the default of `SVC`.

# %% [markdown] lang="ja"
# 多項式カーネルと RBF カーネルは、すき間に沿ってうまく曲がっています。シグモイドカーネルは、直線にも及びません。最初に試すのはふつう RBF カーネルで、`SVC` のデフォルトもこれです。

# %% [markdown] lang="en" tags=["deeper"]
# ### One solver for every kernel
#
# To change the kernel, we change only the matrix that `smo` gets. In `SVC`, $p$ is `degree` and $c$ is `coef0`. Its `gamma` also multiplies $\mathbf{x}^\top \mathbf{z}$ in the polynomial and sigmoid kernels, so we set it to 1. `X_moons` and `y_moons` are the data of the last figure.

# %% [markdown] lang="ja"
# ### どのカーネルも同じ関数で解ける
#
# カーネルを変えるには、`smo` に渡す行列を変えるだけです。`SVC` では、$p$ を `degree`、$c$ を `coef0` で指定します。多項式カーネルとシグモイドカーネルでは `gamma` が $\mathbf{x}^\top \mathbf{z}$ に掛かるので、1 にしておきます。`X_moons` と `y_moons` は、上の図のデータです。

# %%
gram_matrices = {
    "linear": X_moons @ X_moons.T,
    "poly": (X_moons @ X_moons.T + 1) ** 3,
    "rbf": rbf(X_moons, X_moons, gamma=1),
}

# %%
for name, K in gram_matrices.items():
    alpha, b = smo(K, y_moons, C=1)
    library = SVC(kernel=name, C=1, gamma=1, degree=3, coef0=1, tol=1e-8)
    theirs = library.fit(X_moons, y_moons).decision_function(X_moons)
    assert_allclose((alpha * y_moons) @ K + b, theirs, atol=1e-3)

# %% [markdown] lang="en"
# All three agree with scikit-learn. We leave out the sigmoid kernel, because its dual can have several summits, and two solvers need not reach the same one.

# %% [markdown] lang="ja"
# 3 つとも scikit-learn と一致しました。シグモイドカーネルを除いたのは、$D$ に山頂がいくつもできることがあり、解き方が違うと同じ山頂に着くとは限らないからです。

# %% [markdown] lang="en" tags=["deeper"]
# ### The infinitely many features of the RBF kernel
#
# Take one feature, and expand the square in the exponent. The exponential is an endless sum, $e^u = 1 + u + u^2 / 2! + u^3 / 3! + \cdots$, where $m!$ is $1 \cdot 2 \cdots m$. Use it on the factor that has both $x$ and $z$, and share each term equally between the two:
#
# $$
# \begin{aligned}
# e^{-\gamma (x - z)^2} &= e^{-\gamma x^2} e^{-\gamma z^2} e^{2 \gamma x z} = \sum_{m=0}^{\infty} \phi_m(x) \phi_m(z) \\
# \phi_m(x) &= \sqrt{\frac{(2 \gamma)^m}{m!}} x^m e^{-\gamma x^2}
# \end{aligned}
# $$
#
# That is a dot product with one feature for every power of $x$. We could never write them all down, yet the kernel takes one line. It is the bell of [kernel ridge regression](02_nonlinear_regression.ipynb#kernel-ridge), whose width $h$ is related by $\gamma = 1 / (2 h^2)$. Far from the data every bell has faded, and $b$ alone picks the class. That is why the left corners of the RBF panel above are orange.

# %% [markdown] lang="ja"
# ### RBF カーネルの特徴量が無限個である理由
#
# 説明変数が 1 つの場合に、指数の中の二乗を展開します。指数関数は、$e^u = 1 + u + u^2 / 2! + u^3 / 3! + \cdots$ という無限に続く和で書けます（$m!$ は $1 \cdot 2 \cdots m$ です）。これを $x$ と $z$ の両方を含む部分に使い、各項を $x$ の側と $z$ の側に等しく分けます。
#
# $$
# \begin{aligned}
# e^{-\gamma (x - z)^2} &= e^{-\gamma x^2} e^{-\gamma z^2} e^{2 \gamma x z} = \sum_{m=0}^{\infty} \phi_m(x) \phi_m(z) \\
# \phi_m(x) &= \sqrt{\frac{(2 \gamma)^m}{m!}} x^m e^{-\gamma x^2}
# \end{aligned}
# $$
#
# $x$ のべき乗ごとに特徴量が 1 つずつある、無限次元の内積になりました。特徴量をすべて書き出すことはできませんが、カーネルなら 1 行で計算できます。これは[カーネルリッジ回帰](02_nonlinear_regression.ipynb#kernel-ridge)で使った釣鐘形の関数と同じもので、その幅 $h$ とは $\gamma = 1 / (2 h^2)$ の関係があります。データから遠いところでは山もくぼみも消え、$b$ だけでクラスが決まります。上の RBF カーネルの図で左の隅がオレンジなのは、このためです。

# %% [markdown] lang="en" part="task" section="task"
# ## Course task: clouds, rings and tumors
#
# ### Two separate clouds
#
# Move the centers to $\pm 2$. Train a hard-margin SVM, with `C=np.inf`, on 75 of the points, and predict the other 25. On the left, see which points hold the band. On the right, the test points are marked with their predicted class.

# %% [markdown] lang="ja"
# ## 課題: 2 つの集団、二重の輪、腫瘍の分類
#
# ### 離れた 2 つの集団
#
# 集団の中心を $(-2, -2)$ と $(2, 2)$ に離します。100 点のうち 75 点でハードマージン SVM（`C=np.inf`）を学習し、残りの 25 点を予測します。左の図では、どの点が帯を支えているかを見てください。右の図のテストデータは、予測したクラスで描き分けています。

# %%
X, y = make_clouds(center=2)
X_fit, X_held, y_fit, y_held = train_test_split(X, y, random_state=0)
alpha, b = smo(X_fit @ X_fit.T, y_fit, C=np.inf)
w = (alpha * y_fit) @ X_fit
predicted = np.sign(X_held @ w + b)

# %% tags=["fold"] alt_en="Two distant clouds with a wide empty band between them, held by a few ringed points. The test points fall on their own sides of the same boundary." alt_ja="離れた 2 つの集団の間に、丸で囲んだ少数の点に支えられた広い帯がある。テストデータも、同じ境界の両側に正しく分かれている。"
# Figure: the boundary, the margin, the support vectors and the predictions
support = np.flatnonzero(alpha > 1e-9)
library = SVC(kernel="linear", C=1e6, tol=1e-8).fit(X_fit, y_fit)
assert_allclose(X @ w + b, library.decision_function(X), atol=1e-4)
assert_array_equal(support, np.sort(library.support_))
assert_array_equal(predicted, y_held)
library.fit(X_fit[support], y_fit[support])
assert_allclose(X @ w + b, library.decision_function(X), atol=1e-4)

title = f"{len(support)} of 75 training points decide the boundary"
subtitles = ["training data", "test predictions"]
left, right = helpers.panels(title, subtitles, "x1", "x2", share=True)
left.set(xlim=(-7, 7), ylim=(-5.5, 5.5))
draw_svm(left, lambda Z: Z @ w + b, X_fit, y_fit, support)
draw_svm(right, lambda Z: Z @ w + b, X_held, predicted)
helpers.show()
practice.record(
    task_separate_margin=1 / np.linalg.norm(w),
    task_separate_support_vectors=len(support),
    task_separate_accuracy=np.mean(predicted == y_held),
)
#: Figure: the boundary, the margin, the support vectors and the predictions => 図: 決定境界、マージン、サポートベクトルと予測
#: {len(support)} of 75 training points decide the boundary => 訓練データ 75 点のうち、境界を決めるのは {len(support)} 点
#: training data => 訓練データ
#: test predictions => テストデータの予測

# %% [markdown] lang="en"
# All 25 are right. A new point may fall inside the band; the margin is the room that we leave for it.
#
# ### Two overlapping clouds
#
# With the centers at $\pm 1$ no line is perfect, so we need the soft margin. The margin is still $1 / \lVert \mathbf{w} \rVert$, though examples may now lie nearer. Raise $C$, and watch the band. The two results above the table are those of $C = 1$.

# %% [markdown] lang="ja"
# 25 点すべてに正解しました。帯の内側に訓練データはありませんが、新しいデータは入ってくるかもしれません。マージンは、それに備えて空けておく余裕です。
#
# ### 重なり合う 2 つの集団
#
# 中心が $\pm 1$ のデータは、直線では完全に分けられないので、ソフトマージンを使います。帯の内側にもデータが入りますが、この場合も $1 / \lVert \mathbf{w} \rVert$ をマージンと呼びます。$C$ を大きくすると帯がどう変わるかを、表とスライダーで確かめてください。表の上に表示される 2 つの値は、$C = 1$ のときの結果です。

# %%
soft_models = {}
for C in [0.01, 0.1, 1, 10]:
    soft_models[C] = SVC(kernel="linear", C=C, tol=1e-6).fit(X_mixed, y_mixed)

# %% tags=["fold"]
# Table: the effect of C
rows = {}
for C, model in soft_models.items():
    rows[C] = {
        "margin": 1 / np.linalg.norm(model.coef_),
        "total slack": hinge(y_mixed, model.decision_function(X_mixed)).sum(),
        "support vectors": len(model.support_),
        "training accuracy": model.score(X_mixed, y_mixed),
    }
by_C = pd.DataFrame.from_dict(rows, orient="index").rename_axis("C")
assert np.all(np.diff(by_C.iloc[:, :3], axis=0) < 0)
assert np.ptp(by_C["training accuracy"].to_numpy()) < 0.035
practice.record(
    task_overlap_margin=rows[1]["margin"],
    task_overlap_support_vectors=rows[1]["support vectors"],
)
by_C.round(2)
#: Table: the effect of C => 表: C の効果
#: margin => マージン
#: total slack => スラック変数の合計
#: support vectors => サポートベクトルの数
#: training accuracy => 訓練データの正解率


# %% tags=["fold"] alt_en="Two overlapping clouds with a soft margin. Every point inside the band or on the wrong side is ringed as a support vector." alt_ja="重なり合う 2 つの集団とソフトマージン。帯の内側や反対側にある点は、すべてサポートベクトルとして丸で囲まれている。"
# Figure: the soft margin for each C
def draw_soft_margin(C: float = 0.1) -> None:
    model = SVC(kernel="linear", C=C, tol=1e-6).fit(X_mixed, y_mixed)
    count = len(model.support_)
    title = f"With C = {C:g}, {count} of 100 points are support vectors"
    ax = helpers.figure(title, "x1", "x2", height=4.6)
    ax.set(xlim=(-6, 6), ylim=(-4.2, 4.2))
    draw_svm(ax, model.decision_function, X_mixed, y_mixed, model.support_)
    helpers.show()


helpers.sliders(
    draw_soft_margin,
    {"C": "cost of slack C"},
    C=[0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100],
)
#: Figure: the soft margin for each C => 図: C とソフトマージン
#: With C = {C:g}, {count} of 100 points are support vectors => C = {C:g} のとき、サポートベクトルは 100 点中 {count} 点
#: cost of slack C => ペナルティ C

# %% [markdown] lang="en"
# A larger $C$ gives up margin to buy less slack, and leaves fewer support vectors. The accuracy hardly changes, because any line through the middle suits these clouds.
#
# ### Two rings
#
# Now our solver with the RBF kernel. To score the test points, we need their kernel values with the training points.

# %% [markdown] lang="ja"
# $C$ を大きくすると、マージンが狭くなる代わりにスラック変数の合計が減り、サポートベクトルも少なくなります。正解率がほとんど変わらないのは、このデータなら、真ん中を通る直線であればどれでも大差がないからです。
#
# ### 二重の輪
#
# 次は、自作の `smo` に RBF カーネルを組み合わせます。学習には訓練データどうしのカーネルの値を、予測には訓練データとテストデータの間のカーネルの値を使います。

# %%
R_fit, R_held, ring_fit, ring_held = train_test_split(
    X_rings, y_rings, random_state=0
)
alpha, b = smo(rbf(R_fit, R_fit, gamma=1), ring_fit, C=10)
scores = (alpha * ring_fit) @ rbf(R_fit, R_held, gamma=1) + b

# %%
library = SVC(kernel="rbf", C=10, gamma=1, tol=1e-8).fit(R_fit, ring_fit)
assert_allclose(scores, library.decision_function(R_held), atol=1e-4)

# %% [markdown] lang="en"
# We match scikit-learn again. Here is that model. $C$ limits how hard each point pushes, and $\gamma$ how far its push reaches. Lower $C$, and watch the band fill with support vectors.

# %% [markdown] lang="ja"
# 今度も scikit-learn と一致しました。次の図が、このモデルです。$C$ は各点が境界を押す力の上限を、$\gamma$ はその力が届く範囲を決めます。$C$ を下げて、帯がサポートベクトルで埋まっていく様子を見てください。


# %% tags=["fold"] alt_en="A smooth, nearly circular boundary between the two rings, held by a few support vectors." alt_ja="2 つの輪の間を通る、円に近い滑らかな境界。少数のサポートベクトルに支えられている。"
# Figure: the rings for each C and γ
def plot_rings(ax: Axes, model: SVC, support: Array | None = None) -> None:
    train, test = model.score(R_fit, ring_fit), model.score(R_held, ring_held)
    ax.set_title(f"γ = {model.gamma:g}: training {train:.0%}, test {test:.0%}")
    ax.set(xlim=(-1.6, 1.6), ylim=(-1.35, 1.35))
    draw_svm(ax, model.decision_function, R_fit, ring_fit, support)


def draw_rings(C: float = 10.0, gamma: float = 1.0) -> None:
    model = SVC(C=C, gamma=gamma).fit(R_fit, ring_fit)
    title = f"The RBF kernel on the rings, and its accuracy (C = {C:g})"
    ax = helpers.figure(title, "x1", "x2", height=4.8)
    plot_rings(ax, model, model.support_)
    helpers.show()


helpers.sliders(
    draw_rings,
    {"C": "cost of slack C", "gamma": "kernel's γ"},
    C=[0.01, 0.1, 0.3, 1, 10, 100, 1000],
    gamma=[0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 500],
)
ring_accuracy = np.mean(np.sign(scores) == ring_held)
straight = SVC(kernel="linear").fit(R_fit, ring_fit).score(R_held, ring_held)
assert ring_accuracy == 1 and round(straight, 2) == 0.55
practice.record(
    task_rings_accuracy=ring_accuracy, task_rings_linear_accuracy=straight
)
#: Figure: the rings for each C and γ => 図: 二重の輪と C、γ
#: γ = {model.gamma:g}: training {train:.0%}, test {test:.0%} => γ = {model.gamma:g}: 訓練 {train:.0%}、テスト {test:.0%}
#: The RBF kernel on the rings, and its accuracy (C = {C:g}) => RBF カーネルの決定境界と正解率（C = {C:g}）
#: cost of slack C => ペナルティ C
#: kernel's γ => カーネルの γ

# %% [markdown] lang="en"
# Every test point is right, where a line scores 0.55. Next are the two ends of the $\gamma$ slider. Compare the orange regions, and the accuracies above them.

# %% [markdown] lang="ja"
# 直線では正解率が 0.55 しかないのに対し、RBF カーネルはテストデータをすべて正しく分類しました。次は、$\gamma$ をスライダーの両端にした場合です。オレンジの領域の形と、図の上の正解率を見比べてください。

# %% tags=["fold"] alt_en="With a tiny gamma the boundary misses the rings' shape. With a huge one it clings to the inner points." alt_ja="gamma がごく小さいと、境界は輪の形をとらえられない。非常に大きいと、内側の点に張り付く。"
# Figure: two extremes of γ
broad = SVC(C=10, gamma=0.01).fit(R_fit, ring_fit)
narrow = SVC(C=10, gamma=500).fit(R_fit, ring_fit)
title = "Too long a reach underfits, and too short a reach overfits (C = 10)"
left, right = helpers.panels(title, ["", ""], "x1", "x2", height=4.4)
plot_rings(left, broad)
plot_rings(right, narrow)
helpers.show()
assert broad.score(R_fit, ring_fit) < 0.6 and len(narrow.support_) > 110
assert narrow.score(R_fit, ring_fit) == 1 > narrow.score(R_held, ring_held)
assert (
    SVC(C=1000, gamma=0.01).fit(R_fit, ring_fit).score(R_held, ring_held) == 1
)
#: Figure: two extremes of γ => 図: γ が極端な場合
#: Too long a reach underfits, and too short a reach overfits (C = 10) => 届く範囲が広すぎると未学習、狭すぎると過学習になる（C = 10）

# %% [markdown] lang="en"
# On the right, each hill covers little more than its own point, so nearly every point must be a support vector (they are not circled here). The model has memorized the training data: it [overfits](00_modeling_process.ipynb#generalization). On the left, the hills are so broad that their sum can hardly bend, and it underfits. A large $C$ would rescue it, by letting the hills grow tall. So we tune $C$ and $\gamma$ together.
#
# ### A search on real data
#
# The breast cancer data has 30 measurements of 569 tumors. We standardize in a pipeline, and run a [grid search](00_modeling_process.ipynb#grid-search) in steps of ten. Look for where the dark cells lie.

# %% [markdown] lang="ja"
# 右の図では、それぞれの山が自分の点のすぐそばしか覆わないので、ほぼすべての点がサポートベクトルになります（この図では丸印を省いています）。訓練データを丸暗記した[過学習](00_modeling_process.ipynb#generalization)の状態です。左の図は未学習で、山の裾が広すぎて、輪の形を表せません。ただし、$C$ を大きくして山を高くすれば挽回できます。このように影響し合うので、$C$ と $\gamma$ は組にして選びます。
#
# ### 実データでの探索
#
# 乳がんのデータは、569 個の腫瘍について 30 項目の測定値を記録したもので、目的変数は悪性（malignant）かどうかです。パイプラインの中で標準化し、10 倍刻みの候補を[グリッドサーチ](00_modeling_process.ipynb#grid-search)で比べます。図では、色の濃いマスがどこに並ぶかを見てください。

# %%
cancer = helpers.load_dataset("cancer")
X_cancer, y_cancer = cancer.drop(columns="malignant"), cancer["malignant"]
X_fit, X_held, y_fit, y_held = train_test_split(
    X_cancer, y_cancer, stratify=y_cancer, random_state=0
)

# %%
scaled_svm = make_pipeline(StandardScaler(), SVC())
grid = {"svc__C": [0.01, 0.1, 1, 10, 100], "svc__gamma": [0.001, 0.01, 0.1, 1]}
cancer_search = GridSearchCV(scaled_svm, grid, cv=3).fit(X_fit, y_fit)
cancer_search.best_params_


# %% tags=["definition", "fold"]
# A function that lays out the scores of a search by C and gamma
def score_table(search: GridSearchCV) -> pd.DataFrame:
    table = pd.DataFrame(search.cv_results_).pivot(
        index="param_svc__C",
        columns="param_svc__gamma",
        values="mean_test_score",
    )
    return table.rename(index="{:g}".format, columns="{:.3g}".format)


#: A function that lays out the scores of a search by C and gamma => 探索のスコアを、C と gamma の表にする関数

# %% tags=["fold"] alt_en="A heat map of cross-validated accuracy over C and gamma. It is high for larger C with small gamma, and drops to 0.627 for the smallest C and for the largest gamma." alt_ja="C と gamma に対する交差検証の正解率のヒートマップ。C が大きく gamma が小さい領域で高く、C が最小の行と gamma が最大の列では 0.627 まで落ちる。"
# Figure and results of the search
cancer_scores = score_table(cancer_search)
title = "Cross-validated accuracy: a smaller gamma needs a larger C"
helpers.figure(title, "gamma", "C")
helpers.plot_matrix(cancer_scores, digits=3)
helpers.show()

best = cancer_search.best_estimator_[-1]
assert cancer_search.score(X_held, y_held) > 0.95
assert_allclose(cancer_scores.min(axis=None), np.mean(y_fit == 0))
assert round(np.mean(y_fit == 0), 3) == 0.627
diagonals = cancer_scores.to_numpy()
assert_allclose(diagonals[2:, 0], diagonals[1:-1, 1], atol=0.005)
practice.record(
    task_cancer_C=best.C,
    task_cancer_gamma=best.gamma,
    task_cancer_support_vectors=len(best.support_),
    task_cancer_cv_accuracy=cancer_search.best_score_,
    task_cancer_test_accuracy=cancer_search.score(X_held, y_held),
    task_cancer_test_recall=recall_score(y_held, cancer_search.predict(X_held)),
)
#: Figure and results of the search => 探索の図と結果
#: Cross-validated accuracy: a smaller gamma needs a larger C => 交差検証の正解率: gamma が小さいほど、大きな C が必要
#: gamma

# %% [markdown] lang="en"
# In the two left columns, a tenth of the `gamma` with ten times the `C` scores much the same. So the region matters more than the winning cell. The chosen model is right on over 95% of the test rows; for a diagnosis, look at its [recall](03_logistic_regression.ipynb#metrics) too: it finds about 94% of the malignant tumors. A poor choice, though, is useless: 0.627 is what you get by calling every tumor benign.

# %% [markdown] lang="ja"
# 左の 2 列を斜めにたどると、`gamma` を 10 分の 1 にしても、`C` を 10 倍にすればほぼ同じスコアになっています。どのマスが 1 位かよりも、どの領域がよいかが大切です。選ばれたモデルの正解率は、テストデータで 95% を超えました。診断に使うなら、[再現率](03_logistic_regression.ipynb#metrics)（recall）も確認しましょう。悪性の腫瘍のうち、見つけられたのは約 94% です。一方、選び方を誤ると、まったく使い物になりません。図の 0.627 は、すべての腫瘍を良性と答えたときの正解率です。

# %% [markdown] lang="en" tags=["deeper"]
# ### Where to look for gamma
#
# Why does `gamma=1` suit the rings, and fail on the tumors? A standardized feature has variance 1. The [variances of independent values add](A4_probability.ipynb#covariance), in a difference as in a sum, so the squared difference between two rows averages 2. With $d$ features, the squared distance averages $2 d$, which here is 60. At that distance the kernel is $e^{-60}$: no tumor resembles any other.

# %% [markdown] lang="ja"
# ### gamma はどのあたりを探せばよいか
#
# `gamma=1` は、二重の輪には合うのに、腫瘍のデータではなぜ失敗するのでしょうか。標準化した説明変数は、分散が 1 です。独立な 2 つの値は、足しても引いても[分散は和になる](A4_probability.ipynb#covariance)ので、2 つのデータの差の二乗は、平均すると 2 です。説明変数が $d$ 個あれば、距離の二乗は平均 $2 d$ になり、このデータでは 60 です。その距離でのカーネルの値は $e^{-60}$ ですから、どの腫瘍も互いにまったく似ていないことになります。

# %%
Z = StandardScaler().fit_transform(X_fit)
means = []
for row in Z:
    means.append(np.sum((row - Z) ** 2, axis=1).mean())
assert_allclose(np.mean(means), 60)

# %% [markdown] lang="en"
# That is why the default, `gamma="scale"`, comes to $1 / d$ on standardized data. It brings the kernel at that distance to $e^{-2}$, however many features there are. Center your grid there.

# %% [markdown] lang="ja"
# デフォルトの `gamma="scale"` が、標準化したデータで $1 / d$ になるのはこのためです。これなら、説明変数がいくつあっても、平均的な距離でのカーネルの値は $e^{-2}$ になります。候補は、この値を中心に並べましょう。

# %% [markdown] lang="en" part="lesson" section="beyond"
# ## Regression, more classes, more rows
#
# **Support vector regression** (サポートベクター回帰, SVR) turns the idea inside out. It asks the examples to stay *inside* a tube of half-width $\varepsilon$ around $f$, and charges only for what sticks out: $\max(0, \lvert y_i - f(\mathbf{x}_i) \rvert - \varepsilon)$ replaces the hinge. We fit a noisy wave. Which points will be support vectors?

# %% [markdown] lang="ja"
# ## 回帰、多クラス分類、大規模データ
#
# 発想を逆にすると、数値の予測にも使えます。**サポートベクター回帰**（support vector regression, SVR）では、$f$ の上下に幅 $\varepsilon$（イプシロン）ずつのチューブを考え、その内側にデータを収めようとします。損失は、ヒンジ損失の代わりに、チューブからはみ出した分 $\max(0, \lvert y_i - f(\mathbf{x}_i) \rvert - \varepsilon)$ です。ノイズのある波に当てはめてみます。どの点がサポートベクトルになるか、予想してから図を見てください。

# %%
x_wave = np.linspace(0, 6, 60)
y_wave = np.sin(x_wave) + np.random.default_rng(0).normal(scale=0.25, size=60)
svr = SVR(kernel="rbf", C=3, gamma=0.5, epsilon=0.3, tol=1e-8)
wave = svr.fit(x_wave[:, np.newaxis], y_wave).predict(x_wave[:, np.newaxis])

# %% tags=["fold"] alt_en="Noisy points along a sine wave, with a fitted curve and a tube around it. Only the points on or outside the tube are ringed." alt_ja="正弦波に沿ったノイズ付きの点と、当てはめた曲線およびそのまわりのチューブ。丸で囲まれているのは、チューブの縁か外側にある点だけ。"
# Figure: SVR with the RBF kernel on a noisy wave
touching = np.flatnonzero(np.abs(y_wave - wave) > 0.3 - 1e-5)
assert_array_equal(svr.support_, touching)

title = "Points inside the tube do not affect the fit"
ax = helpers.figure(title, "x", "y", height=3.6)
curve = {"SVR": lambda x: svr.predict(x[:, np.newaxis])}
helpers.plot_fit(x_wave, y_wave, curve)
label = "tube, ε = 0.3"
ax.fill_between(x_wave, wave - 0.3, wave + 0.3, alpha=0.15, label=label)
ring_points(ax, x_wave[touching], y_wave[touching])
helpers.show()
#: Figure: SVR with the RBF kernel on a noisy wave => 図: ノイズのある波に、RBF カーネルの SVR を当てはめる
#: Points inside the tube do not affect the fit => チューブの内側の点は、曲線に影響しない
#: tube, ε = 0.3 => チューブ（ε = 0.3）

# %% [markdown] lang="en"
# Only those on or outside the tube, since the others touch no wall.
#
# For more than two classes, `SVC` trains one SVM for each pair of classes and lets them vote: **one-versus-one** (一対一法). `LinearSVC` trains each class against all the others, and takes the highest score: **one-versus-rest** (一対他法).

# %% [markdown] lang="ja"
# サポートベクトルになるのは、チューブの縁か外側にある点だけです。内側の点は、上下どちらの壁にも触れていないからです。
#
# クラスが 3 つ以上あるときは、2 クラスの SVM を組み合わせます。`SVC` は、クラスのペアごとに学習して多数決をとります。これが**一対一法**（one-versus-one）です。線形カーネル専用の `LinearSVC` は、クラスごとに、そのクラスと残り全部を分ける SVM を学習し、スコアが最大のクラスを選びます。こちらは**一対他法**（one-versus-rest）です。

# %% [markdown] lang="en" tags=["deeper"]
# ### Why large tables are slow
#
# The kernel trick has a price. Each step of SMO needs two rows of $K$, with $n$ entries each, and every support vector must be moved at least once. If the support vectors are a fixed share of the rows, the work grows at least like $n^2$. And where classes overlap they are a fixed share, because every misclassified example is one. Watch their number as the moons, made by `make_moons`, get more points.

# %% [markdown] lang="ja"
# ### 大規模データで遅くなる理由
#
# カーネルトリックには代償があります。SMO は更新のたびに $K$ の 2 行（各 $n$ 個の値）を使い、どのサポートベクトルも最低 1 回は更新されます。サポートベクトルがデータの一定の割合を占めるなら、計算量は少なくとも $n^2$ に比例します。そして、クラスが重なっていれば実際にそうなります。誤分類されたデータは、必ずサポートベクトルになるからです。`make_moons` で作る三日月のデータを増やしながら、その個数を見てみましょう。

# %%
X_many, y_many = make_moons(4000, noise=0.35, random_state=0)
for n in [250, 500, 1000, 2000]:
    exact = SVC(gamma=1).fit(X_many[:n], y_many[:n])
    print(f"{n} rows: {len(exact.support_)} support vectors")
#: {n} rows: {len(exact.support_)} support vectors => {n} 行: サポートベクトルは {len(exact.support_)} 個

# %% [markdown] lang="en"
# Twice the rows bring nearly twice the support vectors, so about four times the training work, and twice the work for each prediction. At 100,000 rows the whole of $K$ would fill 80 GB.
#
# One way out is to train on a sample of the rows. Another is the **Nyström approximation** (ナイストレム近似): choose $m$ rows as landmarks, build $m$ explicit features from each row's kernel values with them, and give those to a linear SVM. That takes $n m$ kernel values. `Pipeline` is `make_pipeline` with names of our own for the steps.

# %% [markdown] lang="ja"
# データが 2 倍になるとサポートベクトルも 2 倍近くになるので、学習の計算量は約 4 倍、予測 1 件あたりの計算量は約 2 倍になります。10 万行なら、$K$ 全体で 80 GB です。
#
# 対策の 1 つは、データの一部を抽出して学習することです。もう 1 つは**ナイストレム近似**（Nyström approximation）です。代表点（landmark）として $m$ 行を選び、各行と代表点とのカーネルの値から $m$ 個の特徴量を明示的に作って、線形 SVM に渡します。必要なカーネルの値は $n m$ 個で済みます。コードの `Pipeline` は、`make_pipeline` と同じものを、各ステップに自分で名前を付けて作る書き方です。

# %%
landmarks = Nystroem(gamma=1, n_components=20, random_state=0)
approximate = Pipeline([("map", landmarks), ("model", LinearSVC())])
approximate.fit(X_many[:2000], y_many[:2000])
for name, model in [("exact", exact), ("20 landmarks", approximate)]:
    print(f"{name}: {model.score(X_many[2000:], y_many[2000:]):.4f}")
#: exact => 近似なし
#: 20 landmarks => 代表点 20 個

# %% [markdown] lang="en"
# On the 2,000 unseen rows, 20 landmarks come within a percentage point of the exact model's accuracy. Data with more features needs more of them. (`LinearSVC` squares the hinge loss by default, so the two are close relatives and not twins.)

# %% [markdown] lang="ja"
# 学習に使っていない 2000 行での正解率は、代表点を 20 個使うだけで、近似なしのモデルとの差が 1 ポイント未満になりました。説明変数の多いデータでは、代表点もさらに多く必要です。なお、`LinearSVC` はデフォルトでヒンジ損失の二乗を使うので、`SVC` とまったく同じ問題を解いているわけではありません。

# %% [markdown] lang="en" section="mistakes"
# ## Common mistakes
#
# ### Putting 0/1 labels into the formulas
#
# With $y_i = 0$, the product $y_i f(\mathbf{x}_i)$ is 0 whatever the model says.

# %% [markdown] lang="ja"
# ## よくある間違い
#
# ### 0/1 のラベルをそのまま式に入れる
#
# $y_i = 0$ だと、モデルが何を答えても、積 $y_i f(\mathbf{x}_i)$ は 0 になります。

# %%
hinge(y=np.array([0, 0]), scores=np.array([-5, 5]))

# %% [markdown] lang="en"
# A right and a wrong score cost the same, so that class has no voice. `SVC` recodes labels for you; in your own code, write `2 * y - 1`.
#
# ### Thinking that a smaller C is safer, or skipping standardization
#
# Here are both mistakes on the tumors.

# %% [markdown] lang="ja"
# 正しいスコアでも間違ったスコアでも損失が同じなので、このクラスは学習にまったく反映されません。`SVC` はラベルを内部で変換してくれますが、自作のコードでは最初に `2 * y - 1` としましょう。
#
# ### C は小さいほど安全だと思い込む・標準化を忘れる
#
# 乳がんのデータで、この 2 つの間違いをしてみます。

# %%
timid = make_pipeline(StandardScaler(), SVC(C=0.01)).fit(X_fit, y_fit)
unscaled = SVC(C=10, gamma=0.01).fit(X_fit, y_fit)
print(f"tiny C: {timid.score(X_held, y_held):.2f}")
print(f"not standardized: {unscaled.score(X_held, y_held):.2f}")
#: tiny C: {timid.score(X_held, y_held):.2f} => C が小さすぎる: {timid.score(X_held, y_held):.2f}
#: not standardized: {unscaled.score(X_held, y_held):.2f} => 標準化していない: {unscaled.score(X_held, y_held):.2f}

# %% tags=["fold"]
# Checks of the text
assert round(timid.score(X_held, y_held), 2) == 0.63
assert not timid.predict(X_held).any()
assert unscaled.score(X_held, y_held) <= timid.score(X_held, y_held)
assert cancer_scores.loc["10", "0.01"] > 0.95
raw = SVC().fit(X_fit, y_fit).score(X_held, y_held)
assert 0.85 < raw < scaled_svm.fit(X_fit, y_fit).score(X_held, y_held)
largest = X_cancer.var().nlargest(2)
assert largest.sum() > 0.99 * X_cancer.var().sum()
assert largest.index.str.contains("area").all()
assert round(np.tanh(2) + np.tanh(5) - 2 * np.tanh(3), 3) == -0.026
#: Checks of the text => 本文の検算

# %% [markdown] lang="en"
# At $C = 0.01$ the accuracy is 0.63, and not one malignant tumor is found. The second model has settings that did well in our search, and is no better. Without [standardization](00_modeling_process.ipynb#standardization) the distances are huge, and two columns of areas make up over 99% of their squares. The default `gamma` adapts to the size of the numbers, which hides much of the damage, but not all.
#
# ### Leaving the norm unsquared
#
# The gradient of $\frac{1}{2} \lVert \mathbf{w} \rVert$ is not $\mathbf{w}$, so the dual no longer follows, and with slack the solution changes too. The RBF kernel's distance is also squared.
#
# ### Assuming that every "kernel" is a kernel
#
# A Gram matrix of true dot products never gives a negative squared length: it is **positive semi-definite** (半正定値). The sigmoid kernel can fail this test. With $c = 1$, the points $x = 1$ and $z = 2$ have $k(x, x) = \tanh 2$, $k(z, z) = \tanh 5$ and $k(x, z) = \tanh 3$. By the formula of {ref:smo}, their "squared distance" is $q = \tanh 2 + \tanh 5 - 2 \tanh 3 \approx -0.026$. `SVC` gives no warning.

# %% [markdown] lang="ja"
# $C = 0.01$ では正解率が 0.63 になり、悪性の腫瘍を 1 つも見つけられません。2 つ目のモデルは、探索で成績のよかった設定なのに、やはり使い物になりません。[標準化](00_modeling_process.ipynb#standardization)をしないと距離が非常に大きくなるうえ、距離の二乗の 99% 以上を、値の大きい面積の 2 列が占めてしまうのです。`gamma` がデフォルトなら値の大きさに合わせて調整されるので目立ちませんが、それでも正解率は下がります。
#
# ### ノルムの二乗を忘れる
#
# 二乗を落とした $\frac{1}{2} \lVert \mathbf{w} \rVert$ の勾配は $\mathbf{w}$ ではないので、双対問題を導けません。ソフトマージンでは、解そのものも変わります。RBF カーネルの距離にも二乗が付くので、注意してください。
#
# ### カーネルと名が付けば内積だと思い込む
#
# グラム行列が本当に内積を並べたものなら、そこから計算した長さの二乗は、決して負になりません。この性質を**半正定値**（はんせいていち、positive semi-definite）といいます。シグモイドカーネルは、これを満たさないことがあります。$c = 1$ とすると、2 点 $x = 1$、$z = 2$ では $k(x, x) = \tanh 2$、$k(z, z) = \tanh 5$、$k(x, z) = \tanh 3$ です。{ref:smo} の式で距離の二乗を求めると、$q = \tanh 2 + \tanh 5 - 2 \tanh 3 \approx -0.026$ と負になります。それでも `SVC` は、何の警告も出しません。

# %% [markdown] lang="en" tags=["deeper"]
# ### Which functions are kernels
#
# If $K$ really holds dot products, then for any numbers $v_i$,
#
# $$
# \sum_i \sum_j v_i v_j K_{ij} = \left\lVert \sum_i v_i \boldsymbol{\phi}(\mathbf{x}_i) \right\rVert^2 \ge 0
# $$
#
# This is the exact meaning of positive semi-definite; $v = (1, -1)$ on two points gives their squared distance $q$. The converse holds too: a symmetric function whose Gram matrices all have this property is a kernel, which is known as Mercer's condition. Where it fails, no feature map stands behind the function. The dual is then not an arch in every direction, and a solver may stop on a lower summit.

# %% [markdown] lang="ja"
# ### どんな関数がカーネルになるか
#
# $K$ が本当に内積を並べたものなら、任意の実数 $v_i$ について次の式が成り立ちます。
#
# $$
# \sum_i \sum_j v_i v_j K_{ij} = \left\lVert \sum_i v_i \boldsymbol{\phi}(\mathbf{x}_i) \right\rVert^2 \ge 0
# $$
#
# これが半正定値の正確な意味です。2 点について $v = (1, -1)$ とすると、距離の二乗 $q$ になります。逆に、グラム行列が常に半正定値になる対称な関数は、カーネルです（マーサーの条件）。この条件を満たさない関数には、対応する特徴写像がありません。その場合、$D$ はどの方向にも山形であるとは限らず、低い山頂（局所解）で計算が止まることがあります。

# %% [markdown] lang="en" tags=["deeper"]
# ### What the missing square does
#
# Take the two examples $x = -1$ and $x = +1$, one in each class, with $b = 0$ and $C = 0.2$. Each has the slack $\max(0, 1 - w)$. We minimize both objectives by trying many values of $w$.

# %% [markdown] lang="ja"
# ### 二乗を忘れると解はどう変わるか
#
# $x = -1$ がクラス $-1$、$x = +1$ がクラス $+1$ という 2 件のデータで、$b = 0$、$C = 0.2$ とします。スラック変数は、どちらも $\max(0, 1 - w)$ です。二乗がある場合とない場合の解を、$w$ の総当たりで求めてみます。

# %%
slopes = np.linspace(0, 2, 201)
slack_cost = 0.2 * 2 * np.maximum(0, 1 - slopes)
w_right = slopes[np.argmin(slopes**2 / 2 + slack_cost)]
w_wrong = slopes[np.argmin(slopes / 2 + slack_cost)]
print(f"squared: w = {w_right:.1f}, unsquared: w = {w_wrong:.1f}")
#: squared: w = {w_right:.1f}, unsquared: w = {w_wrong:.1f} => 二乗あり: w = {w_right:.1f}、二乗なし: w = {w_wrong:.1f}

# %% [markdown] lang="en"
# With the square we get $2C = 0.4$, as `SVC` does. Without it the best weight is 0, and the model ignores its input.

# %% [markdown] lang="ja"
# 二乗があれば、`SVC` と同じ $2C = 0.4$ になります。二乗がないと最適な重みは 0 で、モデルは入力を無視してしまいます。

# %% [markdown] lang="en" section="recap"
# ## When to use it
#
# An RBF SVM is a strong choice for numeric features and a curved boundary. Its training time grows at least with the square of the rows, so beyond some tens of thousands, use `LinearSVC`. That also suits very many features, such as word counts. Always standardize, and tune $C$ and $\gamma$ together in steps of ten.
#
# Prefer [logistic regression](03_logistic_regression.ipynb) when you need probabilities, since $f(\mathbf{x})$ is only a score, or when you must explain the weights, since a kernel model has none to read.
#
# | What | Formula |
# |---|---|
# | Distance to the boundary | $\lvert \mathbf{w}^\top \mathbf{x} + b \rvert / \lVert \mathbf{w} \rVert$ |
# | Margin | $1 / \lVert \mathbf{w} \rVert$; the band is twice as wide |
# | Hard margin | minimize $\frac{1}{2} \lVert \mathbf{w} \rVert^2$ with $y_i f(\mathbf{x}_i) \ge 1$ |
# | Soft margin | minimize $\frac{1}{2} \lVert \mathbf{w} \rVert^2 + C \sum_i \max(0, 1 - y_i f(\mathbf{x}_i))$ |
# | Dual | maximize $\sum_i \alpha_i - \frac{1}{2} \sum_i \sum_j \alpha_i \alpha_j y_i y_j K_{ij}$ |
# | Its constraints | $0 \le \alpha_i \le C$ and $\sum_i \alpha_i y_i = 0$ |
# | Weights (linear kernel) | $\mathbf{w} = \sum_i \alpha_i y_i \mathbf{x}_i$ |
# | Decision function | $f(\mathbf{x}) = \sum_i \alpha_i y_i k(\mathbf{x}_i, \mathbf{x}) + b$ |
# | RBF kernel | $k(\mathbf{x}, \mathbf{z}) = \exp(-\gamma \lVert \mathbf{x} - \mathbf{z} \rVert^2)$ |

# %% [markdown] lang="ja"
# ## 使いどころとまとめ
#
# 説明変数が数値で、決定境界が曲がっていそうなら、RBF カーネルの SVM は有力な候補です。ただし、学習時間は少なくとも行数の二乗に比例して増えるので、数万行を超えたら `LinearSVC` を使いましょう。線形の SVM は、単語の出現回数のように、説明変数が非常に多いデータにも向いています。どの場合も必ず標準化し、$C$ と $\gamma$ は 10 倍刻みの候補から組にして選びます。
#
# $f(\mathbf{x})$ は単なるスコアであり、確率ではありません。また、カーネルを使ったモデルには、解釈できる重みがありません。確率が必要なときや、重みの意味を説明しなければならないときは、[ロジスティック回帰](03_logistic_regression.ipynb)のほうが適しています。
#
# | 項目 | 式 |
# |---|---|
# | 境界までの距離 | $\lvert \mathbf{w}^\top \mathbf{x} + b \rvert / \lVert \mathbf{w} \rVert$ |
# | マージン | $1 / \lVert \mathbf{w} \rVert$（帯の幅はその 2 倍） |
# | ハードマージン | $y_i f(\mathbf{x}_i) \ge 1$ のもとで $\frac{1}{2} \lVert \mathbf{w} \rVert^2$ を最小化 |
# | ソフトマージン | $\frac{1}{2} \lVert \mathbf{w} \rVert^2 + C \sum_i \max(0, 1 - y_i f(\mathbf{x}_i))$ を最小化 |
# | 双対問題 | $\sum_i \alpha_i - \frac{1}{2} \sum_i \sum_j \alpha_i \alpha_j y_i y_j K_{ij}$ を最大化 |
# | その制約 | $0 \le \alpha_i \le C$、$\sum_i \alpha_i y_i = 0$ |
# | 重み（線形カーネル） | $\mathbf{w} = \sum_i \alpha_i y_i \mathbf{x}_i$ |
# | 決定関数 | $f(\mathbf{x}) = \sum_i \alpha_i y_i k(\mathbf{x}_i, \mathbf{x}) + b$ |
# | RBF カーネル | $k(\mathbf{x}, \mathbf{z}) = \exp(-\gamma \lVert \mathbf{x} - \mathbf{z} \rVert^2)$ |

# %% [markdown] lang="en" section="takeaway"
# ## Take it with you
#
# This script needs nothing of the course. It suits a table of numbers with no gaps. It prints the chosen settings and the test accuracy, and draws the [confusion matrix](03_logistic_regression.ipynb#metrics).

# %% [markdown] lang="ja"
# ## 持ち帰り用のコード
#
# 次のコードは、この教材がなくても動きます。コピーして、ファイル名と列名を自分のものに書き換えてください。説明変数がすべて数値で、空欄のない表に使えます。出力は、選ばれた設定、テストデータでの正解率、[混同行列](03_logistic_regression.ipynb#metrics)の順です。図の縦軸（True label）は実際のクラス、横軸（Predicted label）は予測したクラスです。

# %% tags=["takeaway"] alt_en="The confusion matrix of a tuned SVM on three cultivars of wine, with the test rows on the diagonal." alt_ja="3 品種のワインを、調整した SVM で分類した混同行列。テストデータは対角線上に集まっている。"
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.datasets import load_wine
from sklearn.metrics import ConfusionMatrixDisplay
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

df = load_wine(as_frame=True).frame
# df = pd.read_csv("your_file.csv")
X, y = df.drop(columns="target"), df["target"]
X_train, X_test, y_train, y_test = train_test_split(
    X, y, stratify=y, random_state=0
)

grid = {"svc__C": [0.1, 1, 10], "svc__gamma": [0.01, 0.1, 1]}
search = GridSearchCV(make_pipeline(StandardScaler(), SVC()), grid)
search.fit(X_train, y_train)
print(search.best_params_, round(search.score(X_test, y_test), 3))
ConfusionMatrixDisplay.from_estimator(search, X_test, y_test)
plt.show()
#: df = pd.read_csv("your_file.csv") => df = pd.read_csv("自分のファイル.csv")

# %% [markdown] lang="en" section="reading"
# ## Further reading
#
# - [ハードマージン SVM の解説](https://laid-back-scientist.com/svm-theory) (in Japanese) goes through the theory again.
# - [scikit-learn's guide to SVMs](https://scikit-learn.org/stable/modules/svm.html) has practical tips.
# - Its example [RBF SVM parameters](https://scikit-learn.org/stable/auto_examples/svm/plot_rbf_parameters.html) maps a larger grid.

# %% [markdown] lang="ja"
# ## 次に読むもの
#
# - [ハードマージンのサポートベクターマシン（SVM）の解説 理論編](https://laid-back-scientist.com/svm-theory): ハードマージンの理論を、別の説明で復習できます。
# - [scikit-learn のユーザーガイド](https://scikit-learn.org/stable/modules/svm.html)（英語）: 計算量や、実際に使うときのこつが載っています。
# - [RBF SVM parameters](https://scikit-learn.org/stable/auto_examples/svm/plot_rbf_parameters.html)（英語）: `C` と `gamma` の効果を、もっと広い範囲で調べた例です。

# %% [markdown] lang="en" part="experiment" section="experiment"
# ## Experiment
#
# Fit an SVM of your choice to two noisy half-moons. Change the values in the next cell and run the cells from there on, or run `mlcourse run 4 -p kernel poly -p C 10` in a terminal. The cell after it states the allowed range of each value.
#
# Guess before you run. Which settings make the training accuracy perfect, and what happens to the test accuracy there? There are two very different ways to make nearly every point a support vector; can you find both? Can a large `C` rescue a tiny `gamma`?

# %% [markdown] lang="ja"
# ## 実験
#
# ノイズの多い 2 つの三日月に、好きな設定の SVM を当てはめてみましょう。次のセルの値を書き換えてそこから先を実行するか、ターミナルで `mlcourse run 4 --lang ja -p kernel poly -p C 10` を実行します。指定できる値の範囲は、その次のセルに書いてあります。
#
# 実行する前に、結果を予想してみてください。訓練データをすべて正しく分類できるのはどんな設定で、そのときテストデータの正解率はどうなるでしょうか。ほぼすべての点がサポートベクトルになる設定は 2 通りあり、その性質はまったく異なります。両方見つけられますか。`gamma` がごく小さいとき、`C` を大きくすれば挽回できるでしょうか。

# %% tags=["parameters"]
kernel = "rbf"  # linear, poly, rbf or sigmoid
C = 1.0  # cost of a unit of slack; larger means less regularization
gamma = 1.0  # how fast the RBF kernel fades; the other kernels ignore it
#: linear, poly, rbf or sigmoid => カーネル（linear、poly、rbf、sigmoid のどれか）
#: cost of a unit of slack; larger means less regularization => スラック変数に掛けるペナルティ。大きいほど正則化が弱い
#: how fast the RBF kernel fades; the other kernels ignore it => 大きいほど RBF カーネルの届く範囲が狭い。ほかのカーネルでは使わない

# %% include="parameters"
from common.parameters import (
    categorical,
    data_path,
    exclude,
    features,
    group,
    missing,
    seed,
    target,
    test_size,
    time,
)

# %%
practice.validate(
    globals(),
    kernel=practice.Choice(["linear", "poly", "rbf", "sigmoid"]),
    C=practice.Real(0.001, 1000),
    gamma=practice.Real(0.001, 1000),
)

# %% [markdown] lang="en"
# The kernels are those of {ref:kernels}, with $c = 1$ and $p = 3$. The figure shows the training points, after standardization.

# %% [markdown] lang="ja"
# カーネルは {ref:kernels} の表のとおりで、$c = 1$、$p = 3$ とします。図には、標準化したあとの訓練データを示します。

# %%
X_noisy, moon = make_moons(240, noise=0.3, random_state=seed)
X_train, X_test, y_train, y_test = train_test_split(
    X_noisy, 2 * moon - 1, test_size=test_size, stratify=moon, random_state=seed
)
scaler = StandardScaler().fit(X_train)
X_train, X_test = scaler.transform(X_train), scaler.transform(X_test)

# %%
gamma_used = gamma if kernel == "rbf" else 1
chosen = SVC(kernel=kernel, C=C, gamma=gamma_used, coef0=1, tol=1e-6)
chosen = chosen.fit(X_train, y_train)

# %% tags=["fold"] alt_en="Two noisy half-moons with the boundary, the band and the support vectors of the chosen SVM." alt_ja="ノイズの多い 2 つの三日月と、指定した SVM の決定境界、帯、サポートベクトル。"
# Figure and results of the experiment
setting = f"C = {C:g}, γ = {gamma:g}" if kernel == "rbf" else f"C = {C:g}"
title = f"The {kernel} kernel with {setting}"
ax = helpers.figure(title, "x1", "x2", height=5)
draw_svm(ax, chosen.decision_function, X_train, y_train, chosen.support_)
helpers.show()
practice.record(
    train_accuracy=chosen.score(X_train, y_train),
    test_accuracy=chosen.score(X_test, y_test),
    support_vectors=len(chosen.support_),
    mean_slack=hinge(y_train, chosen.decision_function(X_train)).mean(),
)
#: Figure and results of the experiment => 実験の図と結果
#: The {kernel} kernel with {setting} => {kernel} カーネル（{setting}）の決定境界

# %% [markdown] lang="en" part="own_data" section="own-data"
# ## Your own data
#
# This section fits an RBF SVM to any table whose target is a class. Until you give it one, it tells three cultivars of wine apart by their chemistry. It searches for `C` and `gamma` itself, so the experiment's values of those and of `kernel` play no part.

# %% [markdown] lang="ja"
# ## 自分のデータで試す
#
# この節では、手持ちのデータに RBF カーネルの SVM を当てはめます。目的変数がクラスであれば、どんな表でもかまいません。ファイルを指定しない場合は、ワインの化学成分から 3 つの品種を見分けます。`C` と `gamma` はここで改めて探索するので、実験で指定したこれらの値や `kernel` は使いません。

# %% include="your_file"

# %%
own = practice.prepare(
    data_path, target, features, task="classification", example="wine",
    test_size=test_size, seed=seed, exclude=exclude, group=group, time=time,
    categorical=categorical, missing=missing, max_rows=8_000, tuning_rows=1_500,
)  # fmt: skip

# %% [markdown] lang="en"
# An SVM is slow on many rows, and a search trains many times. So on a large table the search uses a sample of `tuning_rows` rows, and the final model one of `max_rows`; the output says when that happens. A model that used every row might do better, so raise the limits if you can wait.
#
# Squared distances grow with the number of features $d$, so the grid for `gamma` is centered on $1 / d$. Of equally good settings the first wins, so the center comes first. `own.folds` are cross-validation folds that suit your table.
#
# When a class is rare, the cheapest solution may be to pay the slack of all its examples and learn nothing about it. `class_weight="balanced"` prevents that by giving a rarer class a larger `C`. We use it if one class has nearly all the rows, which is when `own.scoring` is something other than accuracy.

# %% [markdown] lang="ja"
# SVM は行数が多いと遅く、探索では学習を何度も繰り返します。そこで大きな表では、探索には `tuning_rows` 行、最終的なモデルには `max_rows` 行までを抽出して使います。抽出したときは、その旨が表示されます。すべての行を使えばもっとよいモデルになるかもしれないので、時間に余裕があれば上限を引き上げてください。
#
# 距離の二乗は説明変数の数 $d$ とともに大きくなるので、`gamma` の候補は $1 / d$ を中心にとります。同点なら先に書いた候補が選ばれるため、中心の値を最初に置きます。`own.folds` は、この表に合わせて作った交差検証の分割です。
#
# まれなクラスがあると、そのクラスのペナルティをすべて払ってでも、そのクラスを無視したほうが損失が小さくなることがあります。`class_weight="balanced"` とすると、件数の少ないクラスほど `C` が大きくなり、これを防げます。1 つのクラスが大半を占める表では `own.scoring` が正解率以外の指標になるので、そのときにこの指定を使います。

# %%
d = own.X_train.shape[1]
grid = {"svc__C": [3.0, 0.3, 30.0], "svc__gamma": [1 / d, 0.1 / d, 10 / d]}
weighting = None if own.scoring == "accuracy" else "balanced"
pipeline = make_pipeline(own.preprocessor(), SVC(class_weight=weighting))
# The AUC of three or more classes needs probabilities, which SVC does not give.
scoring = "balanced_accuracy" if own.scoring == "roc_auc_ovr" else own.scoring
search = GridSearchCV(pipeline, grid, cv=own.folds, scoring=scoring)
search = search.fit(own.X_train, own.y_train)
#: The AUC of three or more classes needs probabilities, which SVC does not give. => 3 クラス以上の AUC には確率が必要だが、SVC は確率を出さない

# %%
svm = search.best_estimator_[-1]  # the last step of the pipeline
own.conclude(
    search,
    rows_tested=len(own.y_test),
    best_C=svm.C,
    best_gamma=svm.gamma,
    support_vector_share=len(svm.support_) / len(own.y_train),
)
#: the last step of the pipeline => パイプラインの最後のステップ

# %% [markdown] lang="en"
# If the best cell on the left is at an edge of the grid and clearly ahead, extend the grid that way. If nearly every row is a support vector, then the classes overlap heavily, `C` is too small, or `gamma` is too large. On the right, check whether some class is never predicted.

# %% [markdown] lang="ja"
# 左の図で最良のマスが端にあり、しかもはっきり優れているなら、その方向に候補を広げてください。ほぼすべての行がサポートベクトルになっている（`support_vector_share` が 1 に近い）ときは、クラスの重なりが大きいか、`C` が小さすぎるか、`gamma` が大きすぎます。右の図では、一度も予測されていないクラスがないかを確認しましょう。

# %% tags=["fold"] alt_en="A heat map of cross-validated scores over C and gamma, and the confusion matrix of the test rows." alt_ja="C と gamma に対する交差検証のスコアのヒートマップと、テストデータの混同行列。"
# Figure: the search and the confusion matrix
title = "The search, and the chosen model's mistakes"
measures = {
    "accuracy": "cross-validated accuracy",
    "balanced_accuracy": "cross-validated balanced accuracy",
    "roc_auc": "cross-validated AUC",
    "f1_macro": "cross-validated macro F1",
}
subtitles = [measures[scoring], "test rows"]
left, right = helpers.panels(title, subtitles, "gamma", "C")
helpers.plot_matrix(score_table(search), digits=3, ax=left)
helpers.plot_confusion(own.y_test, own.y_predicted, ax=right)
helpers.show()
#: Figure: the search and the confusion matrix => 図: 探索の結果と混同行列
#: The search, and the chosen model's mistakes => 探索の結果と、選ばれたモデルの間違い
#: cross-validated accuracy => 交差検証の正解率
#: cross-validated balanced accuracy => 交差検証のバランス正解率
#: cross-validated AUC => 交差検証の AUC
#: cross-validated macro F1 => 交差検証の F 値（マクロ平均）
#: test rows => テストデータ
#: gamma

# %% [markdown] lang="en"
# Weighting the classes usually finds more of a rare one, and pays with false alarms. If your classes are lopsided, the next cell fits the model with and without the weights, and compares the two by their balanced accuracy, the mean of the classes' [recalls](03_logistic_regression.ipynb#metrics). `average="macro"` asks for that mean, in which every class counts the same, whatever its size. Otherwise it shows nothing.

# %% [markdown] lang="ja"
# クラスに重みをつけると、ふつうは、まれなクラスの見逃しが減る代わりに誤検出が増えます。次のセルは、クラスの件数に大きな偏りがあれば重みなしと重みありの両方で学習し、バランス正解率（クラスごとの[再現率](03_logistic_regression.ipynb#metrics)の平均）で 2 つのモデルを比べます。`average="macro"` は、件数によらず、どのクラスも同じ重みで平均する指定です（マクロ平均）。偏りがなければ、何も表示しません。


# %%
def mean_recall(class_weight: str | None) -> float:
    method = SVC(C=svm.C, gamma=svm.gamma, class_weight=class_weight)
    model = make_pipeline(own.preprocessor(), method)
    answers = model.fit(own.X_train, own.y_train).predict(own.X_test)
    classes = np.unique(own.y_test)
    return recall_score(own.y_test, answers, labels=classes, average="macro")


class_sizes = pd.Series(own.y_train).value_counts()
if class_sizes.max() > 4 * class_sizes.min():
    practice.record(
        plain_balanced_accuracy=mean_recall(None),
        weighted_balanced_accuracy=mean_recall("balanced"),
    )

# %% [markdown] lang="en" part="build" section="build"
# ## Build it yourself
#
# SMO moves two multipliers because of $\sum_i \alpha_i y_i = 0$, and that condition came from the intercept $b$. So give $X$ a column of ones, as in chapter 1, and let the intercept be an ordinary weight. Then the score is just $\mathbf{w}^\top \mathbf{x}$, the condition is gone, and you can improve *one* multiplier at a time. The intercept is now penalized like the other weights, so the solution differs a little from `SVC`'s. This is how `LinearSVC` solves the dual. You will build it, and tell three kinds of wine apart.

# %% [markdown] lang="ja"
# ## 自分で作る
#
# SMO が乗数を 2 つずつ動かすのは、$\sum_i \alpha_i y_i = 0$ という条件があるからで、この条件は切片 $b$ から出てきたものでした。そこで、第 1 章と同じように $X$ に 1 の列を加え、切片も普通の重みとして扱ってみます。するとスコアは $\mathbf{w}^\top \mathbf{x}$ だけになり、この条件が消えるので、乗数を 1 つずつ改善できます。切片にもほかの重みと同じ正則化がかかるため、解は `SVC` と少し違います。`LinearSVC` は、この方法で双対問題を解いています。これを自分で作り、3 品種のワインを分類しましょう。

# %% include="stages"

# %% [markdown] lang="en"
# ### Stage 1: improve one multiplier
#
# One example has the features `x`, the label `y` ($\pm 1$) and the multiplier `alpha`. Raising its multiplier by $t$ adds $t y \mathbf{x}$ to $\mathbf{w}$, and so adds $t \, \mathbf{x}^\top \mathbf{x}$ to its $y \, \mathbf{w}^\top \mathbf{x}$. To bring that to exactly 1, take
#
# $$
# t = \frac{1 - y \, \mathbf{w}^\top \mathbf{x}}{\mathbf{x}^\top \mathbf{x}}
# $$
#
# Return the new multiplier $\alpha + t$, but 0 if that is below 0, and `C` if it is above `C`. For `x = [1, 2]`, `y = 1`, `w = [0, 0]`, `alpha = 0` and `C = 1`, it is 0.2.

# %% [markdown] lang="ja"
# ### ステップ 1: 乗数を 1 つ改善する
#
# 説明変数が `x`、ラベルが `y`（$\pm 1$）、乗数が `alpha` のデータが 1 件あります。この乗数を $t$ だけ増やすと、$\mathbf{w}$ に $t y \mathbf{x}$ が足されるので、このデータの $y \, \mathbf{w}^\top \mathbf{x}$ は $t \, \mathbf{x}^\top \mathbf{x}$ だけ増えます。これをちょうど 1 にする $t$ は、次のとおりです。
#
# $$
# t = \frac{1 - y \, \mathbf{w}^\top \mathbf{x}}{\mathbf{x}^\top \mathbf{x}}
# $$
#
# 新しい乗数 $\alpha + t$ を返してください。ただし、0 を下回るなら 0 を、`C` を上回るなら `C` を返します。`x = [1, 2]`、`y = 1`、`w = [0, 0]`、`alpha = 0`、`C = 1` なら、答えは 0.2 です。


# %% exercise="better_alpha" tags=["build"]
def better_alpha(x: Array, y: int, w: Array, alpha: float, C: float) -> float:
    """Return this example's new multiplier."""
    # BEGIN SOLUTION
    t = (1 - y * (w @ x)) / (x @ x)
    return min(max(alpha + t, 0), C)
    # END SOLUTION


#: Return this example's new multiplier. => このデータの新しい乗数を返す。


# %% [markdown] lang="en" role="hint"
# The two dot products are `w @ x` and `x @ x`. `max(value, 0)` raises a value to at least 0, and `min(value, C)` lowers it to at most `C`.

# %% [markdown] lang="ja" role="hint"
# 2 つの内積は、`w @ x` と `x @ x` です。`max(値, 0)` で 0 以上に、`min(値, C)` で `C` 以下に収められます。

# %% [markdown] lang="en" role="solution"
# The three outcomes are the three KKT cases. An example that is safe even without pushing gets 0. One that cannot reach the edge with all its force gets $C$. The others end exactly on the edge.

# %% [markdown] lang="ja" role="solution"
# 3 通りの結果は、KKT 条件の表の 3 通りにあたります。押さなくても帯の外側にいられるデータは 0、全力で押しても縁に届かないデータは $C$ になります。それ以外のデータは、ちょうど縁に乗ります。

# %% [markdown] lang="en"
# ### Stage 2: one sweep through the rows
#
# Here `alpha` holds the multipliers of all rows of `X`. Go through the rows from first to last. For each, compute $\mathbf{w} = \sum_j \alpha_j y_j \mathbf{x}_j$ from the latest multipliers, and replace that row's multiplier with `better_alpha`. Work on `alpha.copy()`, so that the array you were given stays unchanged, and return the copy.

# %% [markdown] lang="ja"
# ### ステップ 2: 全データを一巡する
#
# 今度の `alpha` は、`X` のすべての行の乗数を並べた配列です。最初の行から順に、その時点の最新の乗数で $\mathbf{w} = \sum_j \alpha_j y_j \mathbf{x}_j$ を計算し、その行の乗数を `better_alpha` の結果で置き換えます。渡された配列を書き換えないように、`alpha.copy()` で作ったコピーを更新して、それを返してください。


# %% exercise="sweep_rows" tags=["build"]
def sweep_rows(X: Array, y: Array, alpha: Array, C: float) -> Array:
    """Return the multipliers after each has been improved once."""
    # BEGIN SOLUTION
    alpha = alpha.copy()
    for i in range(len(y)):
        w = (alpha * y) @ X
        alpha[i] = better_alpha(X[i], y[i], w, alpha[i], C)
    return alpha
    # END SOLUTION


#: Return the multipliers after each has been improved once. => すべての乗数を 1 回ずつ改善した結果を返す。


# %% [markdown] lang="en" role="hint"
# The weights are `(alpha * y) @ X`. That line belongs inside the loop, because each new multiplier changes them.

# %% [markdown] lang="ja" role="hint"
# 重みは `(alpha * y) @ X` です。乗数を 1 つ更新するたびに重みも変わるので、この行はループの中に書きます。

# %% [markdown] lang="en" role="solution"
# Each row must see what the rows before it have done. If all of them corrected the same old $\mathbf{w}$, together they would overshoot. Libraries do not redo the whole sum: they add the one term that changed.

# %% [markdown] lang="ja" role="solution"
# 各行の更新には、それより前の行の更新を反映させる必要があります。全員が同じ古い $\mathbf{w}$ を直そうとすると、合計では直しすぎてしまうからです。ライブラリは、和を毎回計算し直さず、変化した 1 項の分だけを $\mathbf{w}$ に足しています。

# %% [markdown] lang="en"
# ### Stage 3: the training loop
#
# `F` holds only the features. Put a column of ones in *front* of it to make `X`. Start with all multipliers at 0, and call `sweep_rows` `sweeps` times. Return the weights $\mathbf{w}$ of the last multipliers; `w[0]` is then the intercept.

# %% [markdown] lang="ja"
# ### ステップ 3: 学習のループ
#
# `F` には説明変数だけが入っています。その左端に 1 の列を加えて、`X` を作ってください。乗数はすべて 0 から始め、`sweep_rows` を `sweeps` 回繰り返します。最後の乗数から重み $\mathbf{w}$ を計算して返してください。`w[0]` が切片になります。


# %% exercise="fit_by_sweeps" tags=["build"]
def fit_by_sweeps(F: Array, y: Array, C: float, sweeps: int) -> Array:
    """Return the weights, with the intercept first."""
    # BEGIN SOLUTION
    X = np.column_stack([np.ones(len(y)), F])
    alpha = np.zeros(len(y))
    for sweep in range(sweeps):
        alpha = sweep_rows(X, y, alpha, C)
    return (alpha * y) @ X
    # END SOLUTION


#: Return the weights, with the intercept first. => 切片を先頭にした重みを返す。


# %% [markdown] lang="en" role="hint"
# `np.column_stack([np.ones(len(y)), F])` adds the column. There is one multiplier for each row. Store what each sweep returns: `alpha = sweep_rows(…)`.

# %% [markdown] lang="ja" role="hint"
# 1 の列は、`np.column_stack([np.ones(len(y)), F])` で加えられます。乗数は 1 行につき 1 つです。ループの中では、`alpha = sweep_rows(…)` のように、返ってきた値で置き換えます。

# %% [markdown] lang="en" role="solution"
# Unlike gradient descent, this needs no learning rate: every step goes to the top of $D$ along one multiplier, or as near as the limits allow. The method is called coordinate ascent.

# %% [markdown] lang="ja" role="solution"
# 勾配降下法と違って、学習率はいりません。毎回、1 つの乗数について、許される範囲で $D$ が最大になるところまで進むからです。このような方法を座標上昇法といいます。

# %% [markdown] lang="en"
# ### Stage 4: one against the rest
#
# `labels` holds the classes 0, 1, 2, … of the rows of `F_train`, and every class occurs. For each class, train with the label $+1$ for that class and $-1$ for all the others, with `C=1.0` and `sweeps=50`. Score the rows of `F_new` with each model, intercept included. For each row, return the class whose model gave the highest score. Both tables are already standardized.

# %% [markdown] lang="ja"
# ### ステップ 4: 一対他法で多クラスに広げる
#
# `labels` は `F_train` の各行のクラスで、0、1、2、… の番号が抜けなく使われています。クラスごとに、そのクラスを $+1$、残りすべてを $-1$ として、`C=1.0`、`sweeps=50` で学習します。それぞれのモデルで `F_new` のスコア（切片を含む）を計算し、各行について、スコアが最大になったクラスの番号を返してください。2 つの表は、どちらも標準化済みです。


# %% exercise="one_versus_rest" tags=["build"]
def one_versus_rest(F_train: Array, labels: Array, F_new: Array) -> Array:
    """Return a class for each row of F_new."""
    # BEGIN SOLUTION
    classes = labels.max() + 1
    scores = np.zeros((len(F_new), classes))
    for k in range(classes):
        y = np.where(labels == k, 1, -1)
        w = fit_by_sweeps(F_train, y, C=1.0, sweeps=50)
        scores[:, k] = w[0] + F_new @ w[1:]
    return scores.argmax(axis=1)
    # END SOLUTION


#: Return a class for each row of F_new. => F_new の各行について、クラスの番号を返す。


# %% [markdown] lang="en" role="hint"
# `np.where(labels == k, 1, -1)` makes the labels for class `k`. Fill a table with one row for each new example and one column for each class, and take `argmax(axis=1)`.

# %% [markdown] lang="ja" role="hint"
# クラス `k` 用のラベルは、`np.where(labels == k, 1, -1)` で作れます。新しいデータを行、クラスを列とする表にスコアを入れて、`argmax(axis=1)` をとりましょう。

# %% [markdown] lang="en" role="solution"
# We compare the scores, and not their signs, because a row may be claimed by two models, or by none.

# %% [markdown] lang="ja" role="solution"
# 符号ではなく、スコアそのものを比べます。2 つのモデルが正のスコアを出す行や、どのモデルも負のスコアを出す行があるからです。

# %% [markdown] lang="en"
# ### Yours beside scikit-learn's
#
# Once all four stages pass, the next cell classifies wines by their alcohol and flavanoids, with your code and with `LinearSVC(loss="hinge")`. It shows both accuracies on the test rows, and both sets of weights for cultivar 0.

# %% [markdown] lang="ja"
# ### scikit-learn と比べる
#
# 4 つのステップにすべて正解すると、次のセルが、アルコール度数とフラボノイドの量からワインの品種を予測します。自作のコードと `LinearSVC(loss="hinge")` について、テストデータでの正解率と、品種 0 のモデルの重みを見比べてください。

# %% tags=["build"]
wine = helpers.load_dataset("wine")
F_old, F_new, kind_old, kind_new = train_test_split(
    wine[["alcohol", "flavanoids"]], wine["cultivar"].to_numpy(), random_state=0
)
scaler = StandardScaler().fit(F_old)
F_old, F_new = scaler.transform(F_old), scaler.transform(F_new)

# %% tags=["build"]
if practice.solved(
    "04.better_alpha", "04.sweep_rows", "04.fit_by_sweeps", "04.one_versus_rest"
):
    mine = one_versus_rest(F_old, kind_old, F_new)
    w_mine = fit_by_sweeps(F_old, np.where(kind_old == 0, 1, -1), 1.0, 300)
    library = LinearSVC(loss="hinge", max_iter=10_000, random_state=0)
    theirs = library.fit(F_old, kind_old).predict(F_new)
    w_theirs = np.append(library.intercept_[0], library.coef_[0])
    print(f"yours: {np.mean(mine == kind_new):.3f}, w =", np.round(w_mine, 2))
    print(
        f"LinearSVC: {np.mean(theirs == kind_new):.3f}, w =", w_theirs.round(2)
    )
    assert_array_equal(mine, theirs)
    assert_allclose(w_mine, w_theirs, atol=0.01)
#: yours: {np.mean(mine == kind_new):.3f}, w = => 自作: {np.mean(mine == kind_new):.3f}, w =
#: LinearSVC: {np.mean(theirs == kind_new):.3f}, w =

# %% part="exercises" include="exercises"

# %% [markdown] lang="en"
# ### Exercise 1: three slacks
#
# A warm-up on paper. Three examples have the labels $+1, -1, -1$ and the scores $0.3, 0.5, -2$. Type their three slack variables as a list.

# %% [markdown] lang="ja"
# ### 演習 1: スラック変数を手で求める
#
# まずは手計算で準備運動です。3 件のデータのラベルは順に $+1, -1, -1$、スコアは $0.3, 0.5, -2$ です。3 つのスラック変数を、リストで答えてください。

# %% exercise="three_slacks"
three_slacks = [0.7, 1.5, 0]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Multiply each label by its score. How far short of 1 is the product?

# %% [markdown] lang="ja" role="hint"
# ラベルとスコアを掛けます。その積は、1 にどれだけ足りないでしょうか。

# %% [markdown] lang="en" role="solution"
# The products are 0.3, −0.5 and 2. The first example is correct but inside the band, the second is misclassified, and the third is safely outside.

# %% [markdown] lang="ja" role="solution"
# 積は 0.3、−0.5、2 です。1 件目は正解ですが帯の内側にあり、2 件目は誤分類され、3 件目は帯の外側にあります。

# %% [markdown] lang="en"
# ### Exercise 2: the width of the band
#
# Another warm-up. A trained linear SVM has the weights `w`. Return the distance between the two edges of its band, where $f = -1$ and $f = +1$.

# %% [markdown] lang="ja"
# ### 演習 2: 帯の幅
#
# もう 1 つ準備運動です。学習済みの線形 SVM の重みが `w` です。帯の両側の縁、つまり $f = -1$ と $f = +1$ の間の距離を返してください。


# %% exercise="band_width"
def band_width(w: Array) -> float:
    """Return the distance between the two edges."""
    return 2 / np.linalg.norm(w)  # SOLUTION


#: Return the distance between the two edges. => 両側の縁の間の距離を返す。


# %% [markdown] lang="en" role="hint"
# Each edge is one margin away from the boundary; see {ref:margin}. `np.linalg.norm(w)` is the length of `w`.

# %% [markdown] lang="ja" role="hint"
# どちらの縁も、境界からマージンの分だけ離れています（{ref:margin}）。`w` の長さは `np.linalg.norm(w)` です。

# %% [markdown] lang="en" role="solution"
# The score rises by 2 from one edge to the other, on a ramp whose slope is $\lVert \mathbf{w} \rVert$. The intercept only shifts the band.

# %% [markdown] lang="ja" role="solution"
# 一方の縁からもう一方の縁までで、スコアは 2 だけ上がります。これを坂の傾き $\lVert \mathbf{w} \rVert$ で割ると距離になります。切片は帯の位置をずらすだけで、幅には関係しません。

# %% [markdown] lang="en"
# ### Exercise 3: from a reach to gamma
#
# Suppose that two points a given distance apart should count as half similar. Return the $\gamma$ at which their RBF kernel is exactly one half.

# %% [markdown] lang="ja"
# ### 演習 3: 影響が届く距離から gamma を決める
#
# ある距離だけ離れた 2 点の類似度を、ちょうど半分にしたいとします。RBF カーネルの値が 2 分の 1 になるような $\gamma$ を返してください。


# %% exercise="gamma_for_reach"
def gamma_for_reach(distance: float) -> float:
    """Return the γ at which the RBF kernel is 1/2 at this distance."""
    return np.log(2) / distance**2  # SOLUTION


#: Return the γ at which the RBF kernel is 1/2 at this distance. => この距離で RBF カーネルが 1/2 になる γ を返す。


# %% [markdown] lang="en" role="hint"
# Set the kernel's formula equal to one half, and take the [natural logarithm](A3_derivatives.ipynb#exp-log) of both sides.

# %% [markdown] lang="ja" role="hint"
# カーネルの式を 2 分の 1 と置き、両辺の[自然対数](A3_derivatives.ipynb#exp-log)をとります。

# %% [markdown] lang="en" role="solution"
# At a distance $s$, $\exp(-\gamma s^2) = 1/2$ gives $\gamma s^2 = \log 2$. Because of the square, features that are 10 times larger need a $\gamma$ that is 100 times smaller.

# %% [markdown] lang="ja" role="solution"
# 距離を $s$ とすると、$\exp(-\gamma s^2) = 1/2$ から $\gamma s^2 = \log 2$ です。距離が二乗で効くので、説明変数の値が 10 倍になれば、$\gamma$ は 100 分の 1 にする必要があります。

# %% [markdown] lang="en"
# ### Exercise 4: the nearest point on the boundary
#
# What is the smallest change to an example that brings a linear SVM to the point of changing its mind? For each row of `X`, return the nearest point on the boundary.

# %% [markdown] lang="ja"
# ### 演習 4: 境界上の最も近い点
#
# 線形 SVM の判定が切り替わる位置までデータを動かすには、最短でどう動かせばよいでしょうか。`X` の各行について、最も近い境界上の点を返してください。


# %% exercise="nearest_on_boundary"
def nearest_on_boundary(X: Array, w: Array, b: float) -> Array:
    """Return the nearest boundary point for each row of X."""
    # BEGIN SOLUTION
    steps = (X @ w + b) / (w @ w)
    return X - np.outer(steps, w)
    # END SOLUTION


#: Return the nearest boundary point for each row of X. => X の各行について、最も近い境界上の点を返す。


# %% [markdown] lang="en" role="hint"
# A point is $f(\mathbf{x}) / \lVert \mathbf{w} \rVert$ away from the boundary, in the direction $\mathbf{w} / \lVert \mathbf{w} \rVert$, which has length 1. Walk that far back. `np.outer(steps, w)` has one multiple of `w` in each row.

# %% [markdown] lang="ja" role="hint"
# 点は、境界から、長さ 1 のベクトル $\mathbf{w} / \lVert \mathbf{w} \rVert$ の向きに $f(\mathbf{x}) / \lVert \mathbf{w} \rVert$ だけ進んだところにあります。その分だけ戻りましょう。`np.outer(steps, w)` は、各行に `w` の定数倍を並べた行列です。

# %% [markdown] lang="en" role="solution"
# $\mathbf{p} = \mathbf{x} - f(\mathbf{x}) \mathbf{w} / \lVert \mathbf{w} \rVert^2$. The length divides twice: once to turn the score into a distance, and once to make the direction a unit vector. Keep the sign of $f$, so that points on either side move toward the boundary.

# %% [markdown] lang="ja" role="solution"
# $\mathbf{p} = \mathbf{x} - f(\mathbf{x}) \mathbf{w} / \lVert \mathbf{w} \rVert^2$ です。長さで 2 回割るのは、スコアを距離に直すためと、向きを単位ベクトルにするためです。$f$ の符号を残しておけば、どちら側の点も境界に向かって動きます。

# %% [markdown] lang="en"
# ### Exercise 5: the gradient of the primal
#
# A linear SVM can also be trained by [gradient descent](03_logistic_regression.ipynb#descent), with no dual at all. Its loss is $\frac{1}{2} \lVert \mathbf{w} \rVert^2 + C \sum_i \max(0, 1 - y_i f(\mathbf{x}_i))$. Return the gradient with respect to $\mathbf{w}$. You may assume that no example is exactly on the edge of the band, where the hinge has its corner.

# %% [markdown] lang="ja"
# ### 演習 5: 主問題の勾配
#
# 線形 SVM は、双対問題を使わずに、[勾配降下法](03_logistic_regression.ipynb#descent)で学習することもできます。損失は $\frac{1}{2} \lVert \mathbf{w} \rVert^2 + C \sum_i \max(0, 1 - y_i f(\mathbf{x}_i))$ です。$\mathbf{w}$ についての勾配を返してください。ヒンジ損失が折れ曲がる位置、つまり帯の縁にちょうど乗っているデータはないものとします。


# %% exercise="primal_gradient"
def primal_gradient(X: Array, y: Array, w: Array, b: float, C: float) -> Array:
    """Return the gradient of the loss with respect to w."""
    # BEGIN SOLUTION
    intruding = y * (X @ w + b) < 1
    return w - C * y[intruding] @ X[intruding]
    # END SOLUTION


#: Return the gradient of the loss with respect to w. => 損失の、w についての勾配を返す。


# %% [markdown] lang="en" role="hint"
# Where the hinge is flat, an example adds nothing. Elsewhere its loss is $1 - y_i (\mathbf{w}^\top \mathbf{x}_i + b)$, which is linear in $\mathbf{w}$.

# %% [markdown] lang="ja" role="hint"
# ヒンジ損失が平らな範囲にあるデータは、勾配に寄与しません。それ以外のデータの損失は $1 - y_i (\mathbf{w}^\top \mathbf{x}_i + b)$ で、$\mathbf{w}$ の一次式です。

# %% [markdown] lang="en" role="solution"
# The gradient is $\mathbf{w} - C \sum y_i \mathbf{x}_i$, summed over the examples with $y_i f(\mathbf{x}_i) \lt 1$. Set it to zero and you meet $\mathbf{w} = \sum_i \alpha_i y_i \mathbf{x}_i$ again, with $\alpha_i = C$ for those examples and 0 for the rest: two of the three KKT cases. The third is the corner.

# %% [markdown] lang="ja" role="solution"
# 勾配は $\mathbf{w} - C \sum y_i \mathbf{x}_i$ で、和は $y_i f(\mathbf{x}_i) \lt 1$ のデータについてとります。これを 0 と置くと、再び $\mathbf{w} = \sum_i \alpha_i y_i \mathbf{x}_i$ が現れます。和に含まれるデータでは $\alpha_i = C$、それ以外では 0 です。これは、KKT 条件の表の 3 通りのうちの 2 つにあたります。残る 1 つは、ヒンジ損失が折れ曲がる点に対応します。

# %% [markdown] lang="en"
# ### Exercise 6: the features behind a kernel
#
# `X` has two columns. Find a feature map whose dot products equal the polynomial kernel $(\mathbf{x}^\top \mathbf{z} + 1)^2$, and return one row of features for each row of `X`. Any map with the right dot products passes.

# %% [markdown] lang="ja"
# ### 演習 6: カーネルの背後にある特徴量
#
# `X` は 2 列の行列です。内積が多項式カーネル $(\mathbf{x}^\top \mathbf{z} + 1)^2$ に等しくなる特徴写像を見つけ、`X` の各行を写像した特徴量を、1 行ずつ並べて返してください。内積さえ正しければ、どんな写像でも正解です。


# %% exercise="quadratic_features"
def quadratic_features(X: Array) -> Array:
    """Return Phi such that Phi @ Phi.T equals (X @ X.T + 1) ** 2."""
    # BEGIN SOLUTION
    x1, x2 = X[:, 0], X[:, 1]
    root = np.sqrt(2)
    squares = [x1**2, root * x1 * x2, x2**2]
    return np.column_stack(squares + [root * x1, root * x2, np.ones(len(X))])
    # END SOLUTION


#: Return Phi such that Phi @ Phi.T equals (X @ X.T + 1) ** 2. => Phi @ Phi.T が (X @ X.T + 1) ** 2 に等しくなる Phi を返す。


# %% [markdown] lang="en" role="hint"
# Multiply out $(x_1 z_1 + x_2 z_2 + 1)^2$. Write each of its six terms as something in $\mathbf{x}$ times the same thing in $\mathbf{z}$.

# %% [markdown] lang="ja" role="hint"
# $(x_1 z_1 + x_2 z_2 + 1)^2$ を展開します。6 つの項のそれぞれを、$\mathbf{x}$ の式と、それと同じ形の $\mathbf{z}$ の式との積に分けてください。

# %% [markdown] lang="en" role="solution"
# The kernel is $(\mathbf{x}^\top \mathbf{z})^2 + 2 \mathbf{x}^\top \mathbf{z} + 1$: the lesson's three features, the two original ones, and a constant. Each factor 2 is shared between the two sides as $\sqrt{2}$. This is why $c \gt 0$ brings in the lower degrees.

# %% [markdown] lang="ja" role="solution"
# このカーネルは $(\mathbf{x}^\top \mathbf{z})^2 + 2 \mathbf{x}^\top \mathbf{z} + 1$ と展開できます。各項は順に、本文の 3 つの特徴量、元の 2 つの説明変数、定数に対応します。係数の 2 は、$\sqrt{2}$ ずつ両側に分けます。$c \gt 0$ にすると低い次数の項も含まれるのは、このためです。

# %% [markdown] lang="en"
# ### Exercise 7: the margin in a space that you cannot see
#
# With an RBF kernel, $\mathbf{w}$ has infinitely many entries, yet its length is a number that you can compute. Given the Gram matrix, the labels and the multipliers, return the margin $1 / \lVert \mathbf{w} \rVert$.

# %% [markdown] lang="ja"
# ### 演習 7: 見えない空間でのマージン
#
# RBF カーネルでは $\mathbf{w}$ の成分は無限個ありますが、その長さは計算できます。グラム行列、ラベル、ラグランジュ乗数から、マージン $1 / \lVert \mathbf{w} \rVert$ を求めてください。


# %% exercise="kernel_margin"
def kernel_margin(K: Array, y: Array, alpha: Array) -> float:
    """Return the margin in the feature space."""
    # BEGIN SOLUTION
    a = alpha * y
    return 1 / np.sqrt(a @ K @ a)
    # END SOLUTION


#: Return the margin in the feature space. => 特徴空間でのマージンを返す。


# %% [markdown] lang="en" role="hint"
# $\lVert \mathbf{w} \rVert^2$ has already appeared as a double sum, in the dual problem of {ref:dual}.

# %% [markdown] lang="ja" role="hint"
# $\lVert \mathbf{w} \rVert^2$ は、{ref:dual} の双対問題に二重和の形ですでに登場しています。

# %% [markdown] lang="en" role="solution"
# $\lVert \mathbf{w} \rVert^2 = \sum_i \sum_j a_i a_j K_{ij}$ with $a_i = \alpha_i y_i$, which is `a @ K @ a`. This margin is a distance in the feature space. It is not the gap between the curves in our figures, which varies from place to place.

# %% [markdown] lang="ja" role="solution"
# $a_i = \alpha_i y_i$ とすると $\lVert \mathbf{w} \rVert^2 = \sum_i \sum_j a_i a_j K_{ij}$ で、コードでは `a @ K @ a` です。このマージンは特徴空間での距離です。図に描いた曲線どうしの間隔（場所によって変わります）とは別物です。

# %% [markdown] lang="en"
# ### Exercise 8: which gamma, by which measure?
#
# The arguments are two parts of the cancer data, unscaled, with labels $\pm 1$. For each value in `gammas`, fit an RBF SVM with $C = 1$ to the training rows, standardized as `StandardScaler` does it, and return its mean hinge loss on the validation rows. Then investigate in a cell of your own: do the hinge loss and the accuracy prefer the same $\gamma$? Which of the two changes more smoothly?

# %% [markdown] lang="ja"
# ### 演習 8: どの指標で gamma を選ぶか
#
# 引数は乳がんのデータを 2 つに分けたもので、標準化はしておらず、ラベルは $\pm 1$ です。`gammas` のそれぞれの値について、`StandardScaler` と同じ方法で標準化した訓練データで $C = 1$ の RBF カーネル SVM を学習し、検証データでのヒンジ損失の平均を返してください。できたらセルを追加して調べてみましょう。ヒンジ損失で選んでも正解率で選んでも、同じ $\gamma$ になるでしょうか。変化が滑らかなのはどちらでしょうか。


# %% exercise="validation_hinge"
def validation_hinge(
    X_train: Array,
    y_train: Array,
    X_valid: Array,
    y_valid: Array,
    gammas: list[float],
) -> list[float]:
    """Return the mean hinge loss on the validation rows, for each gamma."""
    # BEGIN SOLUTION
    means = []
    for value in gammas:
        model = make_pipeline(StandardScaler(), SVC(C=1, gamma=value))
        model.fit(X_train, y_train)
        scores = model.decision_function(X_valid)
        means.append(hinge(y_valid, scores).mean())
    return means
    # END SOLUTION


#: Return the mean hinge loss on the validation rows, for each gamma. => gamma ごとに、検証データでのヒンジ損失の平均を返す。


# %% [markdown] lang="en" role="hint"
# A pipeline fits the scaler on the training rows for you. The hinge needs scores, which come from `decision_function`. For the investigation, split `X_cancer` and `2 * y_cancer - 1`, and try `np.logspace(-4, 0, 9)`.

# %% [markdown] lang="ja" role="hint"
# パイプラインを使えば、標準化に使う平均と標準偏差は訓練データだけから求められます。ヒンジ損失に必要なスコアは `decision_function` で得られます。調べるときは、`X_cancer` と `2 * y_cancer - 1` を分割し、`np.logspace(-4, 0, 9)` を試してみてください。

# %% [markdown] lang="en" role="solution"
# The validation rows must be scaled with the training rows' mean and standard deviation, or the support vectors and the new points would be in different coordinates. Accuracy moves only when a point crosses the boundary, so on a small validation set it jumps and ties. The hinge also notices points that are right but close, so it changes smoothly, and its favorite need not be the same.

# %% [markdown] lang="ja" role="solution"
# 検証データは、訓練データの平均と標準偏差で変換しなければなりません。そうしないと、サポートベクトルと新しい点とで座標の基準がずれてしまいます。正解率は点が境界を越えたときにしか動かないので、検証データが少ないと値が飛び飛びになり、同点も増えます。ヒンジ損失は、正しく分類できていても境界に近い点には反応するので、滑らかに変化します。最良の $\gamma$ も、正解率で選んだ場合と同じとは限りません。

# %% [markdown] lang="en" part="discussion"
# - One training label is wrong, deep inside the other class. What does that do to a hard-margin SVM, a soft-margin SVM and logistic regression? Try it on the separate clouds.
# - The primal problem has one unknown for each feature, and the dual has one for each example. For what kinds of data would you solve which?
# - A doctor asks how sure the model is about one tumor, and which measurements made it decide. What can you answer with the tuned RBF SVM, and what not?

# %% [markdown] lang="ja"
# - 訓練データのラベルが 1 つだけ間違っていて、その点が相手のクラスの奥深くにあるとします。ハードマージン SVM、ソフトマージン SVM、ロジスティック回帰は、それぞれどんな影響を受けるでしょうか。離れた 2 つの集団で試してみてください。
# - 主問題の未知数は説明変数ごとに、双対問題の未知数はデータごとに 1 つずつあります。どんなデータのときに、どちらを解くのがよいでしょうか。
# - ある腫瘍について、医師から「この判定はどのくらい確かなのか」「どの測定値が決め手になったのか」と尋ねられました。調整済みの RBF カーネル SVM で答えられること、答えられないことは何でしょうか。
