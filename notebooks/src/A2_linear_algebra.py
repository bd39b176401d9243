# %% [markdown] lang="en"
# # A2. Linear algebra
#
# A table of data can hold thousands of numbers, and nobody wants to write an equation for each. Linear algebra handles them all at once, and lets you see what you compute: a list of numbers is an arrow, and a table of numbers bends the plane. We do everything with numbers small enough for a pencil, and then let NumPy check our work.
#
# By the end you will be able to
#
# - multiply vectors and matrices, and say what the result means,
# - solve equations and find an inverse by row reduction,
# - compute a determinant by cofactors, and
# - diagonalize a small matrix, and find its singular value decomposition.
#
# You need only school algebra, loops and functions. [Chapter A1](A1_numpy_and_pandas.ipynb) teaches the NumPy. Chapter 1 needs the sections up to {ref:determinant}; the two after it can wait until chapter 5, unless you are writing the report on applied mathematics.

# %% [markdown] lang="ja"
# # A2. 線形代数
#
# データの表には何千もの数が並びます。その 1 つ 1 つに式を書くわけにはいきません。線形代数を使うと、たくさんの数をまとめて扱えるうえに、計算の意味を図で見られるようになります。数の並びは矢印に、数の表は平面の変形になるのです。この章では、紙と鉛筆で追える小さな例を計算し、NumPy で検算しながら進みます。
#
# この章の目標は次のとおりです。
#
# - ベクトルや行列の積を計算し、その意味を説明できる。
# - 掃き出し法で、連立方程式を解いたり逆行列を求めたりできる。
# - 余因子展開で行列式を計算できる。
# - 小さな行列の固有値分解と特異値分解ができる。
#
# 前提となるのは、学校で習う式の計算と、ループと関数だけです。NumPy の使い方は [A1 章](A1_numpy_and_pandas.ipynb)で説明しています。第 1 章に必要なのは {ref:determinant} までです。応用数学のレポートを書くのでなければ、続く 2 節は第 5 章の前に読めば間に合います。

# %% part="setup" include="setup"


# %%
import numpy as np
from matplotlib.axes import Axes
from numpy.testing import assert_allclose

import helpers
from helpers import Array
from mlcourse import practice

helpers.set_up(language="en")

# %% [markdown] lang="en" part="lesson" section="vectors"
# ## Vectors, matrices and tensors
#
# Walk 3 steps east and 1 north, and write that as $(3, 1)$. Then walk $(1, 2)$. Follow the arrows to see where you end up.

# %% [markdown] lang="ja"
# ## ベクトル、行列、テンソル
#
# 東へ 3 歩、北へ 1 歩進むことを $(3, 1)$ と書きましょう。続けて $(1, 2)$ だけ進むと、どこに着くでしょうか。図の矢印をたどってみてください。


# %% tags=["fold"] alt_en="Two arrows placed head to tail add up to a third. Beside them, an arrow, its double and its opposite lie on one line." alt_ja="2 本の矢印をつなぐと、和の矢印になる。隣の図では、矢印と、その 2 倍と、逆向きの矢印が一直線に並ぶ。"
# Figure: adding and stretching arrows, and drawing tools for this chapter
def arrow(
    ax: Axes, tip: Array, color: str, label: str = "", tail: Array | None = None
) -> None:
    x, y = (0, 0) if tail is None else tail
    style = {
        "arrowstyle": "-|>",
        "color": color,
        "lw": 2.2,
        "shrinkA": 0,
        "shrinkB": 0,
    }
    ax.annotate("", (tip[0], tip[1]), (x, y), arrowprops=style)
    ax.plot([], [], color=color, label=label)


def frame(ax: Axes, low: float, high: float) -> None:
    ax.axhline(0, color=helpers.GRAY, linewidth=0.8)
    ax.axvline(0, color=helpers.GRAY, linewidth=0.8)
    ticks = np.arange(-6, 7, 1 if high - low < 8 else 2)
    ticks = ticks[(low <= ticks) & (ticks <= high)]
    ax.set(xticks=ticks, yticks=ticks, aspect="equal")
    ax.set(xlim=(low, high), ylim=(low, high))


def draw_bent(ax: Axes, matrix: Array, low: float, high: float) -> None:
    # In a plotted line, NaN leaves a break.
    upright = [np.repeat(range(-12, 13), 3), np.tile([-12, 12, np.nan], 25)]
    for lines in (upright, upright[::-1]):
        ax.plot(*(matrix @ lines), color="0.85", linewidth=0.7, zorder=0)
    square = matrix @ [[0, 1, 1, 0], [0, 0, 1, 1]]
    letter = matrix @ [[3, 3, 7.5, 3, 3, 6.5], [2, 8, 8, 8, 5.2, 5.2]] / 10
    ax.fill(*square, color=helpers.GREEN, alpha=0.2)
    ax.plot(*letter, color="black", linewidth=1.6)
    arrow(ax, matrix[:, 0], helpers.BLUE, "(1, 0) and where it lands")
    arrow(ax, matrix[:, 1], helpers.ORANGE, "(0, 1) and where it lands")
    ax.grid(False)
    frame(ax, low, high)


first, second = np.array([3, 1]), np.array([1, 2])
title = "Vectors are added head to tail, and stretched by a number"
left, right = helpers.panels(
    title, ["adding", "stretching"], "east", "north", height=4.4
)
arrow(left, first, helpers.BLUE, "u = (3, 1)")
arrow(left, first + second, helpers.ORANGE, "v = (1, 2)", tail=first)
arrow(left, first + second, helpers.GREEN, "u + v")
frame(left, -0.5, 4.5)
arrow(right, 2 * second, helpers.PURPLE, "2v")
arrow(right, second, helpers.ORANGE)
arrow(right, -second, "black", "−v")
frame(right, -2.5, 4.5)
helpers.show()
#: In a plotted line, NaN leaves a break. => 線は、NaN のところで途切れる
#: Figure: adding and stretching arrows, and drawing tools for this chapter => 図: 矢印の和と定数倍（この章の図を描く関数も含む）
#: (1, 0) and where it lands => (1, 0) とその行き先
#: (0, 1) and where it lands => (0, 1) とその行き先
#: Vectors are added head to tail, and stretched by a number => ベクトルは、つなぐと和になり、数を掛けると伸び縮みする
#: adding => 和
#: stretching => 定数倍
#: east => 東
#: north => 北

# %% [markdown] lang="en"
# You end at $(3+1, 1+2) = (4, 3)$. A list of numbers like this is a **vector** (ベクトル), written in bold: $\mathbf{u}=(3, 1)$, with the **entries** (成分) $u_1=3$ and $u_2=1$. The small number is a **subscript** (添字). The number of entries is the vector's dimension (NumPy's "one-dimensional" counts axes instead), and $\mathbf{0}$ is all zeros. A single number is a **scalar** (スカラー). Multiplying by a scalar stretches the arrow: $2 \cdot (1, 2) = (2, 4)$, where the dot means "times".
#
# A table of numbers is a **matrix** (行列), written as a capital. In formulas, a vector stands upright, as one column:
#
# $$
# \mathbf{u} = \begin{bmatrix} 3 \\ 1 \end{bmatrix}, \qquad A = \begin{bmatrix} a_{11} & a_{12} \\ a_{21} & a_{22} \end{bmatrix} = \begin{bmatrix} 2 & 1 \\ 2 & 3 \end{bmatrix}
# $$
#
# Rows run across and columns run down. Rows are always named first: $a_{12}$ is in row 1 and column 2, and an $m \times n$ matrix has $m$ rows. Matrices too are added and stretched entry by entry. With three or more indices, as in a photograph's height, width and color, we have a **tensor** (テンソル). In NumPy, all are [arrays](A1_numpy_and_pandas.ipynb#arrays).

# %% [markdown] lang="ja"
# 着くのは $(3+1, 1+2) = (4, 3)$ です。このような数の並びを**ベクトル**（vector）といい、$\mathbf{u}=(3, 1)$ のように太字で書きます。並んでいる数 $u_1=3$、$u_2=1$ が**成分**（entry）で、右下の小さな番号を**添字**（そえじ、subscript）といいます。成分の個数がベクトルの次元です（NumPy の「1 次元の配列」は軸の本数のことで、意味が違います）。成分がすべて 0 のベクトルは $\mathbf{0}$ と書きます。ベクトルに対して、ただの数は**スカラー**（scalar）と呼びます。スカラーを掛けると、$2 \cdot (1, 2) = (2, 4)$ のように矢印が伸び縮みします。式の中の点は、掛け算の記号です。
#
# 数を縦横に並べた表が**行列**（matrix）で、大文字で書きます。式の中では、ベクトルは縦 1 列に並べるのが約束です。
#
# $$
# \mathbf{u} = \begin{bmatrix} 3 \\ 1 \end{bmatrix}, \qquad A = \begin{bmatrix} a_{11} & a_{12} \\ a_{21} & a_{22} \end{bmatrix} = \begin{bmatrix} 2 & 1 \\ 2 & 3 \end{bmatrix}
# $$
#
# 横の並びが行、縦の並びが列です。いつも行を先にいいます。$a_{12}$ は 1 行 2 列の成分で、$m \times n$ 行列は $m$ 行 $n$ 列の行列です。行列の和や定数倍も、成分ごとに計算します。写真の「縦、横、色」のように、添字が 3 つ以上あるものは**テンソル**（tensor）と呼びます。NumPy では、どれも[配列](A1_numpy_and_pandas.ipynb#arrays)で表します。

# %%
u, v = np.array([3, 1]), np.array([1, 2])
A = np.array([[2, 1], [2, 3]])
print(u + v, A.shape, A[0, 1])

# %% [markdown] lang="en"
# Python counts from 0, so `A[0, 1]` is $a_{12}$. From [chapter 0](00_modeling_process.ipynb#arrays) on, each example is a vector, and the examples are the rows of a matrix $X$.

# %% [markdown] lang="ja"
# Python は 0 から数えるので、`A[0, 1]` が $a_{12}$ です。[第 0 章](00_modeling_process.ipynb#arrays)からは、データ 1 件を 1 本のベクトルで表し、それを行として積み重ねた行列を $X$ と書きます。

# %% [markdown] lang="en" section="dot"
# ## The dot product, length and angle
#
# How far do two arrows point the same way? Turn the orange one, and watch the shadow that it casts on the blue one's line.

# %% [markdown] lang="ja"
# ## 内積、長さ、角度
#
# 2 本の矢印は、どれくらい同じ方向を向いているでしょうか。オレンジの矢印を回して、青い矢印の直線上に落ちる影を見てください。


# %% tags=["fold"] alt_en="An arrow of length 2 casts a shadow on the line of an arrow of length 3. The title gives their dot product." alt_ja="長さ 2 の矢印が、長さ 3 の矢印の直線上に影を落とす図。タイトルに内積の値を示す。"
# Figure: the dot product as a shadow
def draw_shadow(angle: int = 60) -> None:
    turn = np.radians(angle)
    tip = 2 * np.array([np.cos(turn), np.sin(turn)])
    shade = np.round(tip[0], 9) + 0
    title = f"At {angle}°, the dot product is 3 × {shade:.2f} = {3 * shade:.2f}"
    ax = helpers.figure(title, "first entry", "second entry", height=3.8)
    ax.plot(
        [0, shade],
        [0, 0],
        color="0.75",
        lw=9,
        solid_capstyle="butt",
        label="shadow",
    )
    ax.plot([shade, shade], [0, tip[1]], ":", color=helpers.GRAY)
    arrow(ax, np.array([3, 0]), helpers.BLUE, "length 3")
    arrow(ax, tip, helpers.ORANGE, "length 2")
    ax.set(xlim=(-2.5, 3.5), ylim=(-0.4, 2.3), aspect="equal")
    helpers.show()


helpers.sliders(
    draw_shadow, {"angle": "angle (degrees)"}, angle=range(0, 181, 15)
)
#: angle (degrees) => 角度（度）
#: Figure: the dot product as a shadow => 図: 内積と影
#: At {angle}°, the dot product is 3 × {shade:.2f} = {3 * shade:.2f} => 角度が {angle}° のとき、内積は 3 × {shade:.2f} = {3 * shade:.2f}
#: first entry => 第 1 成分
#: second entry => 第 2 成分
#: shadow => 影
#: length 3 => 長さ 3
#: length 2 => 長さ 2

# %% [markdown] lang="en"
# The blue length times the shadow is the **dot product** (内積). It is negative when the shadow falls backward. At a right angle it is zero, and the vectors are **orthogonal** (直交).
#
# To compute it, multiply matching entries and add. For $\mathbf{u}=(3, 1)$ and $\mathbf{v}=(1, 2)$, that is $3 \cdot 1 + 1 \cdot 2 = 5$. It is written $\mathbf{u} \cdot \mathbf{v}$ or $\mathbf{u}^\top\mathbf{v}$ ("u transpose v"; {ref:products} says why), and the order does not matter. With $d$ entries:
#
# $$
# \begin{aligned}
# \mathbf{u}^\top \mathbf{v} &= u_1 v_1 + \cdots + u_d v_d = \lVert \mathbf{u} \rVert \lVert \mathbf{v} \rVert \cos \theta \\
# \lVert \mathbf{u} \rVert &= \sqrt{u_1^2 + \cdots + u_d^2} = \sqrt{\mathbf{u}^\top \mathbf{u}}
# \end{aligned}
# $$
#
# The second line is the length, or **norm** (ノルム), by Pythagoras' theorem: $\sqrt{3^2 + 1^2} = \sqrt{10}$ for $\mathbf{u}$, and $\sqrt{5}$ for $\mathbf{v}$. Dividing a vector by its length gives a **unit vector** (単位ベクトル), of length 1. The **distance** (距離) between two points is the length of their difference, $\lVert \mathbf{u}-\mathbf{v} \rVert$.
#
# In the first line, $\theta$ is the angle, and $\cos\theta$ is the shadow of a unit vector: 1 at 0°, 0 at 90°, and −1 at 180°. So the cosine is the dot product divided by both lengths. NumPy writes the dot product as [`@`](A1_numpy_and_pandas.ipynb#products), with no need to transpose. The length is `norm`, in `np.linalg`, its toolbox for linear algebra.

# %% [markdown] lang="ja"
# 青い矢印の長さと影の長さの積が**内積**（dot product）です。影が反対側に落ちるときは、負の値とします。2 本が直角のとき内積は 0 になり、このことを**直交**（orthogonal）するといいます。
#
# 計算は簡単で、対応する成分を掛けて足すだけです。$\mathbf{u}=(3, 1)$ と $\mathbf{v}=(1, 2)$ なら、$3 \cdot 1 + 1 \cdot 2 = 5$ です。内積は $\mathbf{u} \cdot \mathbf{v}$ または $\mathbf{u}^\top\mathbf{v}$（ユー転置ブイ）と書きます。記号 $\top$ の意味は、{ref:products} で説明します。内積は、順序を入れ替えても値が変わりません。成分が $d$ 個なら、次のようになります。
#
# $$
# \begin{aligned}
# \mathbf{u}^\top \mathbf{v} &= u_1 v_1 + \cdots + u_d v_d = \lVert \mathbf{u} \rVert \lVert \mathbf{v} \rVert \cos \theta \\
# \lVert \mathbf{u} \rVert &= \sqrt{u_1^2 + \cdots + u_d^2} = \sqrt{\mathbf{u}^\top \mathbf{u}}
# \end{aligned}
# $$
#
# 2 行目はベクトルの長さで、**ノルム**（norm）ともいいます。直角三角形の斜辺を求める三平方の定理そのもので、$\mathbf{u}$ の長さは $\sqrt{3^2 + 1^2} = \sqrt{10}$、$\mathbf{v}$ の長さは $\sqrt{5}$ です。ベクトルを自分の長さで割ると、長さ 1 の**単位ベクトル**（unit vector）になります。2 点の間の**距離**（distance）は、差の長さ $\lVert \mathbf{u}-\mathbf{v} \rVert$ です。
#
# 1 行目の $\theta$（シータ）は、2 本の間の角度です。$\cos\theta$（コサイン）は単位ベクトルが落とす影の長さで、0° で 1、90° で 0、180° で −1 になります。内積を 2 本の長さで割れば、コサインが求まります。NumPy では、内積を [`@`](A1_numpy_and_pandas.ipynb#products) で書きます。ベクトルに `.T` を付ける必要はありません。長さは、線形代数の関数を集めた `np.linalg` の `norm` で求めます。

# %%
cosine = u @ v / (np.linalg.norm(u) * np.linalg.norm(v))
print(u @ v, cosine.round(3))

# %% [markdown] lang="en"
# The cosine is $5/(\sqrt{10}\sqrt{5})$, which is that of 45°. A [linear model's](01_linear_regression.ipynb#normal-equations) prediction is a dot product, and [nearest neighbors](06_knn_kmeans.ipynb#knn) are found by distance.

# %% [markdown] lang="ja"
# 内積は 5、コサインは $5/(\sqrt{10}\sqrt{5})$ で、これは 45° のときの値です。[線形モデル](01_linear_regression.ipynb#normal-equations)の予測値は内積で計算し、[k 近傍法](06_knn_kmeans.ipynb#knn)では距離を使って似たデータを探します。

# %% [markdown] lang="en" tags=["deeper"]
# ### Why multiplying entries measures a shadow
#
# Lay $\mathbf{u}$ along the first axis, as in the figure: $\mathbf{u} = (\lVert \mathbf{u} \rVert, 0)$. Then $u_1 v_1 + u_2 v_2$ is $\lVert \mathbf{u} \rVert v_1$, and $v_1$ is the shadow of $\mathbf{v}$. So the two descriptions agree in this position.
#
# What about other positions? Expand the squared distance, one entry at a time:
#
# $$
# \begin{aligned}
# \lVert \mathbf{u} - \mathbf{v} \rVert^2 &= (u_1 - v_1)^2 + (u_2 - v_2)^2 \\
# &= (u_1^2 + u_2^2) - 2 (u_1 v_1 + u_2 v_2) + (v_1^2 + v_2^2) \\
# &= \lVert \mathbf{u} \rVert^2 - 2 \mathbf{u}^\top \mathbf{v} + \lVert \mathbf{v} \rVert^2
# \end{aligned}
# $$
#
# So three lengths decide the dot product. Turning both arrows together changes none of those lengths, and so it cannot change the dot product. We may always turn them until $\mathbf{u}$ lies along the axis.

# %% [markdown] lang="ja"
# ### 成分を掛けて足すと、影が測れる理由
#
# 図のように $\mathbf{u}$ を横軸に重ねると、$\mathbf{u} = (\lVert \mathbf{u} \rVert, 0)$ です。このとき $u_1 v_1 + u_2 v_2$ は $\lVert \mathbf{u} \rVert v_1$ で、$v_1$ は $\mathbf{v}$ の影の長さです。この配置なら、2 つの説明は確かに一致します。
#
# ほかの配置ではどうでしょうか。距離の二乗を、成分ごとに展開してみます。
#
# $$
# \begin{aligned}
# \lVert \mathbf{u} - \mathbf{v} \rVert^2 &= (u_1 - v_1)^2 + (u_2 - v_2)^2 \\
# &= (u_1^2 + u_2^2) - 2 (u_1 v_1 + u_2 v_2) + (v_1^2 + v_2^2) \\
# &= \lVert \mathbf{u} \rVert^2 - 2 \mathbf{u}^\top \mathbf{v} + \lVert \mathbf{v} \rVert^2
# \end{aligned}
# $$
#
# つまり内積は、3 つの長さだけで決まります。2 本の矢印を一緒に回しても長さは変わらないので、内積も変わりません。ですから、いつでも $\mathbf{u}$ が横軸に重なるまで回してから考えてよいのです。

# %% [markdown] lang="en" section="matrices"
# ## A matrix bends the plane
#
# A matrix also does something: it moves every point of the plane. The sliders set its rows, $(a, b)$ and $(c, d)$. Compare the arrows' tips with its columns. Can you turn the F, mirror it, and squash it flat?

# %% [markdown] lang="ja"
# ## 行列は平面を変形する
#
# 行列は、ただの表ではありません。平面上のすべての点を動かす働きがあります。スライダーで、1 行目 $(a, b)$ と 2 行目 $(c, d)$ を変えられます。矢印の先端と、行列の列を見比べてください。F の字を回したり、裏返したり、つぶしたりできるでしょうか。


# %% tags=["fold"] alt_en="A square grid with the letter F, before and after a matrix acts. The grid becomes slanted, and its lines stay straight and parallel." alt_ja="F の字を描いた正方形の格子と、それに行列を掛けた結果。格子は斜めになるが、線はまっすぐで平行なままである。"
# Figure: a matrix bends the plane
def draw_map(a: int = 2, b: int = 1, c: int = 2, d: int = 3) -> None:
    title = f"The arrows land on the columns, ({a}, {c}) and ({b}, {d})"
    before, after = helpers.panels(
        title, ["before", "after"], "x₁", "x₂", height=4.6
    )
    draw_bent(before, np.eye(2), -1.5, 5.5)
    draw_bent(after, np.array([[a, b], [c, d]]), -1.5, 5.5)
    helpers.show()


helpers.sliders(
    draw_map,
    {
        "a": "a (top left)",
        "b": "b (top right)",
        "c": "c (bottom left)",
        "d": "d (bottom right)",
    },
    a=[0, 1, 2],
    b=[-1, 0, 1],
    c=[0, 1, 2],
    d=[0, 1, 3],
)
#: Figure: a matrix bends the plane => 図: 行列による平面の変形
#: The arrows land on the columns, ({a}, {c}) and ({b}, {d}) => 矢印の行き先は、行列の列 ({a}, {c}) と ({b}, {d})
#: before => 変形前
#: after => 変形後
#: a (top left) => a（左上）
#: b (top right) => b（右上）
#: c (bottom left) => c（左下）
#: d (bottom right) => d（右下）

# %% [markdown] lang="en"
# The origin stays put, and grid lines stay straight, parallel and evenly spaced: this is a **linear map** (線形写像). The columns say where $(1, 0)$ and $(0, 1)$ land, and that settles everything else. The point $\mathbf{x}=(2, 1)$ is two blue steps and one orange step from the origin, before and after:
#
# $$
# \begin{aligned}
# A \mathbf{x} &= \begin{bmatrix} 2 & 1 \\ 2 & 3 \end{bmatrix} \begin{bmatrix} 2 \\ 1 \end{bmatrix} = 2 \begin{bmatrix} 2 \\ 2 \end{bmatrix} + 1 \begin{bmatrix} 1 \\ 3 \end{bmatrix} \\
# &= \begin{bmatrix} 2 \cdot 2+1 \cdot 1 \\ 2 \cdot 2+3 \cdot 1 \end{bmatrix} = \begin{bmatrix} 5 \\ 7 \end{bmatrix}
# \end{aligned}
# $$
#
# The first line stretches the columns and adds them, which is called a **linear combination** (線形結合). The second shows the quick way: each entry is the dot product of one row with $\mathbf{x}$.

# %% [markdown] lang="ja"
# 原点は動かず、格子の線はまっすぐ、平行、等間隔のままです。このような変形を**線形写像**（linear map）といいます。行列の列は、$(1, 0)$ と $(0, 1)$ の行き先を表しています。この 2 つが決まれば、ほかの点の行き先もすべて決まります。たとえば点 $\mathbf{x}=(2, 1)$ は、変形の前も後も、原点から青い矢印 2 本分、オレンジの矢印 1 本分だけ進んだ位置にあります。
#
# $$
# \begin{aligned}
# A \mathbf{x} &= \begin{bmatrix} 2 & 1 \\ 2 & 3 \end{bmatrix} \begin{bmatrix} 2 \\ 1 \end{bmatrix} = 2 \begin{bmatrix} 2 \\ 2 \end{bmatrix} + 1 \begin{bmatrix} 1 \\ 3 \end{bmatrix} \\
# &= \begin{bmatrix} 2 \cdot 2+1 \cdot 1 \\ 2 \cdot 2+3 \cdot 1 \end{bmatrix} = \begin{bmatrix} 5 \\ 7 \end{bmatrix}
# \end{aligned}
# $$
#
# 1 行目では、列をそれぞれ何倍かして足しています。これを**線形結合**（linear combination）といいます。2 行目は、手早く計算する方法です。行列の各行と $\mathbf{x}$ との内積を、上から順に並べればよいのです。

# %%
A @ np.array([2, 1])

# %% [markdown] lang="en"
# NumPy gets $(5, 7)$ too. Any $m \times n$ matrix turns $n$ numbers into $m$ in this way. In [chapter 1](01_linear_regression.ipynb#normal-equations), $X\mathbf{w}$ makes one prediction for each row of $X$.

# %% [markdown] lang="ja"
# NumPy でも $(5, 7)$ になりました。同じ計算で、$m \times n$ 行列は $n$ 個の数を $m$ 個の数に変えます。[第 1 章](01_linear_regression.ipynb#normal-equations)では、$X\mathbf{w}$ という 1 回の掛け算で、$X$ のすべての行の予測値を求めます。

# %% [markdown] lang="en" section="products"
# ## Matrix products and the transpose
#
# Let $B$ be the matrix that turns the plane a quarter turn to the left. It sends $(1, 0)$ to $(0, 1)$, and $(0, 1)$ to $(-1, 0)$, so those are its columns. Does it matter whether we turn first, or bend with $A$ first?

# %% [markdown] lang="ja"
# ## 行列の積と転置
#
# 平面を左に 90° 回す行列を $B$ とします。$(1, 0)$ は $(0, 1)$ に、$(0, 1)$ は $(-1, 0)$ に移るので、この 2 つの行き先が $B$ の列です。回してから $A$ で変形するのと、$A$ で変形してから回すのとで、結果は同じでしょうか。

# %% tags=["fold"] alt_en="The unit square after a turn and then a bend, and after the bend and then the turn. The two shapes differ." alt_ja="正方形を回してから変形した図と、変形してから回した図。2 つの形は異なる。"
# Figure: the order of two maps
quarter_turn = np.array([[0, -1], [1, 0]])
assert_allclose(A @ quarter_turn, [[1, -2], [3, -2]])
subtitles = ["AB: turn, then bend", "BA: bend, then turn"]
left, right = helpers.panels(
    "The order changes the result", subtitles, "x₁", "x₂", height=4.6
)
draw_bent(left, A @ quarter_turn, -5.5, 3.5)
draw_bent(right, quarter_turn @ A, -5.5, 3.5)
helpers.show()
#: Figure: the order of two maps => 図: 2 つの変形の順序
#: AB: turn, then bend => AB: 回してから変形
#: BA: bend, then turn => BA: 変形してから回す
#: The order changes the result => 順序を変えると、結果も変わる

# %% [markdown] lang="en"
# It matters. The **matrix product** (行列の積) $AB$ does $B$ first and then $A$, because in $AB\mathbf{x}$ it is $B$ that touches $\mathbf{x}$. Its columns are $A$ times each column of $B$. So its entry in row $i$ and column $j$ is the dot product of row $i$ of $A$ with column $j$ of $B$:
#
# $$
# \begin{aligned}
# AB &= \begin{bmatrix} 2 & 1 \\ 2 & 3 \end{bmatrix} \begin{bmatrix} 0 & -1 \\ 1 & 0 \end{bmatrix} \\
# &= \begin{bmatrix} 2 \cdot 0+1 \cdot 1 & 2 \cdot (-1)+1 \cdot 0 \\ 2 \cdot 0+3 \cdot 1 & 2 \cdot (-1)+3 \cdot 0 \end{bmatrix} = \begin{bmatrix} 1 & -2 \\ 3 & -2 \end{bmatrix}
# \end{aligned}
# $$
#
# The inner sizes must match: $m \times n$ times $n \times p$ gives $m \times p$. You may regroup, $(AB)C=A(BC)$, and multiply out, $A(B+C)=AB+AC$, but you may not reorder. Multiplying entry by entry is a different operation, the **Hadamard product** (アダマール積) $A \odot B$.
#
# The **transpose** (転置) $A^\top$ turns rows into columns. It lays a vector on its side, which explains the notation $\mathbf{u}^\top\mathbf{v}$: a row times a column. With our two matrices:
#
# $$
# A \odot B = \begin{bmatrix} 2 \cdot 0 & 1 \cdot (-1) \\ 2 \cdot 1 & 3 \cdot 0 \end{bmatrix} = \begin{bmatrix} 0 & -1 \\ 2 & 0 \end{bmatrix}, \qquad A^\top = \begin{bmatrix} 2 & 2 \\ 1 & 3 \end{bmatrix}
# $$

# %% [markdown] lang="ja"
# 結果は違います。$B$ の変形に続けて $A$ の変形を行う行列が、**行列の積**（matrix product）$AB$ です。$AB\mathbf{x}$ で先に $\mathbf{x}$ に掛かるのは $B$ なので、右から順に働きます。$AB$ の列は、$B$ の各列に $A$ を掛けたものです。したがって $i$ 行 $j$ 列の成分は、$A$ の第 $i$ 行と $B$ の第 $j$ 列の内積になります。
#
# $$
# \begin{aligned}
# AB &= \begin{bmatrix} 2 & 1 \\ 2 & 3 \end{bmatrix} \begin{bmatrix} 0 & -1 \\ 1 & 0 \end{bmatrix} \\
# &= \begin{bmatrix} 2 \cdot 0+1 \cdot 1 & 2 \cdot (-1)+1 \cdot 0 \\ 2 \cdot 0+3 \cdot 1 & 2 \cdot (-1)+3 \cdot 0 \end{bmatrix} = \begin{bmatrix} 1 & -2 \\ 3 & -2 \end{bmatrix}
# \end{aligned}
# $$
#
# 積を作れるのは、左の列数と右の行数が等しいときだけです。$m \times n$ 行列と $n \times p$ 行列の積は、$m \times p$ 行列になります。$(AB)C=A(BC)$ のようにかっこを付け替えたり、$A(B+C)=AB+AC$ のように展開したりはできますが、順序は入れ替えられません。同じ位置の成分どうしを掛けるのは別の計算で、**アダマール積**（Hadamard product）といい、$A \odot B$ と書きます。
#
# 行と列を入れ替えることを**転置**（transpose）といい、$A^\top$ と書きます。縦のベクトルを転置すると横になります。内積を $\mathbf{u}^\top\mathbf{v}$ と書くのは、横 1 行と縦 1 列の積だからです。先ほどの $A$ と $B$ で計算してみましょう。
#
# $$
# A \odot B = \begin{bmatrix} 2 \cdot 0 & 1 \cdot (-1) \\ 2 \cdot 1 & 3 \cdot 0 \end{bmatrix} = \begin{bmatrix} 0 & -1 \\ 2 & 0 \end{bmatrix}, \qquad A^\top = \begin{bmatrix} 2 & 2 \\ 1 & 3 \end{bmatrix}
# $$

# %%
B = np.array([[0, -1], [1, 0]])
print(A * B)  # the Hadamard product
print(A.T)
assert_allclose((A @ B).T, B.T @ A.T)
#: the Hadamard product => アダマール積

# %% [markdown] lang="en"
# Both match the pencil. The last line checks the rule $(AB)^\top=B^\top A^\top$: rows and columns trade places, so the order reverses. Also, $(A+B)^\top=A^\top+B^\top$ and $(A^\top)^\top=A$.
#
# A matrix that equals its transpose is a **symmetric matrix** (対称行列). $X^\top X$ always is one, since $(X^\top X)^\top = X^\top (X^\top)^\top = X^\top X$. It holds the dot products of the columns of $X$, and is the heart of [least squares](01_linear_regression.ipynb#normal-equations).

# %% [markdown] lang="ja"
# どちらも手計算と一致しました。最後の行では、$(AB)^\top=B^\top A^\top$ という規則を検算しています。行と列の役割が入れ替わるので、積の順序も逆になるのです。ほかに、$(A+B)^\top=A^\top+B^\top$ と $(A^\top)^\top=A$ も成り立ちます。
#
# 転置しても変わらない行列を**対称行列**（symmetric matrix）といいます。上の規則から $(X^\top X)^\top = X^\top (X^\top)^\top = X^\top X$ なので、$X^\top X$ は必ず対称行列になります。これは $X$ の列どうしの内積を並べた行列で、[最小二乗法](01_linear_regression.ipynb#normal-equations)の主役です。

# %% [markdown] lang="en" section="elimination"
# ## Row reduction
#
# Now go backward: which $\mathbf{x}$ does $A$ send to $\mathbf{b}=(5, 7)$? The rows of $A\mathbf{x}=\mathbf{b}$ are two equations, $2x_1+x_2=5$ and $2x_1+3x_2=7$. Each is a line. Step through their simplification, and watch the crossing.

# %% [markdown] lang="ja"
# ## 掃き出し法
#
# 今度は逆向きに考えます。$A$ を掛けると $\mathbf{b}=(5, 7)$ に移る点 $\mathbf{x}$ はどこでしょうか。$A\mathbf{x}=\mathbf{b}$ を 1 行ずつ書くと、連立方程式 $2x_1+x_2=5$、$2x_1+3x_2=7$ になります。どちらの式も直線を表します。スライダーで式を 1 段階ずつ簡単にしながら、交点を見ていてください。

# %% tags=["fold"] alt_en="Two lines, one for each equation, cross at the point (2, 1). Step by step they become horizontal and vertical, and the crossing stays." alt_ja="2 つの式を表す直線が、点 (2, 1) で交わる。式を変形するにつれて直線は水平と垂直になるが、交点は動かない。"
# Figure: row reduction keeps the solution
tables = np.array(
    [
        [[2, 1, 5], [2, 3, 7]],
        [[1, 0.5, 2.5], [2, 3, 7]],
        [[1, 0.5, 2.5], [0, 2, 2]],
        [[1, 0.5, 2.5], [0, 1, 1]],
        [[1, 0, 2], [0, 1, 1]],
    ]
)
assert_allclose(tables[:, :, :2] @ [2, 1], tables[:, :, 2])


def draw_equations(step: int = 0) -> None:
    title = f"Step {step}: the lines cross at (2, 1)"
    ax = helpers.figure(title, "x₁", "x₂", height=4.2)
    for (p, q, r), color, style in zip(
        tables[step], helpers.COLORS, ["-", "--"]
    ):
        label = f"{p:g} x₁ + {q:g} x₂ = {r:g}"
        ax.axline((2, 1), (2 + q, 1 - p), color=color, ls=style, label=label)
    ax.plot(2, 1, "o", color="black")
    frame(ax, -0.5, 4.5)
    helpers.show()


helpers.sliders(draw_equations, {"step": "steps taken"}, step=range(5))
#: Figure: row reduction keeps the solution => 図: 行基本変形をしても解は変わらない
#: Step {step}: the lines cross at (2, 1) => ステップ {step}: 2 本の直線は (2, 1) で交わる
#: steps taken => ステップ

# %% [markdown] lang="en"
# The lines turn, but the solution never moves. Three **elementary row operations** (行基本変形) are safe, because each can be undone: multiply a row by a nonzero number, add a multiple of one row to another, or swap two rows.
#
# **Row reduction** (掃き出し法) uses them column by column, to make a 1 on the diagonal (top left to bottom right) and zeros above and below it. The entry that becomes 1 is the **pivot** (ピボット); if it is 0, first swap in a lower row. Write only the numbers, with $\mathbf{b}$ beside $A$:
#
# 1. Divide row 1 by 2.
# 2. Subtract 2 times row 1 from row 2.
# 3. Divide row 2 by 2.
# 4. Subtract 0.5 times row 2 from row 1.
#
# $$
# \begin{aligned}
# \left[ \begin{matrix} 2 & 1 \\ 2 & 3 \end{matrix} \ \middle\vert \ \begin{matrix} 5 \\ 7 \end{matrix} \right] &\xrightarrow{1} \left[ \begin{matrix} 1 & 0.5 \\ 2 & 3 \end{matrix} \ \middle\vert \ \begin{matrix} 2.5 \\ 7 \end{matrix} \right] \xrightarrow{2} \left[ \begin{matrix} 1 & 0.5 \\ 0 & 2 \end{matrix} \ \middle\vert \ \begin{matrix} 2.5 \\ 2 \end{matrix} \right] \\
# &\xrightarrow{3} \left[ \begin{matrix} 1 & 0.5 \\ 0 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} 2.5 \\ 1 \end{matrix} \right] \xrightarrow{4} \left[ \begin{matrix} 1 & 0 \\ 0 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} 2 \\ 1 \end{matrix} \right]
# \end{aligned}
# $$
#
# The numbers on the arrows are the steps. The rows now read $x_1=2$ and $x_2=1$. In NumPy, `solve` does this.

# %% [markdown] lang="ja"
# 直線の向きは変わっても、解である交点は動きません。使ってよい操作は、「ある行を 0 でない数で何倍かする」「ある行の何倍かを別の行に足す」「2 つの行を入れ替える」の 3 つです。どれも元に戻せるので、解を変えません。これらを**行基本変形**（elementary row operations）といいます。
#
# 行基本変形で左の列から順に、対角成分（左上から右下への斜めの並び）を 1 に、その上下を 0 にしていく方法が**掃き出し法**（row reduction）です。1 にする成分を**ピボット**（pivot）と呼びます。そこが 0 のときは、先に下の行と入れ替えます。文字は省いて、$A$ の右に $\mathbf{b}$ を並べた表（拡大係数行列）で計算しましょう。
#
# 1. 1 行目を 2 で割ります。
# 2. 2 行目から、1 行目の 2 倍を引きます。
# 3. 2 行目を 2 で割ります。
# 4. 1 行目から、2 行目の 0.5 倍を引きます。
#
# $$
# \begin{aligned}
# \left[ \begin{matrix} 2 & 1 \\ 2 & 3 \end{matrix} \ \middle\vert \ \begin{matrix} 5 \\ 7 \end{matrix} \right] &\xrightarrow{1} \left[ \begin{matrix} 1 & 0.5 \\ 2 & 3 \end{matrix} \ \middle\vert \ \begin{matrix} 2.5 \\ 7 \end{matrix} \right] \xrightarrow{2} \left[ \begin{matrix} 1 & 0.5 \\ 0 & 2 \end{matrix} \ \middle\vert \ \begin{matrix} 2.5 \\ 2 \end{matrix} \right] \\
# &\xrightarrow{3} \left[ \begin{matrix} 1 & 0.5 \\ 0 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} 2.5 \\ 1 \end{matrix} \right] \xrightarrow{4} \left[ \begin{matrix} 1 & 0 \\ 0 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} 2 \\ 1 \end{matrix} \right]
# \end{aligned}
# $$
#
# 矢印の上の数は、手順の番号です。最後の表を式に戻すと、$x_1=2$、$x_2=1$ です。NumPy では、`solve` で解けます。

# %%
np.linalg.solve(A, [5, 7])

# %% [markdown] lang="en"
# NumPy agrees. Had the lines been parallel, a row would have become $0=c$. Then there is no solution, unless $c$ is 0 too: the lines coincide, and there are infinitely many. [Ridge regression](02_nonlinear_regression.ipynb#ridge) is trained by solving equations like these.

# %% [markdown] lang="ja"
# NumPy の答えも同じです。もし 2 本の直線が平行なら、途中で $0=c$ という形の行が現れます。$c$ が 0 でなければ、解はありません。$c$ も 0 なら 2 本は重なっていて、解は無数にあります。[リッジ回帰](02_nonlinear_regression.ipynb#ridge)の学習では、このような連立方程式を解きます。

# %% [markdown] lang="en" tags=["deeper"]
# ### Row reduction in code, with its steps printed
#
# Clearing a column takes two of the three operations. Divide the pivot's row by the pivot, and then subtract from every other row the multiple that leaves a zero. `M[i]` is [row `i`](A1_numpy_and_pandas.ipynb#indexing) of the array, and this function changes `M` itself.

# %% [markdown] lang="ja"
# ### 掃き出し法をコードにして、途中経過を表示する
#
# 1 つの列を掃き出すには、3 つの操作のうち 2 つを使います。ピボットの行をピボットで割り、ほかの行からは、その列が 0 になるようにピボットの行の何倍かを引きます。`M[i]` は配列の [`i` 番の行](A1_numpy_and_pandas.ipynb#indexing)です。この関数は、`M` そのものを書き換えます。


# %%
def clear_column(M: Array, row: int, column: int) -> None:
    """Make the pivot 1, and the rest of its column 0."""
    M[row] = M[row] / M[row, column]
    for i in range(len(M)):
        if i != row:
            M[i] = M[i] - M[i, column] * M[row]


#: Make the pivot 1, and the rest of its column 0. => ピボットを 1 に、同じ列のほかの成分を 0 にする。

# %% [markdown] lang="en"
# Now go through the columns. On paper, any nonzero pivot will do. A computer rounds, and dividing by a tiny number magnifies the rounding, so we swap in the row whose entry is largest in size. A column with nothing left but zeros has no pivot, and is skipped. `continue` jumps to the loop's next turn, and `break` leaves the loop.

# %% [markdown] lang="ja"
# これを左の列から順に繰り返します。手計算なら、ピボットは 0 でなければ何でもかまいません。しかしコンピュータの計算には丸め誤差があり、ごく小さな数で割ると誤差が拡大されます。そこで、絶対値が最大の成分をもつ行と入れ替えます。残りが 0 ばかりの列にはピボットがないので、飛ばします。`continue` はループの次の回へ進む命令、`break` はループを抜ける命令です。


# %%
def row_reduce(table: Array, show: bool = False) -> Array:
    M = table.astype(float)  # a copy that can hold fractions
    row = 0
    for column in range(M.shape[1]):
        if row == len(M):
            break
        best = row + int(np.argmax(np.abs(M[row:, column])))
        if abs(M[best, column]) < 1e-10:  # zero, but for rounding
            continue
        M[[row, best]] = M[[best, row]]  # swap two rows
        clear_column(M, row, column)
        if show:
            print(f"column {column + 1}, with the pivot from row {best + 1}:")
            print(M.round(3) + 0)  # adding 0 turns -0. into 0.
        row = row + 1
    return M


#: a copy that can hold fractions => 小数を入れられるコピー
#: zero, but for rounding => 丸め誤差を除けば 0
#: swap two rows => 2 つの行を入れ替える
#: column {column + 1}, with the pivot from row {best + 1}: => 第 {column + 1} 列を掃き出す（ピボットは第 {best + 1} 行から）:
#: adding 0 turns -0. into 0. => 0 を足すと、-0. が 0. になる

# %% [markdown] lang="en"
# Try three equations: $2x_2+x_3=7$, $2x_1+2x_2+4x_3=18$ and $x_1+2x_2+x_3=8$. The first has no $x_1$, so the work must start with a swap.

# %% [markdown] lang="ja"
# 3 つの式 $2x_2+x_3=7$、$2x_1+2x_2+4x_3=18$、$x_1+2x_2+x_3=8$ で試します。最初の式には $x_1$ がないので、行の入れ替えから始まるはずです。

# %%
equations = np.array([[0, 2, 1, 7], [2, 2, 4, 18], [1, 2, 1, 8]])
reduced = row_reduce(equations, show=True)
theirs = np.linalg.solve(equations[:, :3], equations[:, 3])
assert_allclose(reduced[:, 3], theirs)

# %% [markdown] lang="en"
# The last column holds the solution, $(1, 2, 3)$. Put in your own numbers to check a calculation on paper. Your swaps may differ, but the last table will be the same.

# %% [markdown] lang="ja"
# 右端の列が解 $(1, 2, 3)$ です。数を書き換えれば、手計算の検算に使えます。行の入れ替え方が違っても、最後の表は同じになります。

# %% [markdown] lang="en" section="inverse"
# ## The inverse and the rank
#
# Can a bend be undone? In the figure, compare what happens to the three dots (circle, square and triangle) under $A$ and under $C$, whose rows are $(1, 2)$ and $(2, 4)$.

# %% [markdown] lang="ja"
# ## 逆行列と階数
#
# 変形した平面は、元に戻せるでしょうか。$A$ と、1 行目が $(1, 2)$、2 行目が $(2, 4)$ の行列 $C$ とで、3 つの点（○、□、△）の行き先を比べてください。

# %% tags=["fold"] alt_en="Three points stay apart under the matrix A. Under C the plane collapses to a line, and all three land on one spot." alt_ja="行列 A では、3 つの点は別々の点に移る。C では平面が直線につぶれ、3 つとも同じ点に移る。"
# Figure: a map that can be undone, and one that cannot
dots = np.array([[1, 0], [0, 0.5], [2, -0.5]])
flat = np.array([[1, 2], [2, 4]])
assert_allclose(dots @ flat.T, [[1, 2]] * 3)
maps = {"before": np.eye(2), "after A": A, "after C": flat}
title = "C sends different points to the same place"
for ax, name in zip(helpers.panels(title, list(maps), "x₁", "x₂"), maps):
    draw_bent(ax, maps[name], -1.5, 5.5)
    for dot, marker, size in zip(dots, "so^", [13, 10, 6]):
        ax.plot(
            *(maps[name] @ dot),
            marker,
            ms=size,
            mfc="none",
            color="black",
            zorder=5,
        )
helpers.show()
#: Figure: a map that can be undone, and one that cannot => 図: 元に戻せる変形と、戻せない変形
#: before => 変形前
#: after A => A で変形
#: after C => C で変形
#: C sends different points to the same place => C では、別々の点が同じ場所に移る

# %% [markdown] lang="en"
# $A$ keeps them apart, so it can be undone. The matrix that moves nothing is the **identity matrix** (単位行列) $I$, with ones on the diagonal and zeros elsewhere. The **inverse** (逆行列) $A^{-1}$ undoes $A$: $A^{-1}A=AA^{-1}=I$. Multiplying $A\mathbf{x}=\mathbf{b}$ by it from the left gives $\mathbf{x}=A^{-1}\mathbf{b}$.
#
# Its columns are the points that $A$ sends to $(1, 0)$ and $(0, 1)$. So solve for both at once, with $I$ beside $A$, by the same four steps:
#
# $$
# \begin{aligned}
# \left[ \begin{matrix} 2 & 1 \\ 2 & 3 \end{matrix} \ \middle\vert \ \begin{matrix} 1 & 0 \\ 0 & 1 \end{matrix} \right] &\xrightarrow{1} \left[ \begin{matrix} 1 & 0.5 \\ 2 & 3 \end{matrix} \ \middle\vert \ \begin{matrix} 0.5 & 0 \\ 0 & 1 \end{matrix} \right] \\
# &\xrightarrow{2} \left[ \begin{matrix} 1 & 0.5 \\ 0 & 2 \end{matrix} \ \middle\vert \ \begin{matrix} 0.5 & 0 \\ -1 & 1 \end{matrix} \right] \\
# &\xrightarrow{3} \left[ \begin{matrix} 1 & 0.5 \\ 0 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} 0.5 & 0 \\ -0.5 & 0.5 \end{matrix} \right] \\
# &\xrightarrow{4} \left[ \begin{matrix} 1 & 0 \\ 0 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} 0.75 & -0.25 \\ -0.5 & 0.5 \end{matrix} \right]
# \end{aligned}
# $$
#
# The right half is $A^{-1}$. A square matrix that has an inverse is an **invertible matrix** (正則行列).
#
# $C$ has none: it flattens the plane, and nothing can tell the dots apart again. Its second column is twice its first, so it sends the nonzero vector $(2, -1)$ to $2 \cdot (1, 2) - (2, 4) = \mathbf{0}$.
#
# Vectors are **linearly independent** (一次独立) when none is a linear combination of the others. Otherwise, like the columns of $C$, they are **linearly dependent** (一次従属). The largest number of independent columns is the **rank** (階数), the dimension of what comes out. To find it, row reduce, and count the rows that are not all zeros: in $C$, subtracting twice row 1 wipes out row 2.

# %% [markdown] lang="ja"
# $A$ では 3 点が別々の場所に移るので、元に戻せます。何も動かさない行列を**単位行列**（identity matrix）といい、$I$ と書きます。対角成分が 1 で、ほかは 0 の行列です。$A$ の変形を元に戻す行列が**逆行列**（inverse）$A^{-1}$ で、$A^{-1}A=AA^{-1}=I$ を満たします。$A\mathbf{x}=\mathbf{b}$ の両辺に左から掛ければ、$\mathbf{x}=A^{-1}\mathbf{b}$ と解けます。
#
# 逆行列の列は、$A$ によって $(1, 0)$ と $(0, 1)$ に移る点です。そこで $A$ の右に $I$ を並べ、先ほどと同じ 4 つの手順で、2 組の連立方程式を一度に解きます。
#
# $$
# \begin{aligned}
# \left[ \begin{matrix} 2 & 1 \\ 2 & 3 \end{matrix} \ \middle\vert \ \begin{matrix} 1 & 0 \\ 0 & 1 \end{matrix} \right] &\xrightarrow{1} \left[ \begin{matrix} 1 & 0.5 \\ 2 & 3 \end{matrix} \ \middle\vert \ \begin{matrix} 0.5 & 0 \\ 0 & 1 \end{matrix} \right] \\
# &\xrightarrow{2} \left[ \begin{matrix} 1 & 0.5 \\ 0 & 2 \end{matrix} \ \middle\vert \ \begin{matrix} 0.5 & 0 \\ -1 & 1 \end{matrix} \right] \\
# &\xrightarrow{3} \left[ \begin{matrix} 1 & 0.5 \\ 0 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} 0.5 & 0 \\ -0.5 & 0.5 \end{matrix} \right] \\
# &\xrightarrow{4} \left[ \begin{matrix} 1 & 0 \\ 0 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} 0.75 & -0.25 \\ -0.5 & 0.5 \end{matrix} \right]
# \end{aligned}
# $$
#
# 右半分が $A^{-1}$ です。行数と列数が等しい行列（正方行列）のうち、逆行列をもつものを**正則行列**（invertible matrix）といいます。
#
# $C$ には逆行列がありません。平面が直線につぶれ、重なった点を区別できなくなるからです。$C$ は第 2 列が第 1 列の 2 倍なので、$\mathbf{0}$ でないベクトル $(2, -1)$ を、$2 \cdot (1, 2) - (2, 4) = \mathbf{0}$ に移してしまいます。
#
# どのベクトルも残りの線形結合では表せないとき、それらは**一次独立**（linearly independent、線形独立）であるといいます。$C$ の 2 本の列のように、そうでないときは**一次従属**（linearly dependent）です。一次独立な列の最大の本数が**階数**（rank、ランク）で、変形後の図形の次元を表します。階数を求めるには、掃き出したあとで、0 でない成分が残っている行を数えます。$C$ では、1 行目の 2 倍を引くと 2 行目が消えます。

# %%
C = np.array([[1, 2], [2, 4]])
print(np.linalg.inv(A))
print(np.linalg.matrix_rank(A), np.linalg.matrix_rank(C))

# %% [markdown] lang="en"
# `inv` finds our inverse, and `matrix_rank` the ranks, 2 and 1. An $n \times n$ matrix is invertible exactly when its rank is $n$. This is why [a redundant column](01_linear_regression.ipynb#normal-equations) is a problem in chapter 1.

# %% [markdown] lang="ja"
# `inv` で求めた逆行列は、手計算と同じです。`matrix_rank` で求めた階数は、$A$ が 2、$C$ が 1 です。$n \times n$ 行列が逆行列をもつのは、階数が $n$ のときに限ります。[ほかの列から作れる列](01_linear_regression.ipynb#normal-equations)があると第 1 章の予測式が 1 つに決まらないのは、このためです。

# %% [markdown] lang="en" tags=["deeper"]
# ### The inverse in code
#
# `row_reduce` does the work. `np.eye(n)` is the identity matrix, and if the left half does not become that, there is no inverse. `np.allclose` compares like `assert_allclose`, but answers `True` or `False`, and [`raise`](A1_numpy_and_pandas.ipynb#errors) stops with an error.

# %% [markdown] lang="ja"
# ### 逆行列をコードにする
#
# 計算は `row_reduce` に任せられます。`np.eye(n)` は単位行列です。左半分が単位行列にならなければ、逆行列はありません。`np.allclose` は、`assert_allclose` と同じように比べて、`True` か `False` を返します。[`raise`](A1_numpy_and_pandas.ipynb#errors) は、エラーを起こして止める命令です。


# %%
def invert(M: Array) -> Array:
    n = len(M)
    both = row_reduce(np.column_stack([M, np.eye(n)]))
    if not np.allclose(both[:, :n], np.eye(n)):
        raise ValueError("This matrix has no inverse.")
    return both[:, n:]


#: This matrix has no inverse. => この行列には逆行列がありません。

# %%
assert_allclose(invert(A), np.linalg.inv(A))
assert_allclose(invert(A @ B), invert(B) @ invert(A))

# %% [markdown] lang="en"
# The second line shows one more rule, $(AB)^{-1}=B^{-1}A^{-1}$. You put on socks and then shoes, and take them off in the opposite order.

# %% [markdown] lang="ja"
# 2 行目では、$(AB)^{-1}=B^{-1}A^{-1}$ という規則も確かめました。靴下、靴の順に履いたら、脱ぐときは逆の順になるのと同じです。

# %% [markdown] lang="en" section="determinant"
# ## The determinant
#
# One number tells whether a matrix flattens the plane. Change the bottom right entry of $A$, and watch the area of what was a unit square.

# %% [markdown] lang="ja"
# ## 行列式
#
# 行列が平面をつぶすかどうかは、1 つの数で判定できます。$A$ の右下の成分を変えて、面積 1 の正方形がどんな面積になるかを見てください。


# %% tags=["fold"] alt_en="The parallelogram made by the two columns of a matrix. The title gives its signed area, the determinant." alt_ja="行列の 2 本の列が作る平行四辺形。タイトルに、その符号付きの面積である行列式を示す。"
# Figure: the determinant as an area
def draw_area(d: float = 3) -> None:
    title = f"With d = {d:g}, the signed area is {2 * d - 2:g}"
    ax = helpers.figure(title, "x₁", "x₂", height=4.6)
    draw_bent(ax, np.array([[2, 1], [2, d]]), -1.5, 5.5)
    helpers.show()


helpers.sliders(draw_area, {"d": "d (bottom right)"}, d=np.arange(-1, 3.5, 0.5))
#: Figure: the determinant as an area => 図: 行列式と面積
#: With d = {d:g}, the signed area is {2 * d - 2:g} => d = {d:g} のとき、符号付きの面積は {2 * d - 2:g}
#: d (bottom right) => d（右下）

# %% [markdown] lang="en"
# The factor by which areas grow is the **determinant** (行列式), written $\det A$ or with upright bars. Ours is $2 \cdot 3 - 1 \cdot 2 = 4$, by the first formula below. It is negative when the F is mirrored, and zero exactly when there is no inverse. Only square matrices have a determinant. For two rows there are short formulas:
#
# $$
# \begin{vmatrix} a & b \\ c & d \end{vmatrix} = ad - bc, \qquad \begin{bmatrix} a & b \\ c & d \end{bmatrix}^{-1} = \frac{1}{ad - bc} \begin{bmatrix} d & -b \\ -c & a \end{bmatrix}
# $$
#
# With three rows it measures volume, and we use **cofactor expansion** (余因子展開). Choose any one row or column. For each entry, cross out its row $i$ and column $j$, take the determinant of the rest, and attach the sign $(-1)^{i+j}$: that is its **cofactor** (余因子). Multiply each entry by its cofactor, and add. Along the first row, the signs are plus, minus, plus:
#
# $$
# \begin{aligned}
# \begin{vmatrix} 1 & 2 & 3 \\ 0 & 4 & 1 \\ 2 & 1 & 5 \end{vmatrix} &= 1 \begin{vmatrix} 4 & 1 \\ 1 & 5 \end{vmatrix} - 2 \begin{vmatrix} 0 & 1 \\ 2 & 5 \end{vmatrix} + 3 \begin{vmatrix} 0 & 4 \\ 2 & 1 \end{vmatrix} \\
# &= 1 \cdot 19 - 2 \cdot (-2) + 3 \cdot (-8) = -1
# \end{aligned}
# $$

# %% [markdown] lang="ja"
# 面積が何倍になるかを表す数を**行列式**（determinant）といい、$\det A$ と書くか、成分を縦線で挟んで書きます。$A$ の行列式は、下の公式から $2 \cdot 3 - 1 \cdot 2 = 4$ です。F の字が裏返るときは負になります。行列式が 0 であることと、逆行列がないことは同じです。なお、行列式を考えるのは正方行列だけです。2 行 2 列なら、行列式にも逆行列にも簡単な公式があります。
#
# $$
# \begin{vmatrix} a & b \\ c & d \end{vmatrix} = ad - bc, \qquad \begin{bmatrix} a & b \\ c & d \end{bmatrix}^{-1} = \frac{1}{ad - bc} \begin{bmatrix} d & -b \\ -c & a \end{bmatrix}
# $$
#
# 3 行 3 列の行列式は体積の倍率で、**余因子展開**（よいんしてんかい、cofactor expansion）で計算します。まず、好きな行か列を 1 つ選びます。その各成分について、成分のある第 $i$ 行と第 $j$ 列を消した残りの行列式を求め、符号 $(-1)^{i+j}$ を付けます。これが**余因子**（cofactor）です。最後に、成分と余因子を掛けて足し合わせます。1 行目で展開すると、符号はプラス、マイナス、プラスの順です。
#
# $$
# \begin{aligned}
# \begin{vmatrix} 1 & 2 & 3 \\ 0 & 4 & 1 \\ 2 & 1 & 5 \end{vmatrix} &= 1 \begin{vmatrix} 4 & 1 \\ 1 & 5 \end{vmatrix} - 2 \begin{vmatrix} 0 & 1 \\ 2 & 5 \end{vmatrix} + 3 \begin{vmatrix} 0 & 4 \\ 2 & 1 \end{vmatrix} \\
# &= 1 \cdot 19 - 2 \cdot (-2) + 3 \cdot (-8) = -1
# \end{aligned}
# $$

# %%
D = np.array([[1, 2, 3], [0, 4, 1], [2, 1, 5]])
print(np.linalg.det(D).round(3))

# %% [markdown] lang="en"
# NumPy agrees. Swapping two rows flips the sign, multiplying a row by $c$ multiplies the determinant by $c$, and adding a multiple of another row changes nothing. Two maps in a row multiply their factors: $\det(AB)=\det A \det B$. [Chapter 1](01_linear_regression.ipynb#normal-equations) fits a line with the formula for the inverse.

# %% [markdown] lang="ja"
# NumPy の答えと一致しました。行列式は、2 つの行を入れ替えると符号が変わり、1 つの行を $c$ 倍すると $c$ 倍になります。ある行に別の行の何倍かを足しても変わりません。また、変形を続けて行うと倍率は掛け算になるので、$\det(AB)=\det A \det B$ です。[第 1 章](01_linear_regression.ipynb#normal-equations)では、逆行列の公式を使って直線を当てはめます。

# %% [markdown] lang="en" tags=["deeper"]
# ### Why that is the area, and the determinant in code
#
# Take positive entries, as in $A$. The parallelogram fits in a box of width $a+b$ and height $c+d$. Around it lie two triangles of area $ac/2$, two of area $bd/2$, and two rectangles of area $bc$. Take them away:
#
# $$
# (a + b)(c + d) - ac - bd - 2bc = ad - bc
# $$
#
# Cofactor expansion turns a determinant into smaller ones, so the function calls itself until a single number is left. `np.delete(…, j, axis=1)` leaves out column `j`. Counting from 0, the sign along the first row is `(-1) ** j`.

# %% [markdown] lang="ja"
# ### 面積になる理由と、行列式のコード
#
# $A$ のように、成分が正の場合で考えます。平行四辺形は、幅 $a+b$、高さ $c+d$ の長方形にちょうど収まります。余白は、面積 $ac/2$ の三角形 2 つ、面積 $bd/2$ の三角形 2 つ、面積 $bc$ の長方形 2 つに分けられます。これらを引きましょう。
#
# $$
# (a + b)(c + d) - ac - bd - 2bc = ad - bc
# $$
#
# 余因子展開は、行列式をひと回り小さな行列式に帰着させる方法です。そこで、数が 1 つになるまで、関数の中から同じ関数を呼び出します。`np.delete(…, j, axis=1)` は、`j` 番の列を除いた配列を返します。0 から数えるので、1 行目の符号は `(-1) ** j` です。


# %%
def determinant(M: Array) -> float:
    if len(M) == 1:
        return M[0, 0]
    total = 0.0
    for j in range(len(M)):
        rest = np.delete(M[1:], j, axis=1)
        total = total + (-1) ** j * M[0, j] * determinant(rest)
    return total


assert_allclose(determinant(D), np.linalg.det(D))

# %% [markdown] lang="en"
# This is hopeless for a large matrix: ten rows already lead to $10 \cdot 9 \cdots 1$ terms, which is over three million. Libraries use row operations to make zeros below the diagonal. Expanding along the first column, again and again, then leaves just the product of the diagonal. For our example, subtract twice row 1 from row 3, and then add $3/4$ of row 2 to it:
#
# $$
# \begin{vmatrix} 1 & 2 & 3 \\ 0 & 4 & 1 \\ 2 & 1 & 5 \end{vmatrix} = \begin{vmatrix} 1 & 2 & 3 \\ 0 & 4 & 1 \\ 0 & -3 & -1 \end{vmatrix} = \begin{vmatrix} 1 & 2 & 3 \\ 0 & 4 & 1 \\ 0 & 0 & -1/4 \end{vmatrix} = -1
# $$

# %% [markdown] lang="ja"
# この方法は、大きな行列には使えません。10 行でも、項の数は $10 \cdot 9 \cdots 1$ で 300 万を超えます。ライブラリは、行基本変形で対角成分の下をすべて 0 にします。そうすれば、第 1 列での展開を繰り返したときに、対角成分の積だけが残ります。先ほどの例なら、3 行目から 1 行目の 2 倍を引き、続けて 2 行目の $3/4$ 倍を足します。
#
# $$
# \begin{vmatrix} 1 & 2 & 3 \\ 0 & 4 & 1 \\ 2 & 1 & 5 \end{vmatrix} = \begin{vmatrix} 1 & 2 & 3 \\ 0 & 4 & 1 \\ 0 & -3 & -1 \end{vmatrix} = \begin{vmatrix} 1 & 2 & 3 \\ 0 & 4 & 1 \\ 0 & 0 & -1/4 \end{vmatrix} = -1
# $$

# %% [markdown] lang="en" section="eigen"
# ## Eigenvalues and diagonalization
#
# $A$ turns most arrows. Move the blue one, and look for directions that it only stretches.

# %% [markdown] lang="ja"
# ## 固有値と固有値分解
#
# $A$ を掛けると、たいていの矢印は向きが変わります。青い矢印を回して、向きが変わらない方向を探してください。

# %% tags=["fold"] alt_en="An arrow v, the line through it, and the arrow Av, which lies off that line unless v is an eigenvector." alt_ja="矢印 v と、それを延ばした直線と、矢印 Av。v が固有ベクトルでなければ、Av は直線から外れる。"
# Figure: looking for eigenvectors
directions = [
    (1, 0),
    (1, 0.5),
    (1, 1),
    (0.5, 1),
    (0, 1),
    (-0.5, 1),
    (-1, 1),
    (-1, 0.5),
]


def draw_direction(turn: int = 0) -> None:
    x = np.array(directions[turn])
    y = A @ x
    if np.isclose(x[0] * y[1], x[1] * y[0]):
        title = f"Found one: Av is {y @ x / (x @ x):g} times v"
    else:
        title = "Here Av leaves the line of v"
    ax = helpers.figure(title, "x₁", "x₂", height=4.6)
    ax.axline((0, 0), directions[turn], color=helpers.BLUE, ls=":")
    arrow(ax, y, helpers.ORANGE, f"Av = ({y[0]:g}, {y[1]:g})")
    arrow(ax, x, helpers.BLUE, f"v = ({x[0]:g}, {x[1]:g})")
    frame(ax, -2.5, 5.5)
    helpers.show()


helpers.sliders(draw_direction, {"turn": "direction of v"}, turn=range(8))
#: Figure: looking for eigenvectors => 図: 固有ベクトルを探す
#: Found one: Av is {y @ x / (x @ x):g} times v => 見つかりました。Av は v の {y @ x / (x @ x):g} 倍
#: Here Av leaves the line of v => この向きでは、Av は v の直線から外れる
#: direction of v => v の向き

# %% [markdown] lang="en"
# There are two. A nonzero $\mathbf{v}$ with $A\mathbf{v}=\lambda\mathbf{v}$ is an **eigenvector** (固有ベクトル), and the factor $\lambda$ is its **eigenvalue** (固有値).
#
# To find them, write the right side as $\lambda I\mathbf{v}$ and move it across: $(A-\lambda I)\mathbf{v}=\mathbf{0}$. This subtracts $\lambda$ from the diagonal of $A$. A matrix that sends a nonzero vector to zero flattens the plane, so its determinant is zero. That is the **characteristic equation** (固有方程式):
#
# $$
# \begin{aligned}
# \begin{vmatrix} 2-\lambda & 1 \\ 2 & 3-\lambda \end{vmatrix} &= (2 - \lambda)(3 - \lambda) - 2 \\
# &= \lambda^2 - 5 \lambda + 4 = (\lambda - 4)(\lambda - 1) = 0
# \end{aligned}
# $$
#
# The eigenvalues are 4 and 1. Put each back into $(A-\lambda I)\mathbf{v}=\mathbf{0}$:
#
# $$
# \begin{aligned}
# \lambda = 4: \quad &\begin{bmatrix} -2 & 1 \\ 2 & -1 \end{bmatrix} \begin{bmatrix} v_1 \\ v_2 \end{bmatrix} = \mathbf{0}, \qquad v_2 = 2 v_1 \\
# \lambda = 1: \quad &\begin{bmatrix} 1 & 1 \\ 2 & 2 \end{bmatrix} \begin{bmatrix} v_1 \\ v_2 \end{bmatrix} = \mathbf{0}, \qquad v_2 = -v_1
# \end{aligned}
# $$
#
# Each time both rows say the same thing, so only the direction is fixed. Choosing $v_1=1$ gives $(1, 2)$ and $(1, -1)$, and any nonzero multiple will do. As a check, the eigenvalues multiply to the determinant, and add up to the **trace** (トレース), the sum of the diagonal.
#
# Make the eigenvectors the columns of $P$. Put the eigenvalues, in the same order, in a **diagonal matrix** (対角行列) $\Lambda$, which is zero off the diagonal. Then $AP=P\Lambda$ says $A\mathbf{v}=\lambda\mathbf{v}$ for each column. Multiply by $P^{-1}$ from the right to get the **eigendecomposition** (固有値分解):
#
# $$
# A = P \Lambda P^{-1} = \begin{bmatrix} 1 & 1 \\ 2 & -1 \end{bmatrix} \begin{bmatrix} 4 & 0 \\ 0 & 1 \end{bmatrix} \begin{bmatrix} 1/3 & 1/3 \\ 2/3 & -1/3 \end{bmatrix}
# $$
#
# From right to left: split a vector into eigenvectors, stretch each, and add them up again. The form $P^{-1}AP=\Lambda$ is called **diagonalization** (対角化). It makes powers easy: the inner $P^{-1}P$ cancel, and $A^k=P\Lambda^kP^{-1}$.

# %% [markdown] lang="ja"
# そのような方向は 2 つあります。$A\mathbf{v}=\lambda\mathbf{v}$ を満たす $\mathbf{0}$ でないベクトル $\mathbf{v}$ を**固有ベクトル**（eigenvector）、倍率 $\lambda$（ラムダ）を**固有値**（eigenvalue）といいます。
#
# 計算で求めるには、右辺を $\lambda I\mathbf{v}$ と書き直してから移項し、$(A-\lambda I)\mathbf{v}=\mathbf{0}$ とします。$A-\lambda I$ は、$A$ の対角成分から $\lambda$ を引いた行列です。$\mathbf{0}$ でないベクトルを $\mathbf{0}$ に移す行列は平面をつぶすので、その行列式は 0 です。この条件を**固有方程式**（characteristic equation）といいます。
#
# $$
# \begin{aligned}
# \begin{vmatrix} 2-\lambda & 1 \\ 2 & 3-\lambda \end{vmatrix} &= (2 - \lambda)(3 - \lambda) - 2 \\
# &= \lambda^2 - 5 \lambda + 4 = (\lambda - 4)(\lambda - 1) = 0
# \end{aligned}
# $$
#
# 固有値は 4 と 1 です。それぞれを $(A-\lambda I)\mathbf{v}=\mathbf{0}$ に代入します。
#
# $$
# \begin{aligned}
# \lambda = 4: \quad &\begin{bmatrix} -2 & 1 \\ 2 & -1 \end{bmatrix} \begin{bmatrix} v_1 \\ v_2 \end{bmatrix} = \mathbf{0}, \qquad v_2 = 2 v_1 \\
# \lambda = 1: \quad &\begin{bmatrix} 1 & 1 \\ 2 & 2 \end{bmatrix} \begin{bmatrix} v_1 \\ v_2 \end{bmatrix} = \mathbf{0}, \qquad v_2 = -v_1
# \end{aligned}
# $$
#
# どちらの場合も 2 つの行は同じ条件を表すので、決まるのは向きだけです。$v_1=1$ と選べば、固有ベクトルは $(1, 2)$ と $(1, -1)$ です。これらを 0 以外の数で何倍したものも固有ベクトルです。検算には、固有値の積が行列式に等しく、和が対角成分の和に等しいことを使えます。対角成分の和を**トレース**（trace）といいます。
#
# 固有ベクトルを列として並べた行列を $P$ とします。固有値も同じ順に対角成分に並べ、ほかの成分が 0 の**対角行列**（diagonal matrix）$\Lambda$（大文字のラムダ）を作ります。すると、各列についての $A\mathbf{v}=\lambda\mathbf{v}$ を、$AP=P\Lambda$ とまとめて書けます。両辺に右から $P^{-1}$ を掛けたものが、**固有値分解**（eigendecomposition）です。
#
# $$
# A = P \Lambda P^{-1} = \begin{bmatrix} 1 & 1 \\ 2 & -1 \end{bmatrix} \begin{bmatrix} 4 & 0 \\ 0 & 1 \end{bmatrix} \begin{bmatrix} 1/3 & 1/3 \\ 2/3 & -1/3 \end{bmatrix}
# $$
#
# 右から順に読むと、「ベクトルを固有ベクトルの方向に分け、それぞれを伸ばし、また足し合わせる」という意味です。$P^{-1}AP=\Lambda$ の形にすることを**対角化**（diagonalization）といいます。累乗も簡単です。間に挟まる $P^{-1}P$ が消えて、$A^k=P\Lambda^k P^{-1}$ となります。

# %%
values, P = np.linalg.eig(A)  # eigenvectors of length 1, as columns
assert_allclose(P @ np.diag(values) @ np.linalg.inv(P), A)
#: eigenvectors of length 1, as columns => P の各列が、長さ 1 の固有ベクトル

# %% [markdown] lang="en"
# `eig` returns the eigenvalues and $P$, `np.diag` builds $\Lambda$, and the silent check says that the product is $A$ again.
#
# Not every matrix can be diagonalized with real numbers: the quarter turn leaves no direction alone. But a symmetric one always can, with orthogonal eigenvectors. For $S$ with the rows $(2, 1)$ and $(1, 2)$, they are $(1, 1)$ and $(1, -1)$, with the eigenvalues 3 and 1: $S$ sends them to $(3, 3)$ and $(1, -1)$, and their dot product is $1 - 1 = 0$.
#
# Scaled to length 1, they are the columns of an **orthogonal matrix** (直交行列), which only turns or mirrors. Each column's dot product is 1 with itself and 0 with the others, which says $P^\top P=I$. So its inverse is its transpose, and $S=P\Lambda P^\top$. [Principal component analysis](05_pca.ipynb#eigen) is this decomposition.

# %% [markdown] lang="ja"
# `eig` は、固有値と $P$ を返します。`np.diag` は、対角行列 $\Lambda$ を作る関数です。検算が通ったので、3 つの積は確かに $A$ に戻っています。
#
# どんな行列でも、実数の範囲で対角化できるわけではありません。たとえば 90° の回転では、すべての矢印の向きが変わります。しかし対称行列は必ず対角化でき、しかも固有ベクトルを互いに直交するように選べます。1 行目が $(2, 1)$、2 行目が $(1, 2)$ の行列 $S$ なら、固有ベクトルは $(1, 1)$ と $(1, -1)$ です。$S$ を掛けると $(3, 3)$ と $(1, -1)$ になるので、固有値は 3 と 1 です。2 本の内積は $1 - 1 = 0$ で、確かに直交しています。
#
# 互いに直交する長さ 1 の列を並べた正方行列を、**直交行列**（orthogonal matrix）といいます。回転や裏返しだけを行う行列です。列の内積は、自分自身とは 1、ほかの列とは 0 なので、$P^\top P=I$ です。つまり転置がそのまま逆行列になり、$S=P\Lambda P^\top$ と書けます。[主成分分析](05_pca.ipynb#eigen)の正体は、この分解です。

# %% [markdown] lang="en" tags=["deeper"]
# ### More about symmetric matrices
#
# Why are the eigenvectors orthogonal? Let $S\mathbf{u}=\lambda\mathbf{u}$ and $S\mathbf{v}=\mu\mathbf{v}$, with different eigenvalues. Use the rule for the transpose of a product, and $S^\top=S$:
#
# $$
# \lambda \mathbf{u}^\top \mathbf{v} = (S \mathbf{u})^\top \mathbf{v} = \mathbf{u}^\top S \mathbf{v} = \mu \mathbf{u}^\top \mathbf{v}
# $$
#
# Two different multiples of $\mathbf{u}^\top\mathbf{v}$ are equal, so it is zero.
#
# The number $\mathbf{x}^\top S\mathbf{x}$ is called a [quadratic form](A3_derivatives.ipynb#vector-gradients). If it is never negative, $S$ is **positive semi-definite** (半正定値). For a unit eigenvector it equals the eigenvalue, so no eigenvalue is then negative. Every $M^\top M$ is of this kind, because $\mathbf{x}^\top M^\top M\mathbf{x} = \lVert M\mathbf{x} \rVert^2$.
#
# For a symmetric matrix, use `np.linalg.eigh`. It lists the eigenvalues from the smallest up, while `eig` promises no order. Both may choose either sign for a vector.

# %% [markdown] lang="ja"
# ### 対称行列をもう少し詳しく
#
# 固有ベクトルが直交するのはなぜでしょうか。異なる固有値について、$S\mathbf{u}=\lambda\mathbf{u}$、$S\mathbf{v}=\mu\mathbf{v}$ とします（$\mu$ はミューと読みます）。積の転置の規則と $S^\top=S$ を使うと、次のように変形できます。
#
# $$
# \lambda \mathbf{u}^\top \mathbf{v} = (S \mathbf{u})^\top \mathbf{v} = \mathbf{u}^\top S \mathbf{v} = \mu \mathbf{u}^\top \mathbf{v}
# $$
#
# $\mathbf{u}^\top\mathbf{v}$ に異なる数を掛けたものが等しいので、この内積は 0 です。
#
# $\mathbf{x}^\top S\mathbf{x}$ という形の式を[二次形式](A3_derivatives.ipynb#vector-gradients)といいます。その値が決して負にならないとき、$S$ は**半正定値**（はんせいていち、positive semi-definite）であるといいます。$\mathbf{x}$ が長さ 1 の固有ベクトルなら二次形式の値は固有値に等しいので、半正定値の行列に負の固有値はありません。$\mathbf{x}^\top M^\top M\mathbf{x} = \lVert M\mathbf{x} \rVert^2$ ですから、$M^\top M$ の形の行列は必ず半正定値です。
#
# 対称行列には `np.linalg.eigh` を使いましょう。固有値が小さい順に並びます。`eig` のほうは、順序が決まっていません。固有ベクトルの符号は、どちらの関数でも決まっていません。

# %%
values, P = np.linalg.eigh(np.array([[2, 1], [1, 2]]))
assert_allclose(P.T @ P, np.eye(2), atol=1e-12)
values

# %% [markdown] lang="en" section="svd"
# ## The singular value decomposition
#
# Only a square matrix has eigenvalues, and a table of data is rarely square. Yet every matrix comes apart into three simple moves. Step through those of $A$.

# %% [markdown] lang="ja"
# ## 特異値分解
#
# データの表はたいてい正方行列ではないので、固有値を考えられません。それでも、どんな行列も 3 つの単純な変形に分けられます。スライダーで、$A$ の変形を 1 段階ずつ見てください。


# %% tags=["fold"] alt_en="A circle with two perpendicular arrows, beside the ellipse that it becomes after a turn, a stretch along the axes and another turn." alt_ja="直交する 2 本の矢印を描いた円と、それを回し、軸に沿って伸び縮みさせ、もう一度回してできる楕円。"
# Figure: turn, stretch, turn
def draw_moves(step: int = 3) -> None:
    inward = np.linalg.eigh(A.T @ A)[1][:, 1]
    inward = np.abs(inward)
    axes_in = np.column_stack([inward, quarter_turn @ inward])
    stretch = np.diag(np.linalg.norm(A @ axes_in, axis=0))
    move = [np.eye(2), axes_in.T, stretch @ axes_in.T, A][step]
    name = [
        "0: the start",
        "1: turned",
        "2: stretched along the axes",
        "3: turned again, which gives A",
    ][step]
    around = np.linspace(0, 2 * np.pi, 100)
    title = "A matrix turns, stretches, and turns again"
    both = helpers.panels(title, ["before", name], "x₁", "x₂", height=4.6)
    for ax, matrix in zip(both, [np.eye(2), move]):
        ax.plot(
            *(matrix @ [np.cos(around), np.sin(around)]), color="black", lw=1
        )
        arrow(ax, matrix @ axes_in[:, 0], helpers.BLUE, "v₁ and where it lands")
        arrow(
            ax, matrix @ axes_in[:, 1], helpers.ORANGE, "v₂ and where it lands"
        )
        frame(ax, -4.4, 4.4)
    helpers.show()


helpers.sliders(draw_moves, {"step": "steps taken"}, step=range(4))
#: Figure: turn, stretch, turn => 図: 回して、伸ばして、また回す
#: 0: the start => 0: 最初の状態
#: 1: turned => 1: 回す
#: 2: stretched along the axes => 2: 軸に沿って伸び縮みさせる
#: 3: turned again, which gives A => 3: もう一度回すと、A の変形になる
#: A matrix turns, stretches, and turns again => 行列の変形は、回転、伸び縮み、回転に分けられる
#: before => 変形前
#: v₁ and where it lands => v₁ とその行き先
#: v₂ and where it lands => v₂ とその行き先
#: steps taken => ステップ

# %% [markdown] lang="en"
# The circle becomes an ellipse, and the two arrows stay orthogonal. This is the **singular value decomposition** (特異値分解, SVD), $M=U\Sigma V^\top$. The orthogonal $V^\top$ and $U$ turn or mirror. The diagonal $\Sigma$ (a capital sigma) stretches by the **singular values** (特異値) $\sigma_1 \ge \sigma_2 \ge \cdots \ge 0$. The columns of $U$ and $V$ are the left and right **singular vectors** (特異ベクトル). In bold, $\mathbf{u}_i$ and $\mathbf{v}_i$ are whole columns, and $M\mathbf{v}_i=\sigma_i\mathbf{u}_i$.
#
# How do we find them? Transposing reverses a product, and $U^\top U=I$, so $U$ drops out of $M^\top M$:
#
# $$
# M^\top M = (V \Sigma^\top U^\top)(U \Sigma V^\top) = V (\Sigma^\top \Sigma) V^\top
# $$
#
# That is the eigendecomposition of a symmetric matrix, with the eigenvalues $\sigma_i^2$, and it gives a recipe. Try it on a matrix with three rows:
#
# $$
# M = \begin{bmatrix} 1 & 1 \\ 1 & 0 \\ 0 & 1 \end{bmatrix}, \qquad M^\top M = \begin{bmatrix} 1 & 1 & 0 \\ 1 & 0 & 1 \end{bmatrix} \begin{bmatrix} 1 & 1 \\ 1 & 0 \\ 0 & 1 \end{bmatrix} = \begin{bmatrix} 2 & 1 \\ 1 & 2 \end{bmatrix}
# $$
#
# 1. Find the eigenvalues of $M^\top M$. It is the $S$ of the last section, so they are 3 and 1.
# 2. Their roots are the singular values, $\sqrt{3}$ and 1.
# 3. Its unit eigenvectors are $\mathbf{v}_1=(1, 1)/\sqrt{2}$ and $\mathbf{v}_2=(1, -1)/\sqrt{2}$.
# 4. Compute $\mathbf{u}_i=M\mathbf{v}_i/\sigma_i$. $M$ sends $(1, 1)$ to $(2, 1, 1)$, so $\mathbf{u}_1=(2, 1, 1)/\sqrt{6}$. Likewise $\mathbf{u}_2=(0, 1, -1)/\sqrt{2}$.
#
# $$
# \begin{bmatrix} 1 & 1 \\ 1 & 0 \\ 0 & 1 \end{bmatrix} = \begin{bmatrix} 2/\sqrt{6} & 0 \\ 1/\sqrt{6} & 1/\sqrt{2} \\ 1/\sqrt{6} & -1/\sqrt{2} \end{bmatrix} \begin{bmatrix} \sqrt{3} & 0 \\ 0 & 1 \end{bmatrix} \begin{bmatrix} 1/\sqrt{2} & 1/\sqrt{2} \\ 1/\sqrt{2} & -1/\sqrt{2} \end{bmatrix}
# $$
#
# This is the short form. The full form makes $U$ square with one more orthogonal unit column, $(1, -1, -1)/\sqrt{3}$, and gives $\Sigma$ a row of zeros. For a wide matrix, start from the smaller $MM^\top$: its eigenvectors are the $\mathbf{u}_i$, and $\mathbf{v}_i=M^\top\mathbf{u}_i/\sigma_i$.

# %% [markdown] lang="ja"
# 円は楕円になり、2 本の矢印は直交したままです。この分け方 $M=U\Sigma V^\top$ を**特異値分解**（singular value decomposition、SVD）といいます。$V^\top$ と $U$ は直交行列で、回転や裏返しを受け持ちます。$\Sigma$（大文字のシグマ）は伸び縮みを表す対角行列です。その倍率は小文字のシグマで書き、 $\sigma_1 \ge \sigma_2 \ge \cdots \ge 0$ が**特異値**（singular value）です。$U$ の列を左**特異ベクトル**（singular vector）、$V$ の列を右特異ベクトルといいます。それぞれの第 $i$ 列を太字で $\mathbf{u}_i$、$\mathbf{v}_i$ と書くと、$M\mathbf{v}_i=\sigma_i\mathbf{u}_i$ が成り立ちます。
#
# では、どうやって求めるのでしょうか。転置すると積の順序が逆になり、$U^\top U=I$ なので、$M^\top M$ を作ると $U$ が消えます。
#
# $$
# M^\top M = (V \Sigma^\top U^\top)(U \Sigma V^\top) = V (\Sigma^\top \Sigma) V^\top
# $$
#
# 右辺は対称行列の固有値分解の形で、固有値は $\sigma_i^2$ です。ここから計算の手順がわかります。3 行 2 列の行列でやってみましょう。
#
# $$
# M = \begin{bmatrix} 1 & 1 \\ 1 & 0 \\ 0 & 1 \end{bmatrix}, \qquad M^\top M = \begin{bmatrix} 1 & 1 & 0 \\ 1 & 0 & 1 \end{bmatrix} \begin{bmatrix} 1 & 1 \\ 1 & 0 \\ 0 & 1 \end{bmatrix} = \begin{bmatrix} 2 & 1 \\ 1 & 2 \end{bmatrix}
# $$
#
# 1. $M^\top M$ の固有値を求めます。前の節の $S$ と同じ行列なので、3 と 1 です。
# 2. その平方根 $\sqrt{3}$ と 1 が、特異値です。
# 3. 長さ 1 の固有ベクトルは、$\mathbf{v}_1=(1, 1)/\sqrt{2}$ と $\mathbf{v}_2=(1, -1)/\sqrt{2}$ です。
# 4. $\mathbf{u}_i=M\mathbf{v}_i/\sigma_i$ を計算します。$(1, 1)$ に $M$ を掛けると $(2, 1, 1)$ なので、$\mathbf{u}_1=(2, 1, 1)/\sqrt{6}$ です。同様に、$\mathbf{u}_2=(0, 1, -1)/\sqrt{2}$ です。
#
# $$
# \begin{bmatrix} 1 & 1 \\ 1 & 0 \\ 0 & 1 \end{bmatrix} = \begin{bmatrix} 2/\sqrt{6} & 0 \\ 1/\sqrt{6} & 1/\sqrt{2} \\ 1/\sqrt{6} & -1/\sqrt{2} \end{bmatrix} \begin{bmatrix} \sqrt{3} & 0 \\ 0 & 1 \end{bmatrix} \begin{bmatrix} 1/\sqrt{2} & 1/\sqrt{2} \\ 1/\sqrt{2} & -1/\sqrt{2} \end{bmatrix}
# $$
#
# これは、必要な列だけを残した形です。完全な形にするには、ほかの列と直交する単位ベクトル $(1, -1, -1)/\sqrt{3}$ を加えて $U$ を正方行列にし、$\Sigma$ の下に 0 の行を足します。横長の行列では、小さくて済む $MM^\top$ から始めましょう。その固有ベクトルが $\mathbf{u}_i$ で、$\mathbf{v}_i=M^\top\mathbf{u}_i/\sigma_i$ です。

# %%
M = np.array([[1, 1], [1, 0], [0, 1]])
U, sigma, Vt = np.linalg.svd(M, full_matrices=False)  # the short form
sigma
#: the short form => 必要な列だけを残した形

# %% [markdown] lang="en"
# These are $\sqrt{3}$ and 1. NumPy returns $V^\top$, and may flip the signs of a pair $\mathbf{u}_i$, $\mathbf{v}_i$ together. The rank is the number of nonzero singular values. Keeping only the largest few compresses a table, as in {ref:experiment} and [chapter 5](05_pca.ipynb#svd).

# %% [markdown] lang="ja"
# 確かに $\sqrt{3}$ と 1 です。なお、NumPy が返すのは、$V$ ではなく $V^\top$ です。また、$\mathbf{u}_i$ と $\mathbf{v}_i$ の符号が、手計算とそろって逆になることがあります。0 でない特異値の個数は、階数に等しくなります。大きい特異値だけを残せば、表を圧縮できます。{ref:experiment} と[第 5 章](05_pca.ipynb#svd)で試します。

# %% tags=["fold"]
# Checks of the numbers in the text
assert u @ v == 5
assert_allclose(cosine, np.cos(np.radians(45)))
assert_allclose(np.linalg.inv(A), [[0.75, -0.25], [-0.5, 0.5]])
assert_allclose(C @ [2, -1], 0)
assert_allclose([np.linalg.det(A), np.linalg.det(D)], [4, -1])
P_hand = np.array([[1, 1], [2, -1]])
assert_allclose(np.linalg.inv(P_hand), np.array([[1, 1], [2, -1]]) / 3)
assert_allclose(A @ P_hand, P_hand @ np.diag([4, 1]))
V_hand = np.array([[1, 1], [1, -1]]) / np.sqrt(2)
assert_allclose(M.T @ M, [[2, 1], [1, 2]])
assert_allclose(M.T @ M @ V_hand, V_hand @ np.diag([3, 1]))
U_hand = np.array([[2, 0, 1], [1, 1, -1], [1, -1, -1]]) / np.sqrt([6, 2, 3])
assert_allclose(U_hand.T @ U_hand, np.eye(3), atol=1e-12)
assert_allclose(U_hand[:, :2] @ np.diag(sigma) @ V_hand.T, M, atol=1e-12)
#: Checks of the numbers in the text => 本文の数値の検算

# %% [markdown] lang="en" section="mistakes" tags=["deeper"]
# ## Four traps in NumPy
#
# None of these raises an error, which is what makes them dangerous. First, `**` works entry by entry, like `*`. So `A ** -1.0` is a table of reciprocals, and not the inverse, and `A ** 2` is not $AA$.

# %% [markdown] lang="ja"
# ## NumPy の 4 つの落とし穴
#
# どれもエラーにならないので、気づきにくい間違いです。1 つ目は累乗です。`**` は、`*` と同じく成分ごとの計算です。`A ** -1.0` は逆数を並べた表で、逆行列ではありません。`A ** 2` も $AA$ とは別物です。

# %%
print(A**2)
print(A @ A)

# %% [markdown] lang="en"
# Second, eigenvectors are the columns of the result. `P[0]` is a row, and fails the test $A\mathbf{v}=\lambda\mathbf{v}$.

# %% [markdown] lang="ja"
# 2 つ目は、固有ベクトルの取り出し方です。固有ベクトルは、結果の列に入っています。`P[0]` は行なので、$A\mathbf{v}=\lambda\mathbf{v}$ を満たしません。

# %%
values, P = np.linalg.eig(A)
print("column:", np.allclose(A @ P[:, 0], values[0] * P[:, 0]))
print("row:", np.allclose(A @ P[0], values[0] * P[0]))
#: column: => 列:
#: row: => 行:

# %% [markdown] lang="en"
# Third, singular values are not the eigenvalues of the matrix itself. For $A$, whose eigenvalues are 4 and 1, they are close enough to fool you. (`compute_uv=False` asks for the singular values alone.)

# %% [markdown] lang="ja"
# 3 つ目は、特異値と固有値の混同です。特異値は、その行列自身の固有値ではありません。$A$ の固有値は 4 と 1 で、特異値と紛らわしいほど近い値です。`compute_uv=False` を付けると、特異値だけが返ります。

# %%
np.linalg.svd(A, compute_uv=False).round(2)

# %% [markdown] lang="en"
# Fourth, a small determinant does not mean that a matrix is nearly flat. Shrinking ten axes to a tenth is easily undone, yet its determinant is tiny. Ask `matrix_rank` instead, which compares the singular values with the largest one.

# %% [markdown] lang="ja"
# 4 つ目は、行列式が小さいだけで「ほとんどつぶれている」と考えることです。10 本の軸をすべて 10 分の 1 に縮める変形は簡単に元に戻せますが、行列式はごく小さな値になります。判定には `matrix_rank` を使いましょう。各特異値を、最大の特異値と比べて調べる関数です。

# %%
shrink = 0.1 * np.eye(10)
print(f"{np.linalg.det(shrink):.0e}", np.linalg.matrix_rank(shrink))

# %% [markdown] lang="en"
# The determinant is $10^{-10}$, and the rank is a full 10.

# %% [markdown] lang="ja"
# 行列式は $10^{-10}$ ですが、階数は 10 のままです。

# %% [markdown] lang="en" section="recap"
# ## The chapter in one table
#
# | What | Meaning | In NumPy |
# |---|---|---|
# | $\mathbf{u}^\top\mathbf{v}$ | Length times shadow | `u @ v` |
# | $\lVert\mathbf{u}\rVert$ | Length | `np.linalg.norm(u)` |
# | $AB$ | First $B$, then $A$ | `A @ B` |
# | $A^{-1}\mathbf{b}$ | The point that lands on $\mathbf{b}$ | `np.linalg.solve(A, b)` |
# | Rank | Dimensions that survive | `np.linalg.matrix_rank(A)` |
# | $\det A$ | Signed factor of area | `np.linalg.det(A)` |
# | $P\Lambda P^{-1}$ | Stretch along the eigenvectors | `np.linalg.eig(A)` |
# | $U\Sigma V^\top$ | Turn, stretch, turn | `np.linalg.svd(A)` |
#
# For a square matrix, these all say the same: it has no inverse; its columns are dependent; its determinant is zero; zero is an eigenvalue.

# %% [markdown] lang="ja"
# ## この章のまとめ
#
# | 式や用語 | 意味 | NumPy |
# |---|---|---|
# | $\mathbf{u}^\top\mathbf{v}$ | 長さと影の積 | `u @ v` |
# | $\lVert\mathbf{u}\rVert$ | 長さ | `np.linalg.norm(u)` |
# | $AB$ | $B$ で変形してから $A$ で変形する | `A @ B` |
# | $A^{-1}\mathbf{b}$ | $\mathbf{b}$ に移る点 | `np.linalg.solve(A, b)` |
# | 階数 | つぶれずに残る次元 | `np.linalg.matrix_rank(A)` |
# | $\det A$ | 面積の倍率（符号付き） | `np.linalg.det(A)` |
# | $P\Lambda P^{-1}$ | 固有ベクトルの方向に伸ばす | `np.linalg.eig(A)` |
# | $U\Sigma V^\top$ | 回して、伸ばして、また回す | `np.linalg.svd(A)` |
#
# 正方行列では、「逆行列がない」「列が一次独立でない」「行列式が 0 である」「固有値に 0 がある」は、どれも同じことを表しています。

# %% [markdown] lang="en" section="reading"
# ## Further reading
#
# - [Dive into Deep Learning](https://d2l.ai/chapter_appendix-mathematics-for-deep-learning/geometry-linear-algebraic-ops.html) has more geometry.
# - [NumPy's tutorial](https://github.com/numpy/numpy-tutorials/blob/main/content/tutorial-svd.md) compresses a photograph.
# - [特異値分解の概要と例題](https://pictblog.com/mathmat-svd) (in Japanese) has more practice.

# %% [markdown] lang="ja"
# ## 次に読むもの
#
# - [Dive into Deep Learning の付録](https://d2l.ai/chapter_appendix-mathematics-for-deep-learning/geometry-linear-algebraic-ops.html)（英語）: 線形写像、階数、行列式を、図形として説明しています。
# - [NumPy のチュートリアル](https://github.com/numpy/numpy-tutorials/blob/main/content/tutorial-svd.md)（英語）: 特異値分解で写真を圧縮します。
# - [特異値分解の概要と例題](https://pictblog.com/mathmat-svd): 特異値分解の計算に必要な事項がまとまっています。

# %% [markdown] lang="en" part="experiment" section="experiment"
# ## Experiment
#
# A gray picture is a matrix of brightnesses. Multiplied out, its SVD is a sum of layers, $\sigma_1 \mathbf{u}_1 \mathbf{v}_1^\top + \sigma_2 \mathbf{u}_2 \mathbf{v}_2^\top + \cdots$. Each layer is a column times a row: a whole table of rank 1, stored as just two vectors and a number. Keeping the first few layers is a **low-rank approximation** (低ランク近似).
#
# Add noise to a picture, and rebuild it from some of its layers. Change the values in the next cell and run the cells from there on, or run `mlcourse run A2 -p layers 3 -p noise 0` in a terminal. The cell after it states the allowed range of each value.
#
# Guess before you run. Which needs more layers, the upright wall or the slanted roof? With noise, does every further layer bring you closer to the clean picture? From how many layers on does this take more room than the picture itself?

# %% [markdown] lang="ja"
# ## 実験
#
# 白黒の画像は、明るさを並べた行列です。その特異値分解を展開すると、$\sigma_1 \mathbf{u}_1 \mathbf{v}_1^\top + \sigma_2 \mathbf{u}_2 \mathbf{v}_2^\top + \cdots$ という和になります。各項を、重ね合わせる「層」と考えましょう。1 つの層は縦 1 列と横 1 行の積で、階数 1 の行列です。画像と同じ大きさなのに、ベクトル 2 本と数 1 つで保存できます。最初の何層かだけを残すことを、**低ランク近似**（low-rank approximation）といいます。
#
# 画像にノイズを加え、一部の層だけから復元してみましょう。次のセルの値を書き換えてそこから先を実行するか、ターミナルで `mlcourse run A2 --lang ja -p layers 3 -p noise 0` を実行します。指定できる値の範囲は、その次のセルに書いてあります。
#
# 実行する前に、結果を予想してみてください。まっすぐな壁と斜めの屋根では、どちらに多くの層が必要でしょうか。ノイズがあるとき、層を増やすほど元の画像に近づくでしょうか。保存する数の個数が元の画像を上回るのは、何層からでしょうか。

# %% tags=["parameters"]
layers = 6  # how many singular values to keep
noise = 0.15  # the strength of the noise; black is 0 and white is 1
seed = 0  # seed of the noise
#: how many singular values to keep => 残す特異値の個数
#: the strength of the noise; black is 0 and white is 1 => ノイズの強さ（黒が 0、白が 1）
#: seed of the noise => ノイズの乱数のシード

# %%
practice.validate(
    globals(), layers=practice.Integer(1, 60), noise=practice.Real(0, 1)
)

# %% [markdown] lang="en"
# The folded cell defines `house()`, which returns the picture. We add [random noise](A1_numpy_and_pandas.ipynb#random) to it, and then add up the layers. `np.outer` multiplies a column by a row.

# %% [markdown] lang="ja"
# 折りたたんだセルの `house()` は、家の画像を返す関数です。この画像に[乱数のノイズ](A1_numpy_and_pandas.ipynb#random)を加えてから、層を足し合わせていきます。`np.outer` は、縦 1 列と横 1 行の積を求める関数です。


# %% tags=["fold", "definition"]
# The picture of a house
def house() -> Array:
    y, x = np.mgrid[:60, :80]
    picture = np.full((60, 80), 0.75)
    picture[52:] = 0.4
    picture[28:52, 14:46] = 1
    picture[38:52, 19:26] = 0.2
    picture[34:42, 32:41] = 0.2
    picture[(y < 28) & (y > 7 + abs(x - 29.5))] = 0.1
    picture[(x - 65) ** 2 + (y - 13) ** 2 < 60] = 1
    return picture


#: The picture of a house => 家の画像

# %%
clean = house()
rng = np.random.default_rng(seed)
noisy = clean + noise * rng.normal(size=clean.shape)
U_noisy, sigma_noisy, Vt_noisy = np.linalg.svd(noisy, full_matrices=False)
rebuilt = np.zeros(clean.shape)
for i in range(layers):
    rebuilt = rebuilt + sigma_noisy[i] * np.outer(U_noisy[:, i], Vt_noisy[i])

# %% [markdown] lang="en"
# Each error below is the distance from the clean picture, with all pixels taken as one long vector: `error_of_noisy` for the noisy picture, and `error_of_rebuilt` for the rebuilt one. `share_stored` compares the count of numbers in the layers with the count of pixels.

# %% [markdown] lang="ja"
# 結果の誤差（error）は、全画素を 1 本の長いベクトルとみなしたときの、元の画像との距離です。`error_of_noisy` がノイズを加えた画像の、`error_of_rebuilt` が復元した画像の誤差です。`share_stored` は、層の保存に必要な数の個数を、画素の数で割った値です。

# %% tags=["fold"] alt_en="A picture of a house, the same with noise, and the picture rebuilt from the chosen number of layers." alt_ja="家の画像、それにノイズを加えた画像、指定した数の層から復元した画像。"
# Figure and results of the experiment
pictures = {"clean": clean, "with noise": noisy, "rebuilt": rebuilt}
title = f"Rebuilt from {layers} of the 60 layers"
for ax, name in zip(
    helpers.panels(title, list(pictures), height=3.2), pictures
):
    ax.imshow(pictures[name], cmap="gray", vmin=0, vmax=1)
    ax.set(xticks=[], yticks=[])
helpers.show()
practice.record(
    error_of_noisy=np.linalg.norm(noisy - clean),
    error_of_rebuilt=np.linalg.norm(rebuilt - clean).round(6),
    share_stored=layers * (sum(clean.shape) + 1) / clean.size,
)
#: Figure and results of the experiment => 実験の図と結果
#: clean => 元の画像
#: with noise => ノイズあり
#: rebuilt => 復元した画像
#: Rebuilt from {layers} of the 60 layers => 60 層のうち {layers} 層から復元

# %% [markdown] lang="en" part="build" section="build"
# ## Build it yourself
#
# Nobody solves the characteristic equation of a large matrix. There is a simpler way: multiply a vector by the matrix again and again. Its part along each eigenvector is stretched by that eigenvalue every time, so the part with the eigenvalue of largest size soon outgrows the rest. This is the **power method** (べき乗法). You will use it to find a picture's first layer. You may use `np.linalg.norm`, but not NumPy's functions for eigenvalues and singular values, such as `eig`, `eigh` and `svd`.

# %% [markdown] lang="ja"
# ## 自分で作る
#
# 大きな行列の固有値を、固有方程式から求めることはありません。もっと簡単な方法があります。適当なベクトルに、行列を何度も掛けるのです。各固有ベクトルの方向の成分は、掛けるたびに固有値倍されます。そのため、固有値の絶対値が最大の方向が、やがてほかを圧倒します。この方法を**べき乗法**（power method）といいます。これを使って、画像の最初の層を求めましょう。`np.linalg.norm` は使ってかまいませんが、`eig`、`eigh`、`svd` など、固有値や特異値を求める NumPy の関数は使えません。

# %% include="stages"


# %% [markdown] lang="en"
# ### Stage 1: one step
#
# Multiply the vector `v` by the symmetric matrix `S`, and return the result scaled to length 1.

# %% [markdown] lang="ja"
# ### ステップ 1: 1 回掛ける
#
# ベクトル `v` に対称行列 `S` を掛け、その結果を長さ 1 に直して返してください。


# %% exercise="power_step" tags=["build"]
def power_step(S: Array, v: Array) -> Array:
    """Return the unit vector in the direction of S v."""
    # BEGIN SOLUTION
    w = S @ v
    return w / np.linalg.norm(w)
    # END SOLUTION


#: Return the unit vector in the direction of S v. => S v と同じ向きの単位ベクトルを返す。

# %% [markdown] lang="en" role="hint"
# Multiply first, and then divide the new vector by its own length.

# %% [markdown] lang="ja" role="hint"
# 先に掛け算をしてから、できたベクトルをそれ自身の長さで割ります。

# %% [markdown] lang="en" role="solution"
# Only the direction matters. Without the division, the entries would soon grow too large, or too small, to store.

# %% [markdown] lang="ja" role="solution"
# 必要なのは向きだけです。長さで割らないと、成分がすぐに、コンピュータで表せないほど大きく（または小さく）なってしまいます。

# %% [markdown] lang="en"
# ### Stage 2: the largest eigenvalue
#
# Starting from `v`, apply `power_step` `steps` times. For a unit eigenvector, $\mathbf{v}^\top S\mathbf{v} = \lambda\mathbf{v}^\top\mathbf{v} = \lambda$. Return that number for your last vector, and then the vector itself, as in `return value, v`.

# %% [markdown] lang="ja"
# ### ステップ 2: 最大の固有値
#
# `v` から始めて、`power_step` を `steps` 回繰り返します。長さ 1 の固有ベクトルなら、$\mathbf{v}^\top S\mathbf{v} = \lambda\mathbf{v}^\top\mathbf{v} = \lambda$ です。最後のベクトルについてこの値を求め、`return value, v` のように、値とベクトルをこの順に返してください。


# %% exercise="top_eigenpair" tags=["build"]
def top_eigenpair(S: Array, v: Array, steps: int) -> tuple[float, Array]:
    """Return the estimated eigenvalue and eigenvector."""
    # BEGIN SOLUTION
    for step in range(steps):
        v = power_step(S, v)
    return v @ S @ v, v
    # END SOLUTION


#: Return the estimated eigenvalue and eigenvector. => 固有値と固有ベクトルの推定値を返す。

# %% [markdown] lang="en" role="hint"
# Store each result, `v = power_step(S, v)`, so that the next step starts from it.

# %% [markdown] lang="ja" role="hint"
# `v = power_step(S, v)` のように結果を代入して、次の回がそこから始まるようにします。

# %% [markdown] lang="en" role="solution"
# At every step, the second eigenvector's share shrinks by the ratio of the two eigenvalues. The closer they are, the more steps you need.

# %% [markdown] lang="ja" role="solution"
# 2 番目の固有ベクトルの割合は、1 回ごとに、2 つの固有値の比の分だけ小さくなります。固有値どうしが近いほど、多くの回数が必要です。

# %% [markdown] lang="en"
# ### Stage 3: the first layer
#
# Return the matrix $\sigma_1\mathbf{u}_1\mathbf{v}_1^\top$ for any matrix `M`. Get $\mathbf{v}_1$ from `top_eigenpair` on $M^\top M$, passing on `v` and `steps`. Then follow the recipe of {ref:svd}.

# %% [markdown] lang="ja"
# ### ステップ 3: 最初の層
#
# 任意の行列 `M` について、行列 $\sigma_1\mathbf{u}_1\mathbf{v}_1^\top$ を返してください。$\mathbf{v}_1$ は、$M^\top M$ と `v`、`steps` を `top_eigenpair` に渡して求めます。そのあとは {ref:svd} の手順のとおりです。


# %% exercise="first_layer" tags=["build"]
def first_layer(M: Array, v: Array, steps: int) -> Array:
    """Return a matrix of rank 1, in the shape of M."""
    # BEGIN SOLUTION
    value, v = top_eigenpair(M.T @ M, v, steps)
    sigma = np.sqrt(value)
    u = M @ v / sigma
    return sigma * np.outer(u, v)
    # END SOLUTION


#: Return a matrix of rank 1, in the shape of M. => M と同じ形の、階数 1 の行列を返す。

# %% [markdown] lang="en" role="hint"
# The singular value is the root of the eigenvalue, and $\mathbf{u}_1 = M\mathbf{v}_1/\sigma_1$. The column times the row is `np.outer(u, v)`.

# %% [markdown] lang="ja" role="hint"
# 特異値は固有値の平方根で、$\mathbf{u}_1 = M\mathbf{v}_1/\sigma_1$ です。縦 1 列と横 1 行の積は `np.outer(u, v)` で求めます。

# %% [markdown] lang="en" role="solution"
# The $\sigma_1$ cancels, so `np.outer(M @ v, v)` is the same. The sign of $\mathbf{v}_1$ does not matter either, since it appears twice.

# %% [markdown] lang="ja" role="solution"
# $\sigma_1$ は約分されるので、`np.outer(M @ v, v)` でも同じです。$\mathbf{v}_1$ は 2 回掛かるので、その符号も結果に影響しません。

# %% [markdown] lang="en"
# ### Yours beside NumPy's
#
# Subtract the first layer from a picture, and the first layer of what remains is the second. Once all three stages pass, the next cell peels three layers off the house. A layer's length, taken as one long vector, is its singular value.

# %% [markdown] lang="ja"
# ### NumPy と比べる
#
# 画像から最初の層を引くと、残りの最初の層は、元の画像の 2 番目の層です。3 つのステップにすべて正解すると、次のセルが、家の画像から層を 3 枚はがします。層を 1 本の長いベクトルとみなしたときの長さが、その層の特異値です。

# %% tags=["build"]
if practice.solved("A2.power_step", "A2.top_eigenpair", "A2.first_layer"):
    remainder = house()
    for expected in np.linalg.svd(house(), compute_uv=False)[:3]:
        layer = first_layer(remainder, np.arange(80), 200)
        remainder = remainder - layer
        print(f"yours: {np.linalg.norm(layer):.4f}  NumPy: {expected:.4f}")
        assert_allclose(np.linalg.norm(layer), expected)
#: yours: {np.linalg.norm(layer):.4f}  NumPy: {expected:.4f} => 自作: {np.linalg.norm(layer):.4f}  NumPy: {expected:.4f}

# %% part="exercises" include="exercises"


# %% [markdown] lang="en"
# ### Exercise 1: a dot product and a distance
#
# Work all but the last exercise on paper, and type only the result. Fractions such as `1 / 3` and roots such as `2 ** 0.5` are fine.
#
# For $\mathbf{u}=(4, 2, 5)$ and $\mathbf{v}=(2, -1, -1)$, find the dot product and the distance. Type them as a list, in that order.

# %% [markdown] lang="ja"
# ### 演習 1: 内積と距離
#
# 最後の 1 問以外は、紙の上で計算して、結果だけを入力してください。分数は `1 / 3`、平方根は `2 ** 0.5` のように書けます。
#
# $\mathbf{u}=(4, 2, 5)$ と $\mathbf{v}=(2, -1, -1)$ の内積と距離を求め、この順にリストで入力してください。

# %% exercise="dot_and_distance"
dot_and_distance = [1, 7]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# For the distance, subtract first, and then take the length; see {ref:dot}.

# %% [markdown] lang="ja" role="hint"
# 距離は、先に引き算をしてから長さを求めます。{ref:dot} を見てください。

# %% [markdown] lang="en" role="solution"
# $$
# \begin{aligned}
# \mathbf{u}^\top \mathbf{v} &= 4 \cdot 2 + 2 \cdot (-1) + 5 \cdot (-1) = 1 \\
# \mathbf{u} - \mathbf{v} &= (4 - 2, 2 + 1, 5 + 1) = (2, 3, 6) \\
# \lVert \mathbf{u} - \mathbf{v} \rVert &= \sqrt{4 + 9 + 36} = 7
# \end{aligned}
# $$
#
# The dot product is small for vectors of this length, so they are nearly orthogonal.

# %% [markdown] lang="ja" role="solution"
# $$
# \begin{aligned}
# \mathbf{u}^\top \mathbf{v} &= 4 \cdot 2 + 2 \cdot (-1) + 5 \cdot (-1) = 1 \\
# \mathbf{u} - \mathbf{v} &= (4 - 2, 2 + 1, 5 + 1) = (2, 3, 6) \\
# \lVert \mathbf{u} - \mathbf{v} \rVert &= \sqrt{4 + 9 + 36} = 7
# \end{aligned}
# $$
#
# ベクトルの長さの割に内積が小さいので、この 2 本はほぼ直交しています。

# %% [markdown] lang="en"
# ### Exercise 2: a product with a transpose
#
# Find $AB^\top$. Type a matrix as a list of rows, as in `[[1, 2], [3, 4]]`.
#
# $$
# A = \begin{bmatrix} 1 & 2 \\ 3 & -1 \end{bmatrix}, \qquad B = \begin{bmatrix} 2 & 0 \\ 1 & 4 \end{bmatrix}
# $$

# %% [markdown] lang="ja"
# ### 演習 2: 転置を含む積
#
# $AB^\top$ を求めてください。行列は、`[[1, 2], [3, 4]]` のように、行のリストとして入力します。
#
# $$
# A = \begin{bmatrix} 1 & 2 \\ 3 & -1 \end{bmatrix}, \qquad B = \begin{bmatrix} 2 & 0 \\ 1 & 4 \end{bmatrix}
# $$

# %% exercise="product_with_transpose"
product_with_transpose = [[2, 9], [6, -1]]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Write out $B^\top$ first. Then take each row of $A$ with each column of $B^\top$.

# %% [markdown] lang="ja" role="hint"
# まず $B^\top$ を書き出します。それから、$A$ の各行と $B^\top$ の各列の内積を求めます。

# %% [markdown] lang="en" role="solution"
# $$
# \begin{aligned}
# AB^\top &= \begin{bmatrix} 1 & 2 \\ 3 & -1 \end{bmatrix} \begin{bmatrix} 2 & 1 \\ 0 & 4 \end{bmatrix} \\
# &= \begin{bmatrix} 1 \cdot 2+2 \cdot 0 & 1 \cdot 1+2 \cdot 4 \\ 3 \cdot 2-1 \cdot 0 & 3 \cdot 1-1 \cdot 4 \end{bmatrix} = \begin{bmatrix} 2 & 9 \\ 6 & -1 \end{bmatrix}
# \end{aligned}
# $$
#
# So $AB^\top$ holds the dot product of every row of $A$ with every row of $B$.

# %% [markdown] lang="ja" role="solution"
# $$
# \begin{aligned}
# AB^\top &= \begin{bmatrix} 1 & 2 \\ 3 & -1 \end{bmatrix} \begin{bmatrix} 2 & 1 \\ 0 & 4 \end{bmatrix} \\
# &= \begin{bmatrix} 1 \cdot 2+2 \cdot 0 & 1 \cdot 1+2 \cdot 4 \\ 3 \cdot 2-1 \cdot 0 & 3 \cdot 1-1 \cdot 4 \end{bmatrix} = \begin{bmatrix} 2 & 9 \\ 6 & -1 \end{bmatrix}
# \end{aligned}
# $$
#
# このように $AB^\top$ には、$A$ の行と $B$ の行の内積が、すべての組み合わせについて並びます。

# %% [markdown] lang="en"
# ### Exercise 3: three equations
#
# Solve by row reduction, and type `[x1, x2, x3]`.
#
# $$
# \begin{aligned}
# x_2 + 2 x_3 &= 4 \\
# x_1 + x_2 + x_3 &= 2 \\
# 2 x_1 + x_2 + 3 x_3 &= 9
# \end{aligned}
# $$

# %% [markdown] lang="ja"
# ### 演習 3: 連立方程式
#
# 掃き出し法で解き、`[x1, x2, x3]` の形で入力してください。
#
# $$
# \begin{aligned}
# x_2 + 2 x_3 &= 4 \\
# x_1 + x_2 + x_3 &= 2 \\
# 2 x_1 + x_2 + 3 x_3 &= 9
# \end{aligned}
# $$

# %% exercise="three_unknowns"
three_unknowns = [1, -2, 3]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# The top left entry is 0, so begin by swapping rows 1 and 2, right-hand sides included.

# %% [markdown] lang="ja" role="hint"
# 左上の成分が 0 なので、まず 1 行目と 2 行目を、右辺も含めて入れ替えます。

# %% [markdown] lang="en" role="solution"
# 1. Swap rows 1 and 2.
# 2. Subtract twice row 1 from row 3.
# 3. Subtract row 2 from row 1, and add it to row 3.
# 4. Divide row 3 by 3.
# 5. Add row 3 to row 1, and subtract it twice from row 2.
#
# $$
# \begin{aligned}
# &\left[ \begin{matrix} 0 & 1 & 2 \\ 1 & 1 & 1 \\ 2 & 1 & 3 \end{matrix} \ \middle\vert \ \begin{matrix} 4 \\ 2 \\ 9 \end{matrix} \right] \xrightarrow{1} \left[ \begin{matrix} 1 & 1 & 1 \\ 0 & 1 & 2 \\ 2 & 1 & 3 \end{matrix} \ \middle\vert \ \begin{matrix} 2 \\ 4 \\ 9 \end{matrix} \right] \\
# \xrightarrow{2} &\left[ \begin{matrix} 1 & 1 & 1 \\ 0 & 1 & 2 \\ 0 & -1 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} 2 \\ 4 \\ 5 \end{matrix} \right] \xrightarrow{3} \left[ \begin{matrix} 1 & 0 & -1 \\ 0 & 1 & 2 \\ 0 & 0 & 3 \end{matrix} \ \middle\vert \ \begin{matrix} -2 \\ 4 \\ 9 \end{matrix} \right] \\
# \xrightarrow{4} &\left[ \begin{matrix} 1 & 0 & -1 \\ 0 & 1 & 2 \\ 0 & 0 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} -2 \\ 4 \\ 3 \end{matrix} \right] \xrightarrow{5} \left[ \begin{matrix} 1 & 0 & 0 \\ 0 & 1 & 0 \\ 0 & 0 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} 1 \\ -2 \\ 3 \end{matrix} \right]
# \end{aligned}
# $$
#
# Check in the third equation: $2 - 2 + 9 = 9$.

# %% [markdown] lang="ja" role="solution"
# 1. 1 行目と 2 行目を入れ替えます。
# 2. 3 行目から、1 行目の 2 倍を引きます。
# 3. 2 行目を、1 行目から引き、3 行目に足します。
# 4. 3 行目を 3 で割ります。
# 5. 3 行目を 1 行目に足し、3 行目の 2 倍を 2 行目から引きます。
#
# $$
# \begin{aligned}
# &\left[ \begin{matrix} 0 & 1 & 2 \\ 1 & 1 & 1 \\ 2 & 1 & 3 \end{matrix} \ \middle\vert \ \begin{matrix} 4 \\ 2 \\ 9 \end{matrix} \right] \xrightarrow{1} \left[ \begin{matrix} 1 & 1 & 1 \\ 0 & 1 & 2 \\ 2 & 1 & 3 \end{matrix} \ \middle\vert \ \begin{matrix} 2 \\ 4 \\ 9 \end{matrix} \right] \\
# \xrightarrow{2} &\left[ \begin{matrix} 1 & 1 & 1 \\ 0 & 1 & 2 \\ 0 & -1 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} 2 \\ 4 \\ 5 \end{matrix} \right] \xrightarrow{3} \left[ \begin{matrix} 1 & 0 & -1 \\ 0 & 1 & 2 \\ 0 & 0 & 3 \end{matrix} \ \middle\vert \ \begin{matrix} -2 \\ 4 \\ 9 \end{matrix} \right] \\
# \xrightarrow{4} &\left[ \begin{matrix} 1 & 0 & -1 \\ 0 & 1 & 2 \\ 0 & 0 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} -2 \\ 4 \\ 3 \end{matrix} \right] \xrightarrow{5} \left[ \begin{matrix} 1 & 0 & 0 \\ 0 & 1 & 0 \\ 0 & 0 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} 1 \\ -2 \\ 3 \end{matrix} \right]
# \end{aligned}
# $$
#
# 3 つ目の式に代入すると、確かに $2 - 2 + 9 = 9$ です。

# %% [markdown] lang="en"
# ### Exercise 4: an inverse
#
# Find the inverse by row reduction, and type it as a list of rows.
#
# $$
# \begin{bmatrix} 1 & 2 & 0 \\ 0 & 1 & 1 \\ 1 & 2 & 1 \end{bmatrix}
# $$

# %% [markdown] lang="ja"
# ### 演習 4: 逆行列
#
# 掃き出し法で逆行列を求め、行のリストとして入力してください。
#
# $$
# \begin{bmatrix} 1 & 2 & 0 \\ 0 & 1 & 1 \\ 1 & 2 & 1 \end{bmatrix}
# $$

# %% exercise="inverse_3x3"
inverse_3x3 = [[-1, -2, 2], [1, 1, -1], [-1, 0, 1]]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Write the identity matrix on the right, and apply every operation to all six entries of a row.

# %% [markdown] lang="ja" role="hint"
# 右に単位行列を並べ、どの操作も、行の 6 つの成分すべてに行います。

# %% [markdown] lang="en" role="solution"
# 1. Subtract row 1 from row 3.
# 2. Subtract twice row 2 from row 1.
# 3. Add twice row 3 to row 1, and subtract row 3 from row 2.
#
# $$
# \begin{aligned}
# &\left[ \begin{matrix} 1 & 2 & 0 \\ 0 & 1 & 1 \\ 1 & 2 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} 1 & 0 & 0 \\ 0 & 1 & 0 \\ 0 & 0 & 1 \end{matrix} \right] \\
# \xrightarrow{1} &\left[ \begin{matrix} 1 & 2 & 0 \\ 0 & 1 & 1 \\ 0 & 0 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} 1 & 0 & 0 \\ 0 & 1 & 0 \\ -1 & 0 & 1 \end{matrix} \right] \\
# \xrightarrow{2} &\left[ \begin{matrix} 1 & 0 & -2 \\ 0 & 1 & 1 \\ 0 & 0 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} 1 & -2 & 0 \\ 0 & 1 & 0 \\ -1 & 0 & 1 \end{matrix} \right] \\
# \xrightarrow{3} &\left[ \begin{matrix} 1 & 0 & 0 \\ 0 & 1 & 0 \\ 0 & 0 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} -1 & -2 & 2 \\ 1 & 1 & -1 \\ -1 & 0 & 1 \end{matrix} \right]
# \end{aligned}
# $$
#
# To check, multiply the original matrix by the right half. The result is $I$.

# %% [markdown] lang="ja" role="solution"
# 1. 3 行目から 1 行目を引きます。
# 2. 1 行目から、2 行目の 2 倍を引きます。
# 3. 3 行目の 2 倍を 1 行目に足し、3 行目を 2 行目から引きます。
#
# $$
# \begin{aligned}
# &\left[ \begin{matrix} 1 & 2 & 0 \\ 0 & 1 & 1 \\ 1 & 2 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} 1 & 0 & 0 \\ 0 & 1 & 0 \\ 0 & 0 & 1 \end{matrix} \right] \\
# \xrightarrow{1} &\left[ \begin{matrix} 1 & 2 & 0 \\ 0 & 1 & 1 \\ 0 & 0 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} 1 & 0 & 0 \\ 0 & 1 & 0 \\ -1 & 0 & 1 \end{matrix} \right] \\
# \xrightarrow{2} &\left[ \begin{matrix} 1 & 0 & -2 \\ 0 & 1 & 1 \\ 0 & 0 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} 1 & -2 & 0 \\ 0 & 1 & 0 \\ -1 & 0 & 1 \end{matrix} \right] \\
# \xrightarrow{3} &\left[ \begin{matrix} 1 & 0 & 0 \\ 0 & 1 & 0 \\ 0 & 0 & 1 \end{matrix} \ \middle\vert \ \begin{matrix} -1 & -2 & 2 \\ 1 & 1 & -1 \\ -1 & 0 & 1 \end{matrix} \right]
# \end{aligned}
# $$
#
# 元の行列に右半分を掛けて、$I$ になることを確かめましょう。

# %% [markdown] lang="en"
# ### Exercise 5: a rank
#
# Find the rank of this matrix.
#
# $$
# \begin{bmatrix} 1 & 2 & 0 & 1 \\ 2 & 4 & 1 & 3 \\ 3 & 6 & 1 & 4 \end{bmatrix}
# $$

# %% [markdown] lang="ja"
# ### 演習 5: 階数
#
# 次の行列の階数を求めてください。
#
# $$
# \begin{bmatrix} 1 & 2 & 0 & 1 \\ 2 & 4 & 1 & 3 \\ 3 & 6 & 1 & 4 \end{bmatrix}
# $$

# %% exercise="rank_3x4"
rank_3x4 = 2  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Row reduce. If a column has only zeros in the rows that remain, go on to the next column.

# %% [markdown] lang="ja" role="hint"
# 掃き出していきます。残りの行がすべて 0 になっている列は飛ばして、次の列へ進みます。

# %% [markdown] lang="en" role="solution"
# Subtract 2 times row 1 from row 2, and 3 times row 1 from row 3. Column 2 has no pivot, so go on to column 3, and subtract row 2 from row 3.
#
# $$
# \begin{bmatrix} 1 & 2 & 0 & 1 \\ 0 & 0 & 1 & 1 \\ 0 & 0 & 1 & 1 \end{bmatrix} \to \begin{bmatrix} 1 & 2 & 0 & 1 \\ 0 & 0 & 1 & 1 \\ 0 & 0 & 0 & 0 \end{bmatrix}
# $$
#
# Two rows remain. Indeed, column 2 is twice column 1, and column 4 is the sum of columns 1 and 3.

# %% [markdown] lang="ja" role="solution"
# 1 行目の 2 倍を 2 行目から、3 倍を 3 行目から引きます。第 2 列にはピボットがないので第 3 列へ進み、3 行目から 2 行目を引きます。
#
# $$
# \begin{bmatrix} 1 & 2 & 0 & 1 \\ 0 & 0 & 1 & 1 \\ 0 & 0 & 1 & 1 \end{bmatrix} \to \begin{bmatrix} 1 & 2 & 0 & 1 \\ 0 & 0 & 1 & 1 \\ 0 & 0 & 0 & 0 \end{bmatrix}
# $$
#
# 残った行は 2 本です。実際、第 2 列は第 1 列の 2 倍で、第 4 列は第 1 列と第 3 列の和になっています。

# %% [markdown] lang="en"
# ### Exercise 6: a determinant by cofactors
#
# Find this determinant.
#
# $$
# \begin{vmatrix} 2 & 1 & 3 \\ 1 & 4 & -1 \\ 0 & 2 & 5 \end{vmatrix}
# $$

# %% [markdown] lang="ja"
# ### 演習 6: 余因子展開
#
# 次の行列式の値を求めてください。
#
# $$
# \begin{vmatrix} 2 & 1 & 3 \\ 1 & 4 & -1 \\ 0 & 2 & 5 \end{vmatrix}
# $$

# %% exercise="determinant_3x3"
determinant_3x3 = 45  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Any row or column gives the same value, and one with a zero saves work. The signs alternate like a chessboard, with a plus at the top left.

# %% [markdown] lang="ja" role="hint"
# どの行や列で展開しても値は同じですが、0 を含むものを選ぶと楽です。符号は、左上をプラスとして、市松模様に並びます。

# %% [markdown] lang="en" role="solution"
# Expand along the first column, whose last entry is 0:
#
# $$
# \begin{aligned}
# \begin{vmatrix} 2 & 1 & 3 \\ 1 & 4 & -1 \\ 0 & 2 & 5 \end{vmatrix} &= 2 \begin{vmatrix} 4 & -1 \\ 2 & 5 \end{vmatrix} - 1 \begin{vmatrix} 1 & 3 \\ 2 & 5 \end{vmatrix} + 0 \\
# &= 2 (20 + 2) - (5 - 6) = 45
# \end{aligned}
# $$
#
# The first row gives the same: $2 \cdot 22 - 1 \cdot 5 + 3 \cdot 2 = 45$.

# %% [markdown] lang="ja" role="solution"
# 最後の成分が 0 である、第 1 列で展開します。
#
# $$
# \begin{aligned}
# \begin{vmatrix} 2 & 1 & 3 \\ 1 & 4 & -1 \\ 0 & 2 & 5 \end{vmatrix} &= 2 \begin{vmatrix} 4 & -1 \\ 2 & 5 \end{vmatrix} - 1 \begin{vmatrix} 1 & 3 \\ 2 & 5 \end{vmatrix} + 0 \\
# &= 2 (20 + 2) - (5 - 6) = 45
# \end{aligned}
# $$
#
# 1 行目で展開しても、$2 \cdot 22 - 1 \cdot 5 + 3 \cdot 2 = 45$ と同じ値になります。

# %% [markdown] lang="en"
# ### Exercise 7: eigenvalues
#
# Find both eigenvalues of $G$, and type them as a list, in either order.
#
# $$
# G = \begin{bmatrix} 3 & 1 \\ 2 & 4 \end{bmatrix}
# $$

# %% [markdown] lang="ja"
# ### 演習 7: 固有値
#
# $G$ の固有値を 2 つとも求め、リストで入力してください。順序は問いません。
#
# $$
# G = \begin{bmatrix} 3 & 1 \\ 2 & 4 \end{bmatrix}
# $$

# %% exercise="two_eigenvalues"
two_eigenvalues = [5, 2]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Subtract $\lambda$ from the diagonal, and set the determinant to zero.

# %% [markdown] lang="ja" role="hint"
# 対角成分から $\lambda$ を引き、行列式を 0 と置きます。

# %% [markdown] lang="en" role="solution"
# $$
# \begin{aligned}
# \begin{vmatrix} 3-\lambda & 1 \\ 2 & 4-\lambda \end{vmatrix} &= (3 - \lambda)(4 - \lambda) - 2 \\
# &= \lambda^2 - 7 \lambda + 10 = (\lambda - 5)(\lambda - 2) = 0
# \end{aligned}
# $$
#
# The roots 5 and 2 add up to the trace, 7, and multiply to the determinant, 10.

# %% [markdown] lang="ja" role="solution"
# $$
# \begin{aligned}
# \begin{vmatrix} 3-\lambda & 1 \\ 2 & 4-\lambda \end{vmatrix} &= (3 - \lambda)(4 - \lambda) - 2 \\
# &= \lambda^2 - 7 \lambda + 10 = (\lambda - 5)(\lambda - 2) = 0
# \end{aligned}
# $$
#
# 解は 5 と 2 です。和はトレースの 7 に、積は行列式の 10 に一致します。

# %% [markdown] lang="en"
# ### Exercise 8: diagonalization
#
# $H$ has the eigenvalues 3 and −1. Find a matrix $P$ that gives $H = P \Lambda P^{-1}$, and type it as a list of rows. The eigenvectors may have any length and sign.
#
# $$
# H = \begin{bmatrix} 1 & 1 \\ 4 & 1 \end{bmatrix}, \qquad \Lambda = \begin{bmatrix} 3 & 0 \\ 0 & -1 \end{bmatrix}
# $$

# %% [markdown] lang="ja"
# ### 演習 8: 固有値分解
#
# $H$ の固有値は 3 と −1 です。$H = P \Lambda P^{-1}$ となる行列 $P$ を求め、行のリストとして入力してください。固有ベクトルの長さと符号は自由です。
#
# $$
# H = \begin{bmatrix} 1 & 1 \\ 4 & 1 \end{bmatrix}, \qquad \Lambda = \begin{bmatrix} 3 & 0 \\ 0 & -1 \end{bmatrix}
# $$

# %% exercise="eigenvector_matrix"
eigenvector_matrix = [[1, 1], [2, -2]]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Solve $(H - \lambda I)\mathbf{v} = \mathbf{0}$ for each eigenvalue. The solutions are the columns of $P$, in the order of $\Lambda$.

# %% [markdown] lang="ja" role="hint"
# それぞれの固有値について $(H - \lambda I)\mathbf{v} = \mathbf{0}$ を解きます。その解を、$\Lambda$ と同じ順に、列として並べます。

# %% [markdown] lang="en" role="solution"
# $$
# H - 3 I = \begin{bmatrix} -2 & 1 \\ 4 & -2 \end{bmatrix}, \qquad H + I = \begin{bmatrix} 2 & 1 \\ 4 & 2 \end{bmatrix}
# $$
#
# For $\lambda=3$, both rows say $-2v_1+v_2=0$, so take $(1, 2)$. For $\lambda=-1$, both say $2v_1+v_2=0$, so take $(1, -2)$. Make them the columns, and check:
#
# $$
# HP = \begin{bmatrix} 1 & 1 \\ 4 & 1 \end{bmatrix} \begin{bmatrix} 1 & 1 \\ 2 & -2 \end{bmatrix} = \begin{bmatrix} 3 & -1 \\ 6 & 2 \end{bmatrix} = P \Lambda
# $$

# %% [markdown] lang="ja" role="solution"
# $$
# H - 3 I = \begin{bmatrix} -2 & 1 \\ 4 & -2 \end{bmatrix}, \qquad H + I = \begin{bmatrix} 2 & 1 \\ 4 & 2 \end{bmatrix}
# $$
#
# $\lambda=3$ では、どちらの行からも $-2v_1+v_2=0$ が得られるので、$(1, 2)$ を選びます。$\lambda=-1$ では $2v_1+v_2=0$ なので、$(1, -2)$ を選びます。これらを列として並べ、検算します。
#
# $$
# HP = \begin{bmatrix} 1 & 1 \\ 4 & 1 \end{bmatrix} \begin{bmatrix} 1 & 1 \\ 2 & -2 \end{bmatrix} = \begin{bmatrix} 3 & -1 \\ 6 & 2 \end{bmatrix} = P \Lambda
# $$

# %% [markdown] lang="en"
# ### Exercise 9: a power
#
# Use the decomposition of exercise 8 to find $H^5$. Type it as a list of rows.

# %% [markdown] lang="ja"
# ### 演習 9: 行列の累乗
#
# 演習 8 の固有値分解を使って $H^5$ を求め、行のリストとして入力してください。

# %% exercise="fifth_power"
fifth_power = [[121, 61], [244, 121]]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# $H^5 = P \Lambda^5 P^{-1}$. A diagonal matrix is raised to a power entry by entry, and {ref:determinant} has a formula for $P^{-1}$.

# %% [markdown] lang="ja" role="hint"
# $H^5 = P \Lambda^5 P^{-1}$ です。対角行列の累乗は、対角成分を累乗するだけです。$P^{-1}$ には {ref:determinant} の公式を使えます。

# %% [markdown] lang="en" role="solution"
# The determinant of $P$ is $-2 - 2 = -4$. Also, $3^5=243$ and $(-1)^5=-1$.
#
# $$
# \begin{aligned}
# P^{-1} &= \frac{1}{-4} \begin{bmatrix} -2 & -1 \\ -2 & 1 \end{bmatrix} = \frac{1}{4} \begin{bmatrix} 2 & 1 \\ 2 & -1 \end{bmatrix} \\
# P \Lambda^5 &= \begin{bmatrix} 1 & 1 \\ 2 & -2 \end{bmatrix} \begin{bmatrix} 243 & 0 \\ 0 & -1 \end{bmatrix} = \begin{bmatrix} 243 & -1 \\ 486 & 2 \end{bmatrix} \\
# P \Lambda^5 P^{-1} &= \frac{1}{4} \begin{bmatrix} 484 & 244 \\ 976 & 484 \end{bmatrix} = \begin{bmatrix} 121 & 61 \\ 244 & 121 \end{bmatrix}
# \end{aligned}
# $$
#
# Both columns point almost along $(1, 2)$, the eigenvector with the larger eigenvalue.

# %% [markdown] lang="ja" role="solution"
# $P$ の行列式は $-2 - 2 = -4$ です。また、$3^5=243$、$(-1)^5=-1$ です。
#
# $$
# \begin{aligned}
# P^{-1} &= \frac{1}{-4} \begin{bmatrix} -2 & -1 \\ -2 & 1 \end{bmatrix} = \frac{1}{4} \begin{bmatrix} 2 & 1 \\ 2 & -1 \end{bmatrix} \\
# P \Lambda^5 &= \begin{bmatrix} 1 & 1 \\ 2 & -2 \end{bmatrix} \begin{bmatrix} 243 & 0 \\ 0 & -1 \end{bmatrix} = \begin{bmatrix} 243 & -1 \\ 486 & 2 \end{bmatrix} \\
# P \Lambda^5 P^{-1} &= \frac{1}{4} \begin{bmatrix} 484 & 244 \\ 976 & 484 \end{bmatrix} = \begin{bmatrix} 121 & 61 \\ 244 & 121 \end{bmatrix}
# \end{aligned}
# $$
#
# どちらの列も、大きいほうの固有値の固有ベクトル $(1, 2)$ と、ほぼ同じ向きになっています。

# %% [markdown] lang="en"
# ### Exercise 10: singular values
#
# Find the two singular values of $W$. Type them as a list, the larger first, rounded to at least two decimals.
#
# $$
# W = \begin{bmatrix} 2 & 1 & 0 \\ 1 & 0 & 1 \end{bmatrix}
# $$

# %% [markdown] lang="ja"
# ### 演習 10: 特異値
#
# $W$ の 2 つの特異値を求めてください。大きい順のリストにして、四捨五入で小数第 2 位まで（またはそれより詳しく）入力します。
#
# $$
# W = \begin{bmatrix} 2 & 1 & 0 \\ 1 & 0 & 1 \end{bmatrix}
# $$

# %% exercise="two_singular_values"
two_singular_values = [6**0.5, 1]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# $W$ is wide, so start from $WW^\top$, which has only two rows.

# %% [markdown] lang="ja" role="hint"
# $W$ は横長なので、2 行 2 列で済む $WW^\top$ から始めます。

# %% [markdown] lang="en" role="solution"
# The entries of $WW^\top$ are the dot products of the rows of $W$.
#
# $$
# \begin{aligned}
# WW^\top &= \begin{bmatrix} 4+1+0 & 2+0+0 \\ 2+0+0 & 1+0+1 \end{bmatrix} = \begin{bmatrix} 5 & 2 \\ 2 & 2 \end{bmatrix} \\
# (5 - \lambda)(2 - \lambda) - 4 &= \lambda^2 - 7 \lambda + 6 = (\lambda - 6)(\lambda - 1)
# \end{aligned}
# $$
#
# The eigenvalues are 6 and 1, so the singular values are $\sqrt{6} \approx 2.45$ and 1.

# %% [markdown] lang="ja" role="solution"
# $WW^\top$ の成分は、$W$ の行どうしの内積です。
#
# $$
# \begin{aligned}
# WW^\top &= \begin{bmatrix} 4+1+0 & 2+0+0 \\ 2+0+0 & 1+0+1 \end{bmatrix} = \begin{bmatrix} 5 & 2 \\ 2 & 2 \end{bmatrix} \\
# (5 - \lambda)(2 - \lambda) - 4 &= \lambda^2 - 7 \lambda + 6 = (\lambda - 6)(\lambda - 1)
# \end{aligned}
# $$
#
# 固有値は 6 と 1 なので、特異値は $\sqrt{6} \approx 2.45$ と 1 です。

# %% [markdown] lang="en"
# ### Exercise 11: singular vectors
#
# For the larger singular value of the same $W$, find $\mathbf{u}_1$ and $\mathbf{v}_1$. Type one list of five numbers, the two entries of $\mathbf{u}_1$ and then the three of $\mathbf{v}_1$, rounded to at least two decimals. Either sign passes, as long as $W\mathbf{v}_1=\sigma_1\mathbf{u}_1$. Then finish the whole decomposition on paper, and compare it with the solution.

# %% [markdown] lang="ja"
# ### 演習 11: 特異ベクトル
#
# 同じ $W$ の大きいほうの特異値について、$\mathbf{u}_1$ と $\mathbf{v}_1$ を求めてください。$\mathbf{u}_1$ の 2 成分、$\mathbf{v}_1$ の 3 成分の順に 5 つの数を 1 つのリストにして、四捨五入で小数第 2 位まで（またはそれより詳しく）入力します。$W\mathbf{v}_1=\sigma_1\mathbf{u}_1$ を満たしていれば、符号はどちらでもかまいません。できたら、紙の上で分解を最後まで仕上げて、解答と比べましょう。

# %% exercise="singular_pair"
singular_pair = [0.894, 0.447, 0.913, 0.365, 0.183]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# $\mathbf{u}_1$ is an eigenvector of $WW^\top$, scaled to length 1. Get $\mathbf{v}_1$ from $W^\top\mathbf{u}_1/\sigma_1$, and its sign will be right.

# %% [markdown] lang="ja" role="hint"
# $\mathbf{u}_1$ は、$WW^\top$ の固有ベクトルを長さ 1 に直したものです。$\mathbf{v}_1$ を $W^\top\mathbf{u}_1/\sigma_1$ から求めれば、符号も正しくそろいます。

# %% [markdown] lang="en" role="solution"
# For the eigenvalue 6, the first row of $WW^\top - 6I$ is $(-1, 2)$, which is orthogonal to $(2, 1)$. For the eigenvalue 1, the first row of $WW^\top - I$ is $(4, 2)$, which is orthogonal to $(1, -2)$. Both eigenvectors have length $\sqrt{5}$.
#
# $$
# \begin{aligned}
# \mathbf{u}_1 &= \frac{(2, 1)}{\sqrt{5}}, \qquad \mathbf{v}_1 = \frac{W^\top \mathbf{u}_1}{\sqrt{6}} = \frac{(5, 2, 1)}{\sqrt{30}} \\
# \mathbf{u}_2 &= \frac{(1, -2)}{\sqrt{5}}, \qquad \mathbf{v}_2 = \frac{W^\top \mathbf{u}_2}{1} = \frac{(0, 1, -2)}{\sqrt{5}}
# \end{aligned}
# $$
#
# For the full form, $\mathbf{v}_3$ solves $W\mathbf{x}=\mathbf{0}$. The rows say $2x_1+x_2=0$ and $x_1+x_3=0$, which gives $(1, -2, -1)/\sqrt{6}$.
#
# $$
# \begin{aligned}
# U &= \frac{1}{\sqrt{5}} \begin{bmatrix} 2 & 1 \\ 1 & -2 \end{bmatrix}, \qquad \Sigma = \begin{bmatrix} \sqrt{6} & 0 & 0 \\ 0 & 1 & 0 \end{bmatrix} \\
# V^\top &= \begin{bmatrix} 5/\sqrt{30} & 2/\sqrt{30} & 1/\sqrt{30} \\ 0 & 1/\sqrt{5} & -2/\sqrt{5} \\ 1/\sqrt{6} & -2/\sqrt{6} & -1/\sqrt{6} \end{bmatrix}
# \end{aligned}
# $$

# %% [markdown] lang="ja" role="solution"
# 固有値 6 では、$WW^\top - 6I$ の 1 行目は $(-1, 2)$ で、これとの内積が 0 になるのは $(2, 1)$ です。固有値 1 では、$WW^\top - I$ の 1 行目は $(4, 2)$ で、内積が 0 になるのは $(1, -2)$ です。どちらの固有ベクトルも、長さは $\sqrt{5}$ です。
#
# $$
# \begin{aligned}
# \mathbf{u}_1 &= \frac{(2, 1)}{\sqrt{5}}, \qquad \mathbf{v}_1 = \frac{W^\top \mathbf{u}_1}{\sqrt{6}} = \frac{(5, 2, 1)}{\sqrt{30}} \\
# \mathbf{u}_2 &= \frac{(1, -2)}{\sqrt{5}}, \qquad \mathbf{v}_2 = \frac{W^\top \mathbf{u}_2}{1} = \frac{(0, 1, -2)}{\sqrt{5}}
# \end{aligned}
# $$
#
# 完全な形にするには、$W\mathbf{x}=\mathbf{0}$ を解いて $\mathbf{v}_3$ を求めます。各行から $2x_1+x_2=0$、$x_1+x_3=0$ が得られるので、$(1, -2, -1)/\sqrt{6}$ です。
#
# $$
# \begin{aligned}
# U &= \frac{1}{\sqrt{5}} \begin{bmatrix} 2 & 1 \\ 1 & -2 \end{bmatrix}, \qquad \Sigma = \begin{bmatrix} \sqrt{6} & 0 & 0 \\ 0 & 1 & 0 \end{bmatrix} \\
# V^\top &= \begin{bmatrix} 5/\sqrt{30} & 2/\sqrt{30} & 1/\sqrt{30} \\ 0 & 1/\sqrt{5} & -2/\sqrt{5} \\ 1/\sqrt{6} & -2/\sqrt{6} & -1/\sqrt{6} \end{bmatrix}
# \end{aligned}
# $$

# %% [markdown] lang="en"
# ### Exercise 12: the shadow as a vector
#
# Now some code. Return the shadow that `v` casts on the line of a nonzero vector `u`, as a vector along that line. It is called the **orthogonal projection** (正射影). For `u = [3, 0]` and `v = [1, 2]`, it is `[1, 0]`.

# %% [markdown] lang="ja"
# ### 演習 12: 影をベクトルで表す
#
# 最後はコードの問題です。$\mathbf{0}$ でないベクトル `u` の直線上に `v` が落とす影を、その直線に沿ったベクトルとして返してください。これを**正射影**（orthogonal projection）といいます。`u = [3, 0]`、`v = [1, 2]` なら `[1, 0]` です。


# %% exercise="shadow"
def shadow(u: Array, v: Array) -> Array:
    """Return the projection of v on the line of u."""
    # BEGIN SOLUTION
    unit = u / np.linalg.norm(u)
    return (unit @ v) * unit
    # END SOLUTION


#: Return the projection of v on the line of u. => u の直線への v の正射影を返す。

# %% [markdown] lang="en" role="hint"
# Scale `u` to length 1. Its dot product with `v` is then the signed length of the shadow.

# %% [markdown] lang="ja" role="hint"
# まず `u` を長さ 1 に直します。それと `v` との内積が、影の符号付きの長さです。

# %% [markdown] lang="en" role="solution"
# The dot product gives the length, and the unit vector gives the direction. What is left over, `v - shadow(u, v)`, is orthogonal to `u`. Least squares is [the same projection](01_linear_regression.ipynb#projection), onto several columns at once.

# %% [markdown] lang="ja" role="solution"
# 内積で長さが、単位ベクトルで向きが決まります。残りの `v - shadow(u, v)` は、`u` と直交します。最小二乗法は、[これと同じ射影](01_linear_regression.ipynb#projection)を、複数の列に対して一度に行う方法です。

# %% [markdown] lang="en" part="discussion"
# - A square matrix has determinant zero. Explain in your own words what that says about its picture, its columns, its eigenvalues and the equation $A\mathbf{x}=\mathbf{b}$.
# - What do the eigendecomposition and the singular value decomposition have in common, and how do they differ? Which could you apply to a table from your own work?
# - A table lists heights both in centimeters and in meters. What does that do to its rank and its smallest singular value? What changes if the meters were rounded?

# %% [markdown] lang="ja"
# - ある正方行列の行列式が 0 だとします。平面の変形、列どうしの関係、固有値、方程式 $A\mathbf{x}=\mathbf{b}$ について、それぞれ何がいえますか。自分の言葉で説明してください。
# - 固有値分解と特異値分解は、どこが同じで、どこが違いますか。自分の仕事で扱う表に使えるのはどちらでしょうか。
# - ある表に、センチメートル単位の身長とメートル単位の身長が両方入っています。階数と最小の特異値はどうなるでしょうか。メートルの値が四捨五入されていたら、何が変わりますか。
