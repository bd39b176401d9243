# %% [markdown] lang="en"
# # 11. Neural networks
#
# Logistic regression draws one straight boundary, and to bend it we had to choose basis functions ourselves. Can a model learn its own features? Stack logistic regressions in layers, and it can. This chapter builds such a network in NumPy, works out every gradient by hand, and teaches it to read handwritten digits. It stops before convolutions, the layers made for pictures, and prepares you for the first day of a course in deep learning.
#
# By the end you will be able to
#
# - explain what a hidden layer adds, and choose an activation, an output layer and a loss,
# - derive backpropagation, first on a tiny graph and then in matrices, and check it,
# - train a network whose steps equal scikit-learn's, by plain descent and by Adam, and
# - say why gradients vanish, and choose the initial weights.
#
# You need [logistic regression](03_logistic_regression.ipynb), the [chain rule](A3_derivatives.ipynb#rules) and [matrix products](A2_linear_algebra.ipynb#products).

# %% [markdown] lang="ja"
# # 11. ニューラルネットワーク
#
# ロジスティック回帰の決定境界はまっすぐで、曲げるには、基底関数を自分で選ぶ必要がありました。役に立つ説明変数を、モデル自身に作らせることはできないでしょうか。ロジスティック回帰を層状に積み重ねると、それができます。この章では、そのようなネットワークを NumPy で作り、勾配をすべて手で導いて、手書きの数字を読ませます。深層学習の講座の初日（深層学習 day 1）への橋渡しとなる章です。画像向けの特別な層（畳み込み層）は扱いません。
#
# この章の目標は次のとおりです。
#
# - 中間層の役割を説明し、活性化関数、出力層、損失を選べる。
# - 誤差逆伝播法を、小さな計算グラフと行列の両方で導き、検算できる。
# - 勾配降下法と Adam でネットワークを学習し、scikit-learn と同じ重みを求められる。
# - 勾配消失の原因を説明し、重みの初期値を選べる。
#
# 前提となるのは、[ロジスティック回帰](03_logistic_regression.ipynb)、[連鎖律](A3_derivatives.ipynb#rules)、[行列の積](A2_linear_algebra.ipynb#products)です。

# %% part="setup" include="setup"

# %%
import numpy as np
import pandas as pd
from numpy.testing import assert_allclose
from sklearn.compose import TransformedTargetRegressor
from sklearn.datasets import make_circles
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

import helpers
from helpers import Array
from mlcourse import practice

helpers.set_up(language="en")

# %% [markdown] lang="en" part="lesson" section="unit"
# ## One unit, and what it cannot do
#
# A **unit** (ユニット), or neuron, takes a weighted sum of its inputs and passes it through a function $f$, its **activation function** (活性化関数):
#
# $$
# z = w_1 x_1 + \cdots + w_d x_d + b, \qquad h = f(z)
# $$
#
# With the sigmoid as $f$, this is [logistic regression](03_logistic_regression.ipynb#odds). Only one name is new: the intercept is kept apart as $b$, and called the **bias** (バイアス). It has nothing to do with the bias of "bias and variance".
#
# Here is a task of four rows, the **exclusive or** (排他的論理和), XOR for short. The answer is 1 when exactly one of the two inputs is 1. Can one unit learn it?

# %% [markdown] lang="ja"
# ## ユニット 1 個の限界
#
# 入力に重みを掛けて足し、関数 $f$ に通す部品を、**ユニット**（unit）またはニューロンといいます。この $f$ が**活性化関数**（activation function）です。
#
# $$
# z = w_1 x_1 + \cdots + w_d x_d + b, \qquad h = f(z)
# $$
#
# $f$ がシグモイド関数なら、[ロジスティック回帰](03_logistic_regression.ipynb#odds)そのものです。変わったのは呼び名だけです。切片は重みと分けて $b$ と書き、**バイアス**（bias）と呼びます。第 2 章の「バイアスとバリアンス」のバイアスとは別物です。
#
# データが 4 件しかない問題を考えます。2 つの入力のうち、片方だけが 1 のときに 1 と答える問題で、**排他的論理和**（exclusive or, XOR）といいます。ユニット 1 個で学習できるでしょうか。

# %%
X_xor = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
y_xor = np.array([0, 1, 1, 0])
one_unit = LogisticRegression(C=np.inf).fit(X_xor, y_xor)
one_unit.predict_proba(X_xor)[:, 1]

# %% [markdown] lang="en"
# It answers 0.5 four times, and no other weights could get all four right. A unit answers 1 when $z$ is positive. Put the four rows into $z = w_1 x_1 + w_2 x_2 + b$, and you get $b$, $w_2 + b$, $w_1 + b$ and $w_1 + w_2 + b$. The middle two, with $y = 1$, need a positive $z$, so their sum $(w_2 + b) + (w_1 + b)$ must be positive. The other two need a negative $z$, so $b + (w_1 + w_2 + b)$ must be negative. But these two sums are the same number.

# %% [markdown] lang="ja"
# 4 件とも、確率は 0.5 になりました。重みをどう選んでも、全問正解はできません。
#
# 理由を確かめましょう。ユニットが 1 と答えるのは、$z$ が正のときです。4 件の入力を $z = w_1 x_1 + w_2 x_2 + b$ に代入すると、順に $b$、$w_2 + b$、$w_1 + b$、$w_1 + w_2 + b$ になります。$y = 1$ である真ん中の 2 件では $z$ が正でなければならないので、その和 $(w_2 + b) + (w_1 + b)$ も正です。残りの 2 件では $z$ が負でなければならないので、その和 $b + (w_1 + w_2 + b)$ は負です。ところが、この 2 つの和は同じ式ですから、両方を満たすことはできません。

# %% [markdown] lang="en" section="hidden"
# ## A hidden layer
#
# So let two other units prepare better features first. Give them the simplest activation that bends, the **ReLU** (正規化線形関数), $f(z) = \max(0, z)$: it turns negative numbers into 0. With weights chosen by hand,
#
# $$
# \begin{aligned}
# h_1 &= f(x_1 + x_2), \qquad h_2 = f(x_1 + x_2 - 1) \\
# z &= 2 h_1 - 4 h_2 - 1
# \end{aligned}
# $$
#
# $h_1$ counts the ones, and $h_2$ wakes only when there are two. For the input $(1, 1)$ we get $h_1 = 2$, $h_2 = 1$ and $z = -1$, so the answer is 0, as it should be.
#
# The two new units are a **hidden layer** (中間層), between the **input layer** (入力層), which is just $x_1$ and $x_2$, and the **output layer** (出力層), which computes $z$. The whole is a **neural network** (ニューラルネットワーク), of the kind called a **multilayer perceptron** (多層パーセプトロン, MLP). To compute a layer for all rows at once, give each unit one column of a matrix $W$:
#
# $$
# \begin{aligned}
# Z_1 &= X W_1 + \mathbf{b}_1, \qquad H = f(Z_1) \\
# Z_2 &= H W_2 + \mathbf{b}_2
# \end{aligned}
# $$
#
# The subscript numbers the layer. Each row of $H$ holds the $h_1, h_2, \dots$ of one row of $X$. The biases are [added to every row](A1_numpy_and_pandas.ipynb#broadcasting), and $f$ acts on each entry. With $d$ inputs, $m$ hidden units and $K$ outputs, $W_1$ is $d \times m$ and $W_2$ is $m \times K$. Computing from the input to the output is **forward propagation** (順伝播).
#
# In our example, both columns of $W_1$ are $(1, 1)$, and $\mathbf{b}_1 = (0, -1)$. $W_2$ is the single column $(2, -4)$, with the bias $-1$.

# %% [markdown] lang="ja"
# ## 中間層
#
# そこで、別のユニットを 2 個用意して、もっと都合のよい説明変数を先に作らせます。活性化関数には、**ReLU**（レルー、正規化線形関数）$f(z) = \max(0, z)$ を使います。負の数を 0 にするだけの、折れ線の関数です。重みは、ひとまず手で決めます。
#
# $$
# \begin{aligned}
# h_1 &= f(x_1 + x_2), \qquad h_2 = f(x_1 + x_2 - 1) \\
# z &= 2 h_1 - 4 h_2 - 1
# \end{aligned}
# $$
#
# $h_1$ は 1 の個数を数え、$h_2$ は 1 が 2 個あるときにだけ反応します。入力が $(1, 1)$ なら $h_1 = 2$、$h_2 = 1$、$z = -1$ となり、正しく 0 と答えられます。
#
# 入力 $x_1, x_2$ の並びを**入力層**（input layer）、最後に $z$ を計算する部分を**出力層**（output layer）といいます。その間に加えた $h_1, h_2$ のようなユニットの集まりを、**中間層**（hidden layer）または隠れ層といいます。全体が**ニューラルネットワーク**（neural network）で、この形のものは**多層パーセプトロン**（multilayer perceptron, MLP）と呼ばれます。
#
# ユニットごとの重みを行列 $W$ の列として並べると、1 つの層を全データについてまとめて計算できます。
#
# $$
# \begin{aligned}
# Z_1 &= X W_1 + \mathbf{b}_1, \qquad H = f(Z_1) \\
# Z_2 &= H W_2 + \mathbf{b}_2
# \end{aligned}
# $$
#
# 添字は層の番号です。$H$ の各行には、データ 1 件分の $h_1, h_2, \dots$ が並びます。バイアスは[すべての行に足し](A1_numpy_and_pandas.ipynb#broadcasting)、$f$ は成分ごとに適用します。入力が $d$ 個、中間層のユニットが $m$ 個、出力が $K$ 個なら、$W_1$ は $d \times m$ 行列、$W_2$ は $m \times K$ 行列です。このように入力から出力へ向かって計算することを、**順伝播**（じゅんでんぱ、forward propagation）といいます。なお、深層学習の教材には、重み付きの和を $u$、活性化関数を通した値を $z$ と書くものもあります。
#
# 先ほどの例では、$W_1$ の 2 つの列はどちらも $(1, 1)$ で、$\mathbf{b}_1 = (0, -1)$ です。$W_2$ は $(2, -4)$ の 1 列だけで、バイアスは $-1$ です。4 件をまとめて計算してみましょう。


# %% tags=["definition"]
def relu(Z: Array) -> Array:
    return np.maximum(0, Z)


# %%
H_xor = relu(X_xor @ np.array([[1, 1], [1, 1]]) + np.array([0, -1]))
z_xor = H_xor @ np.array([2, -4]) - 1
z_xor

# %% [markdown] lang="en"
# $z$ is positive for just the two middle rows. The figure shows why: compare where the four rows lie before the hidden layer and after it.

# %% [markdown] lang="ja"
# 真ん中の 2 件でだけ、$z$ が正になりました。理由は図を見るとわかります。中間層を通る前とあとで、4 件の位置を比べてください。

# %% tags=["fold"] alt_en="The XOR network with its weights; the four inputs at the corners of a square, which no line separates; and the hidden values, which a line does separate." alt_ja="XOR を解くネットワークとその重み、正方形の頂点にあって直線では分けられない 4 件の入力、直線で分けられるようになった中間層の出力。"
# Figure: the network, and the four rows before and after its hidden layer
assert np.array_equal(z_xor > 0, y_xor == 1)
title = "After the hidden layer, one line separates the classes"
subtitles = ["network (biases not shown)", "inputs", "hidden layer"]
wiring, before, after = helpers.panels(title, subtitles, height=3.6)
boxes = {"x1": (0, 1), "x2": (0, -1), "h1": (1, 1), "h2": (1, -1), "z": (2, 0)}
wires = [("x1", "h1", "1"), ("x1", "h2", "1"), ("x2", "h1"), ("x2", "h2", "1")]
wires += [("h1", "z", "2"), ("h2", "z", "−4")]
helpers.plot_flow(boxes, wires, ax=wiring)
helpers.plot_classes(X_xor, y_xor, ["y = 0", "y = 1"], ax=before)
helpers.plot_classes(H_xor, y_xor, ["y = 0", "y = 1"], ax=after)
after.axline((0.5, 0), slope=0.5, color=helpers.GRAY, label="boundary z = 0")
after.text(1.1, -0.15, "two rows")
before.set(xlabel="x1", ylabel="x2", xlim=(-0.3, 1.3), ylim=(-0.3, 1.3))
after.set(xlabel="h1", ylabel="h2", xlim=(-0.3, 2.3), ylim=(-0.3, 1.3))
helpers.show()
#: Figure: the network, and the four rows before and after its hidden layer => 図: ネットワークと、中間層を通る前後の 4 件
#: After the hidden layer, one line separates the classes => 中間層を通したあとなら、1 本の直線で分けられる
#: network (biases not shown) => ネットワーク（バイアスは省略）
#: inputs => 入力
#: hidden layer => 中間層の出力
#: boundary z = 0 => 決定境界 z = 0
#: two rows => 2 件が重なる

# %% [markdown] lang="en"
# The output unit still draws a straight line. The hidden layer has moved the rows to where a straight line is enough.
#
# ### Hidden units are learned bases
#
# That is [basis expansion](02_nonlinear_regression.ipynb#basis-expansion), with $H$ as the design matrix. But chapter 2 fixed its bases in advance, while a hidden unit has weights of its own, which training can move. Below, a network with one input and eight hidden units learns a wave. On the right is each unit's output times its weight in the output layer. Their sum, plus the bias, is the prediction on the left. Go back to epoch 1, and watch the bends travel.

# %% [markdown] lang="ja"
# 出力層のユニットが引いているのは、相変わらず直線です。直線で分けられる位置へ、中間層がデータを移してくれたのです。
#
# ### 中間層は、学習できる基底関数
#
# これは、$H$ を計画行列とする[基底展開法](02_nonlinear_regression.ipynb#basis-expansion)と同じ形です。ただし、第 2 章の基底関数は、あらかじめ決めたまま動かしませんでした。中間層のユニットには重みがあるので、学習によって形が変わります。次の図は、入力が 1 個、中間層のユニットが 8 個のネットワークに、波形のデータを学習させたものです。右の線は、各ユニットの出力に、出力層の重みを掛けたものです。これらを合計してバイアスを足すと、左の予測になります。スライダーを 1 エポック目に戻してから進めて、折れ目が動く様子を見てください。

# %% tags=["fold"] alt_en="A broken line fitted to points along a wave, beside the eight hinge-shaped terms that add up to it." alt_ja="波形に並ぶ点に当てはめた折れ線と、その折れ線を作っている 8 本の項。それぞれの項は 1 か所で折れ曲がる。"
# Figure: the hidden units during training
rng = np.random.default_rng(0)
x_wave = rng.uniform(-3, 3, (100, 1))
y_wave = np.sin(1.5 * x_wave[:, 0]) + rng.normal(0, 0.1, 100)
x_grid = np.linspace(-3, 3, 200)
wave = MLPRegressor(
    hidden_layer_sizes=[8],
    learning_rate_init=0.03,
    batch_size=25,
    random_state=1,
)
snapshots = {}
for epoch in range(1, 101):
    wave.partial_fit(x_wave, y_wave)
    H_grid = relu(np.outer(x_grid, wave.coefs_[0]) + wave.intercepts_[0])
    snapshots[epoch] = H_grid * wave.coefs_[1].T, wave.intercepts_[1][0]
assert wave.score(x_wave, y_wave) > 0.9


def draw_bases(step: int = 100) -> None:
    terms, bias = snapshots[step]
    title = f"Epoch {step}: the prediction is a sum of hinges"
    left, right = helpers.panels(title, ["sum", "each unit × its weight"], "x")
    helpers.plot_fit(x_wave, y_wave, label="data", ax=left)
    left.plot(x_grid, terms.sum(axis=1) + bias, label="prediction")
    right.plot(x_grid, terms, color=helpers.GREEN, linewidth=1.2)
    left.set(ylabel="y", ylim=(-2, 2))
    right.set(ylim=(-4, 4))
    helpers.show()


helpers.sliders(
    draw_bases, {"step": "epoch"}, step=[1, 2, 5, 10, 15, 20, 30, 50, 70, 100]
)
#: Figure: the hidden units during training => 図: 学習中の中間層のユニット
#: Epoch {step}: the prediction is a sum of hinges => {step} エポック目: 予測は折れ線の和
#: sum => 合計
#: each unit × its weight => 各ユニットの出力 × 重み
#: data => データ
#: prediction => 予測
#: epoch => エポック

# %% [markdown] lang="en"
# Each unit is a hinge that bends where its $z$ is 0, and training puts bends where the wave turns. With enough units, one hidden layer can follow any continuous function on a bounded region, edges included, as closely as you like. This is the **universal approximation theorem** (万能近似定理). It says that such weights exist, and not that training will find them.

# %% [markdown] lang="ja"
# 各ユニットは、$z$ が 0 になる位置で 1 回だけ折れ曲がります。学習が進むと、波が曲がる場所に折れ目が集まります。ユニットを十分に増やせば、中間層が 1 つでも、端を含む有限の範囲で連続な関数を、いくらでも正確に近似できます。これを**万能近似定理**（universal approximation theorem）といいます。ただし、保証されるのはそのような重みが存在することだけで、学習で見つかるとは限りません。

# %% [markdown] lang="en" tags=["deeper"]
# ### Any broken line, from hinges
#
# For one input, we can write those weights down. Mark points $t_1 \lt t_2 \lt \cdots$ on the $x$ axis, and join the target function's values there by straight pieces. Let $s_j$ be the slope of the piece that starts at $t_j$, and put $s_0 = 0$. The hinge $f(x - t_j)$ is 0 left of $t_j$ and has slope 1 right of it, so adding it $s_j - s_{j-1}$ times changes the slope at $t_j$ from $s_{j-1}$ to $s_j$. Start from the height $y_1$ at $t_1$:
#
# $$
# \hat{y} = y_1 + \sum_j (s_j - s_{j-1}) \, f(x - t_j)
# $$
#
# This is a network with one hidden unit for each piece. Let us see how far it is from a sine as the pieces get shorter. We measure that at 200 points, `x_grid`. The array `knots` holds the $t_j$, and `prepend=0` puts $s_0 = 0$ in front of the slopes.

# %% [markdown] lang="ja"
# ### ReLU でどんな折れ線でも作れる
#
# 入力が 1 個なら、その重みを具体的に書けます。$x$ 軸上に点 $t_1 \lt t_2 \lt \cdots$ をとり、近似したい関数の値を線分でつなぎます。$t_j$ から始まる線分の傾きを $s_j$ とし、$s_0 = 0$ とします。$f(x - t_j)$ は、$t_j$ の左では 0、右では傾き 1 の直線です。これを $s_j - s_{j-1}$ 倍して足すと、$t_j$ を境に、傾きが $s_{j-1}$ から $s_j$ に変わります。$t_1$ での高さ $y_1$ から始めると、次の式になります。
#
# $$
# \hat{y} = y_1 + \sum_j (s_j - s_{j-1}) \, f(x - t_j)
# $$
#
# これは、線分 1 本につき中間層のユニットを 1 個使ったネットワークです。線分を短くしていくと、sin 関数とのずれがどう変わるかを見てみましょう。ずれは、200 個の点 `x_grid` で測ります。`knots` が $t_j$ で、`prepend=0` は、傾きの列の先頭に $s_0 = 0$ を補う指定です。

# %%
x_grid = np.linspace(-3, 3, 200)
for pieces in [4, 8, 16, 32]:
    knots = np.linspace(-3, 3, pieces + 1)
    slopes = np.diff(np.sin(knots)) / np.diff(knots)  # diff: next minus this
    hinges = relu(x_grid[:, np.newaxis] - knots[:-1])
    broken_line = np.sin(-3) + hinges @ np.diff(slopes, prepend=0)
    worst = np.abs(broken_line - np.sin(x_grid)).max()
    print(f"{pieces} units: largest error {worst:.3f}")
#: diff: next minus this => diff は隣どうしの差
#: {pieces} units: largest error {worst:.3f} => ユニット {pieces} 個: 最大の誤差 {worst:.3f}

# %% [markdown] lang="en"
# Twice as many units leave about a quarter of the error. With many inputs, a grid like this would need far too many units. A second hidden layer can reuse what the first has found, which is one reason to go deep rather than wide.

# %% [markdown] lang="ja"
# ユニットを 2 倍にするたびに、誤差はおよそ 4 分の 1 になります。ただし、入力が多いと、このように格子状に区切る方法では膨大なユニットが必要です。中間層を重ねれば、前の層が見つけた特徴を次の層で使い回せます。これが、層を広げるより深くすることが好まれる理由の 1 つです。

# %% [markdown] lang="en" section="activations"
# ## Activation functions
#
# Why have an $f$ at all? Leave it out, and substitute the first layer into the second:
#
# $$
# (X W_1 + \mathbf{b}_1) W_2 + \mathbf{b}_2 = X (W_1 W_2) + (\mathbf{b}_1 W_2 + \mathbf{b}_2)
# $$
#
# That is a single layer with the weights $W_1 W_2$. So $f$ must be nonlinear. The first networks used the **step function** (ステップ関数), which jumps from 0 to 1. But its slope is 0 wherever it has one, and gives gradient descent nothing to follow. These three took its place:
#
# | | $h = f(z)$ | Slope $f'(z)$ |
# |---|---|---|
# | Sigmoid | $1 / (1 + e^{-z})$ | $h (1 - h)$ |
# | tanh | $2 \sigma(2z) - 1$ | $1 - h^2$ |
# | ReLU | $\max(0, z)$ | 1 if $z \gt 0$, else 0 |
#
# The **hyperbolic tangent** (双曲線正接関数), tanh, is the [sigmoid](03_logistic_regression.ipynb#sigmoid) $\sigma$ stretched to run from −1 to 1. With $p = \sigma(2z)$, the chain rule gives the slope $2 \cdot p (1 - p) \cdot 2$, and putting in $p = (1 + h) / 2$ gives $(1 + h)(1 - h)$. The ReLU has no slope at its corner, so we agree to use 0. Look at how high each slope gets, and where it dies away.

# %% [markdown] lang="ja"
# ## 活性化関数
#
# そもそも、なぜ $f$ が必要なのでしょうか。$f$ を省いて、1 層目の式を 2 層目に代入してみます。
#
# $$
# (X W_1 + \mathbf{b}_1) W_2 + \mathbf{b}_2 = X (W_1 W_2) + (\mathbf{b}_1 W_2 + \mathbf{b}_2)
# $$
#
# これは、$W_1 W_2$ を重みとする 1 つの層と同じです。ですから、$f$ は非線形でなければなりません。初期のネットワークでは、0 から 1 へ一気に切り替わる**ステップ関数**（step function）が使われました。しかし、切り替わる点以外では傾きが 0 なので、勾配降下法の手がかりになりません。代わりに使われるようになったのが、次の 3 つです。
#
# | | $h = f(z)$ | 傾き $f'(z)$ |
# |---|---|---|
# | シグモイド関数 | $1 / (1 + e^{-z})$ | $h (1 - h)$ |
# | tanh | $2 \sigma(2z) - 1$ | $1 - h^2$ |
# | ReLU | $\max(0, z)$ | $z \gt 0$ なら 1、それ以外は 0 |
#
# tanh は**双曲線正接関数**（ハイパボリックタンジェント、hyperbolic tangent）で、[シグモイド関数](03_logistic_regression.ipynb#sigmoid) $\sigma$ を −1 から 1 の範囲に引き伸ばした形です。$p = \sigma(2z)$ とおいて連鎖律で微分すると $2 \cdot p (1 - p) \cdot 2$ となり、$p = (1 + h) / 2$ を代入すると $(1 + h)(1 - h)$ が得られます。ReLU は折れ目では微分できないので、そこでの傾きは 0 と決めておきます。次の図で、傾きの最大値と、傾きが 0 に近づく場所を比べてください。


# %% tags=["fold"] alt_en="The sigmoid, tanh and ReLU, and their slopes. The first two slopes are bells with peaks of one quarter and one; the ReLU's is a step." alt_ja="シグモイド関数、tanh、ReLU と、それぞれの傾き。最初の 2 つの傾きは高さ 4 分の 1 と 1 の釣鐘形で、ReLU の傾きは階段形。"
# Figure: three activations and their slopes
def activate(name: str, Z: Array) -> tuple[Array, Array]:
    if name == "relu":
        return relu(Z), 1.0 * (Z > 0)
    if name == "tanh":
        return np.tanh(Z), 1 - np.tanh(Z) ** 2
    H = (1 + np.tanh(Z / 2)) / 2
    return H, H * (1 - H)


ACTIVATIONS = {"sigmoid": "sigmoid function", "tanh": "tanh", "relu": "ReLU"}
z_grid = np.linspace(-5, 5, 200)
assert_allclose(activate("sigmoid", z_grid)[0], 1 / (1 + np.exp(-z_grid)))
heights, steepness = {}, {}
for name, label in ACTIVATIONS.items():
    heights[label], steepness[label] = activate(name, z_grid)
    rise = activate(name, z_grid + 1e-6)[0] - heights[label]
    assert_allclose(rise / 1e-6, steepness[label], atol=1e-5)
title = "Only the ReLU keeps its slope for large z"
left, right = helpers.panels(title, ["value", "slope"], "z", height=3.6)
helpers.plot_curves(z_grid, heights, ax=left).set(ylim=(-1.2, 2.2))
helpers.plot_curves(z_grid, steepness, ax=right)
helpers.show()
#: Figure: three activations and their slopes => 図: 3 つの活性化関数とその傾き
#: sigmoid function => シグモイド関数
#: ReLU
#: Only the ReLU keeps its slope for large z => z が大きくても傾きが残るのは ReLU だけ
#: value => 値
#: slope => 傾き

# %% [markdown] lang="en"
# The sigmoid's slope is at most $1/4$, and both S-shapes go flat far from 0. The ReLU's slope stays 1 for every positive $z$, which makes it the usual choice. Its weakness is the other side: a unit whose $z$ is negative for every row has no slope, and stops learning.

# %% [markdown] lang="ja"
# シグモイド関数の傾きは、最大でも $1/4$ です。また、S 字形の 2 つは、0 から離れると平らになります。ReLU は、$z$ が正なら傾きが常に 1 なので、中間層で最もよく使われます。弱点は負の側です。どのデータでも $z$ が負になってしまったユニットは、傾きが 0 なので学習が止まります。

# %% [markdown] lang="en" section="outputs"
# ## Output layers and their losses
#
# The output layer is a model that you already know, applied to $H$. The target decides which one:
#
# | Target | Output | Loss $\ell$ of one row | $\partial \ell / \partial z$ |
# |---|---|---|---|
# | A number | $\hat{y} = z$, the **identity function** (恒等写像) | $\frac{1}{2} (\hat{y} - y)^2$ | $\hat{y} - y$ |
# | Two classes | $p = \sigma(z)$ | $-y \log p - (1 - y) \log (1 - p)$ | $p - y$ |
# | $K$ classes | $p_k = e^{z_k} / \sum_j e^{z_j}$ | $-\sum_k y_k \log p_k$ | $p_k - y_k$ |
#
# In the first row, the $\frac{1}{2}$ is there to cancel the 2 of the derivative. We derived the second [in chapter 3](03_logistic_regression.ipynb#gradient). The third is the [softmax](03_logistic_regression.ipynb#softmax) with the cross-entropy, for an output layer with one unit, and so one score $z_k$, for each class. Its label is one-hot: $y_k$ is 1 for the true class $c$ and 0 for the others, so only $-\log p_c$ remains of the sum. The logarithm of a fraction is a difference:
#
# $$
# \begin{aligned}
# \ell &= -\log p_c = \log \sum_j e^{z_j} - z_c \\
# \frac{\partial \ell}{\partial z_k} &= \frac{e^{z_k}}{\sum_j e^{z_j}} - y_k = p_k - y_k
# \end{aligned}
# $$
#
# In the second line, the logarithm gives one over the sum, and the sum gives $e^{z_k}$, its only term with $z_k$. The derivative of $z_c$ is 1 if $k = c$ and 0 otherwise, which is $y_k$. So in all three cases the slope is prediction minus target. If the probabilities are $(0.2, 0.7, 0.1)$ and the first class is right, the slopes are $(-0.8, 0.7, 0.1)$: descent raises the right score, and lowers the others.
#
# Our network has $K$ classes. We keep it as a list `net` of four arrays. `forward` returns the hidden values `H` as well as the probabilities, because the gradient will need them. Subtracting each row's largest score prevents overflow, and cancels in the fraction.

# %% [markdown] lang="ja"
# ## 出力層と損失
#
# 出力層は、これまでに学んだモデルを $H$ に適用したものです。どれを使うかは、目的変数で決まります。損失は、誤差関数とも呼ばれます。
#
# | 目的変数 | 出力 | 1 件の損失 $\ell$ | $\partial \ell / \partial z$ |
# |---|---|---|---|
# | 数値 | **恒等写像**（identity function）$\hat{y} = z$ | $\frac{1}{2} (\hat{y} - y)^2$ | $\hat{y} - y$ |
# | 2 クラス | $p = \sigma(z)$ | $-y \log p - (1 - y) \log (1 - p)$ | $p - y$ |
# | $K$ クラス | $p_k = e^{z_k} / \sum_j e^{z_j}$ | $-\sum_k y_k \log p_k$ | $p_k - y_k$ |
#
# 1 行目の $\frac{1}{2}$ は、微分したときに出る 2 を打ち消すためのものです。2 行目は[第 3 章](03_logistic_regression.ipynb#gradient)で導きました。3 行目は、[ソフトマックス関数](03_logistic_regression.ipynb#softmax)と交差エントロピーの組です。
#
# この場合、出力層にはクラスごとに 1 個のユニットがあり、その値 $z_k$ をスコアと呼びます。正解はワンホットで表します。$y_k$ は正解のクラス $c$ でだけ 1、ほかは 0 なので、和のうち $-\log p_c$ だけが残ります。分数の対数を差に直してから、微分しましょう。
#
# $$
# \begin{aligned}
# \ell &= -\log p_c = \log \sum_j e^{z_j} - z_c \\
# \frac{\partial \ell}{\partial z_k} &= \frac{e^{z_k}}{\sum_j e^{z_j}} - y_k = p_k - y_k
# \end{aligned}
# $$
#
# 対数を微分すると総和の逆数になり、総和の中を微分すると、$z_k$ を含む項 $e^{z_k}$ だけが残ります。$z_c$ の微分は、$k = c$ なら 1、それ以外は 0 ですから、$y_k$ と同じです。結局、3 つの場合のどれでも、傾きは予測と正解の差になります。たとえば、予測確率が $(0.2, 0.7, 0.1)$ で正解が 1 つ目のクラスなら、傾きは $(-0.8, 0.7, 0.1)$ です。傾きと逆向きに進むと、正解のスコアは上がり、ほかのスコアは下がります。
#
# これから作るのは、$K$ クラスを分類するネットワークです。重みとバイアスの 4 つの配列を、リスト `net` にまとめて持ちます。`forward` は、中間層の出力 `H` と予測確率を返します。`H` は、あとで勾配の計算に使います。各行の最大値を引くのはオーバーフローを防ぐためで、約分されるので確率は変わりません。


# %% tags=["definition"]
def forward(net: list[Array], X: Array) -> tuple[Array, Array]:
    W1, b1, W2, b2 = net
    H = relu(X @ W1 + b1)
    Z2 = H @ W2 + b2
    powers = np.exp(Z2 - Z2.max(axis=1, keepdims=True))
    return H, powers / powers.sum(axis=1, keepdims=True)


# %% tags=["definition"]
def loss(net: list[Array], X: Array, Y: Array) -> float:
    H, P = forward(net, X)
    p_true = np.sum(Y * P, axis=1)  # one-hot Y picks the true class
    return -np.mean(np.log(p_true))


#: one-hot Y picks the true class => Y はワンホットなので、正解の確率だけが残る


# %% [markdown] lang="en" section="graph"
# ## Backpropagation by hand
#
# Gradient descent needs the slope of the loss for every weight, even one buried in a hidden layer. Take the smallest network: one input, one hidden ReLU, and one number as output.
#
# $$
# z = w_1 x + b, \quad h = f(z), \quad \hat{y} = w_2 h, \quad \ell = \tfrac{1}{2} (\hat{y} - y)^2
# $$
#
# With $x = 2$, $y = 1$, $w_1 = 1$, $b = 1$ and $w_2 = 2$, going forward gives $z = 3$, $h = 3$, $\hat{y} = 6$ and $\ell = 12.5$. How does $w_1$ affect the loss? It changes $z$, which changes $h$, then $\hat{y}$, then $\ell$. The [chain rule](A3_derivatives.ipynb#rules) multiplies the derivatives of these four steps:
#
# $$
# \frac{\partial \ell}{\partial w_1} = \frac{\partial \ell}{\partial \hat{y}} \cdot \frac{\partial \hat{y}}{\partial h} \cdot \frac{\partial h}{\partial z} \cdot \frac{\partial z}{\partial w_1} = 5 \cdot 2 \cdot 1 \cdot 2 = 20
# $$
#
# Each factor comes from one small formula. For example, $\hat{y} = w_2 h$ has the derivative $w_2 = 2$ for $h$. Multiply from the loss's end, and the products on the way, 5, 10 and 10, are the slopes for $\hat{y}$, $h$ and $z$. So each slope is one that we already have, times the derivative of a single step. The table starts from 1, the slope of $\ell$ for itself.
#
# | Slope of $\ell$ for | Slope that arrives | Derivative of the step | Product |
# |---|---|---|---|
# | $\hat{y}$ | 1 | $\hat{y} - y = 5$ | 5 |
# | $w_2$ | 5, from $\hat{y}$ | $h = 3$ | 15 |
# | $h$ | 5, from $\hat{y}$ | $w_2 = 2$ | 10 |
# | $z$ | 10, from $h$ | $f'(3) = 1$ | 10 |
# | $w_1$ | 10, from $z$ | $x = 2$ | 20 |
# | $b$ | 10, from $z$ | 1 | 10 |
#
# This is **backpropagation** (誤差逆伝播法). A drawing of which value is computed from which is a **computational graph** (計算グラフ). Step through it: first the values fill in from the left, and then the slopes from the right.

# %% [markdown] lang="ja"
# ## 手計算でたどる誤差逆伝播法
#
# 勾配降下法を使うには、中間層の重みも含めて、すべての重みについて損失の傾きが必要です。まず、最も小さなネットワークで考えましょう。入力が 1 個、中間層は ReLU が 1 個、出力は数値が 1 個です。
#
# $$
# z = w_1 x + b, \quad h = f(z), \quad \hat{y} = w_2 h, \quad \ell = \tfrac{1}{2} (\hat{y} - y)^2
# $$
#
# $x = 2$、$y = 1$、$w_1 = 1$、$b = 1$、$w_2 = 2$ として順伝播を計算すると、$z = 3$、$h = 3$、$\hat{y} = 6$、$\ell = 12.5$ です。では、$w_1$ は損失にどう影響するでしょうか。$w_1$ を動かすと、$z$、$h$、$\hat{y}$、$\ell$ の順に変化が伝わります。[連鎖律](A3_derivatives.ipynb#rules)により、この 4 段の微分を掛け合わせたものが傾きです。
#
# $$
# \frac{\partial \ell}{\partial w_1} = \frac{\partial \ell}{\partial \hat{y}} \cdot \frac{\partial \hat{y}}{\partial h} \cdot \frac{\partial h}{\partial z} \cdot \frac{\partial z}{\partial w_1} = 5 \cdot 2 \cdot 1 \cdot 2 = 20
# $$
#
# 1 段分の微分は、式を 1 つ見るだけで求まります。たとえば、$\hat{y} = w_2 h$ を $h$ で微分すると $w_2 = 2$ です。損失の側から順に掛けていくと、途中の積 5、10、10 が、そのまま $\hat{y}$、$h$、$z$ についての傾きになります。つまり、どの傾きも、すでに求めた傾きに 1 段分の微分を掛けるだけで求まります。次の表は、$\ell$ を $\ell$ 自身で微分した 1 から出発しています。
#
# | どの変数についての傾きか | 出力側から届く傾き | 1 段分の微分 | 積 |
# |---|---|---|---|
# | $\hat{y}$ | 1 | $\hat{y} - y = 5$ | 5 |
# | $w_2$ | $\hat{y}$ から 5 | $h = 3$ | 15 |
# | $h$ | $\hat{y}$ から 5 | $w_2 = 2$ | 10 |
# | $z$ | $h$ から 10 | $f'(3) = 1$ | 10 |
# | $w_1$ | $z$ から 10 | $x = 2$ | 20 |
# | $b$ | $z$ から 10 | 1 | 10 |
#
# これが**誤差逆伝播法**（ごさぎゃくでんぱほう、backpropagation）です。どの値からどの値を計算するかを矢印で表した図を、**計算グラフ**（computational graph）といいます。スライダーを最初に戻して、1 つずつ進めてください。まず左から値が埋まり、次に右から傾きが埋まります。


# %% tags=["fold"] alt_en="The computational graph of the tiny network, with each node's value and the slope of the loss for it." alt_ja="小さなネットワークの計算グラフ。各ノードに、その値と、損失の傾きが書かれている。"
# Figure: values go forward, and slopes go backward
def tiny_loss(w1: float = 1, b: float = 1, w2: float = 2) -> float:
    return (w2 * max(0, w1 * 2 + b) - 1) ** 2 / 2


nudged = [tiny_loss(w1=1.00001), tiny_loss(b=1.00001), tiny_loss(w2=2.00001)]
assert_allclose((np.array(nudged) - 12.5) / 1e-5, [20, 10, 15], atol=1e-3)
# name: place, value, the step that finds it, slope, the step that finds that
NODES = {
    "x": ((0, 0), 2, 0, 0, 99),
    "w1": ((0.4, 1), 1, 0, 20, 8),
    "b": ((1.4, 1), 1, 0, 10, 8),
    "z": ((1, 0), 3, 1, 10, 7),
    "h": ((2, 0), 3, 2, 10, 6),
    "w2": ((2.5, 1), 2, 0, 15, 6),
    r"$\hat{y}$": ((3, 0), 6, 3, 5, 5),
    "y": ((3.6, 1), 1, 0, 0, 99),
    r"$\ell$": ((4, 0), 12.5, 4, 0, 99),
}


def draw_graph(step: int = 8) -> None:
    places, colors = {}, {}
    for name, (place, value, known, slope, back) in NODES.items():
        text = f"{name} = {value if step >= known else '?'}"
        if step >= back:
            text += "\n" + f"slope {slope}"
            colors[text] = helpers.ORANGE
        places[text] = place
    x, w1, b, z, h, w2, y_hat, y, ell = places
    edges = [(x, z), (w1, z), (b, z), (z, h), (h, y_hat), (w2, y_hat)]
    title = "Forward: the values" if step < 5 else "Backward: the slopes"
    helpers.figure(title, height=2.8)
    helpers.plot_flow(places, [*edges, (y_hat, ell), (y, ell)], colors=colors)
    helpers.show()


helpers.sliders(draw_graph, {"step": "steps taken"}, step=range(9))
#: Figure: values go forward, and slopes go backward => 図: 値は順方向に、傾きは逆方向に伝わる
#: name: place, value, the step that finds it, slope, the step that finds that => 名前: 位置、値、値が求まる段階、傾き、傾きが求まる段階
#: slope {slope} => 傾き {slope}
#: Forward: the values => 順伝播: 左から値を求める
#: Backward: the slopes => 逆伝播: 右から傾きを求める
#: steps taken => 計算の段階

# %% [markdown] lang="en"
# The slope 10 at $z$ was computed once and used twice. Thanks to such reuse, one pass backward gives the slopes of all the weights.
#
# Three rules have appeared. A sum passes the slope on unchanged. A product multiplies it by the other factor. An activation multiplies it by $f'$. We need one more: if a value is used in several places, it changes the loss along each path, so the slopes of the paths add up. In $x \cdot x$, for example, $x$ is used twice. Each use gets the other factor, $x$, and their sum is the familiar $2x$.

# %% [markdown] lang="ja"
# $z$ についての傾き 10 は、1 回計算して 2 回使いました。このように計算結果を使い回すので、逆向きに 1 回たどるだけで、すべての重みの傾きが求まります。
#
# ここまでに、3 つの規則が出てきました。足し算は、傾きをそのまま伝えます。掛け算は、相手側の値を掛けて伝えます。活性化関数は、$f'$ を掛けて伝えます。もう 1 つ、規則が必要です。1 つの値を何か所かで使っている場合、その値は、それぞれの経路を通じて損失を変えます。ですから、経路ごとの傾きを足し合わせます。たとえば $x \cdot x$ では、$x$ を 2 か所で使っています。どちらの経路の傾きも相手側の値 $x$ なので、足すと、おなじみの $2x$ になります。

# %% [markdown] lang="en" section="backprop"
# ## Backpropagation in matrices
#
# Now a whole layer, $Z = A W + \mathbf{b}$, whose input $A$ is $X$ or $H$. For row $i$ and unit $k$ it computes $z_{ik} = \sum_j a_{ij} w_{jk} + b_k$, where $a_{ij}$ is input $j$ of that row, and $w_{jk}$ is the weight from input $j$ to unit $k$.
#
# Suppose that the slopes $\delta_{ik} = \partial L / \partial z_{ik}$ of the mean loss $L$ have arrived, in a matrix $D$ of the same shape as $Z$. Ask where each value was used, and add up the paths:
#
# - $w_{jk}$ is used once in every row $i$, times $a_{ij}$.
# - $b_k$ is added once in every row $i$.
# - $a_{ij}$ is used once by every unit $k$, times $w_{jk}$.
#
# $$
# \begin{aligned}
# \frac{\partial L}{\partial w_{jk}} &= \sum_i a_{ij} \, \delta_{ik} = (A^\top D)_{jk} \\
# \frac{\partial L}{\partial b_k} &= \sum_i \delta_{ik} \\
# \frac{\partial L}{\partial a_{ij}} &= \sum_k \delta_{ik} \, w_{jk} = (D W^\top)_{ij}
# \end{aligned}
# $$
#
# $(\cdots)_{jk}$ is the entry in row $j$ and column $k$. The first sum is the dot product of column $j$ of $A$ and column $k$ of $D$. A [matrix product](A2_linear_algebra.ipynb#products) pairs rows on the left with columns on the right, so we transpose $A$. The third sum pairs row $i$ of $D$ with row $j$ of $W$, so there we transpose $W$.
#
# Try two rows, two inputs and one unit. The first input is 1 in one row and 3 in the other, and the slopes that arrive are 10 and 1. So the first weight should get $1 \cdot 10 + 3 \cdot 1 = 13$.

# %% [markdown] lang="ja"
# ## 行列で書く誤差逆伝播法
#
# 今度は、層全体 $Z = A W + \mathbf{b}$ を考えます。$A$ はその層への入力で、$X$ または $H$ です。$i$ 番目のデータの $k$ 番目のユニットでは、$z_{ik} = \sum_j a_{ij} w_{jk} + b_k$ を計算しています。$a_{ij}$ はそのデータの $j$ 番目の入力、$w_{jk}$ は入力 $j$ からユニット $k$ への重みです。
#
# 損失の平均を $L$ とし、傾き $\delta_{ik} = \partial L / \partial z_{ik}$ が出力側からすでに届いているとしましょう。これを $Z$ と同じ形に並べた行列を $D$ と書きます（$\delta$ はデルタと読みます）。それぞれの値がどこで使われたかを調べて、経路ごとの傾きを足します。
#
# - $w_{jk}$ は、どのデータ $i$ でも 1 回ずつ、$a_{ij}$ との積に使われます。
# - $b_k$ は、どのデータ $i$ でも 1 回ずつ足されます。
# - $a_{ij}$ は、どのユニット $k$ でも 1 回ずつ、$w_{jk}$ との積に使われます。
#
# $$
# \begin{aligned}
# \frac{\partial L}{\partial w_{jk}} &= \sum_i a_{ij} \, \delta_{ik} = (A^\top D)_{jk} \\
# \frac{\partial L}{\partial b_k} &= \sum_i \delta_{ik} \\
# \frac{\partial L}{\partial a_{ij}} &= \sum_k \delta_{ik} \, w_{jk} = (D W^\top)_{ij}
# \end{aligned}
# $$
#
# $(\cdots)_{jk}$ は、その行列の $j$ 行 $k$ 列の成分です。1 つ目の和は、$A$ の第 $j$ 列と $D$ の第 $k$ 列の内積です。[行列の積](A2_linear_algebra.ipynb#products)は「左の行と右の列の内積」なので、$A$ を転置して列を行に直します。3 つ目の和は $D$ の第 $i$ 行と $W$ の第 $j$ 行の内積なので、今度は $W$ を転置します。
#
# データが 2 件、入力が 2 個、ユニットが 1 個の例で確かめましょう。1 つ目の入力の値は 1 と 3 で、届いた傾きは 10 と 1 だとします。1 つ目の重みの傾きは、$1 \cdot 10 + 3 \cdot 1 = 13$ になるはずです。

# %%
A_two = np.array([[1, 2], [3, 4]])
D_two = np.array([[10], [1]])
A_two.T @ D_two

# %% [markdown] lang="en"
# It does, and the second weight gets $2 \cdot 10 + 4 \cdot 1 = 24$.
#
# It remains to find $D$ for each layer. At the output it is the table of probabilities $P$ minus the one-hot labels $Y$, as in {ref:outputs}, divided by $n$ because $L$ is a mean over $n$ rows. The third formula carries that back to $H$, and the activation multiplies [entry by entry](A2_linear_algebra.ipynb#products) ($\odot$) by its slope:
#
# $$
# D_2 = \frac{1}{n} (P - Y), \qquad D_1 = (D_2 W_2^\top) \odot f'(Z_1)
# $$
#
# With more layers, repeat the last step. The ReLU's $f'$ is 1 where $z$ is positive, which is just where its output is positive. So it is `H > 0`, since `True` counts as 1. The last line applies the first two formulas to each layer, and returns the gradients in the order of `net`.

# %% [markdown] lang="ja"
# そのとおりになりました。2 つ目の重みの傾きは、$2 \cdot 10 + 4 \cdot 1 = 24$ です。
#
# あとは、各層の $D$ がわかれば完成です。出力層では、{ref:outputs} で求めたとおり、予測確率の表 $P$ から、正解のワンホット表現の表 $Y$ を引いたものです。ただし、$L$ は $n$ 件の平均なので、$n$ で割ります。それを 3 つ目の式で $H$ まで戻し、活性化関数の傾きを[成分ごとに掛ける](A2_linear_algebra.ipynb#products)（記号は $\odot$）と、中間層の $D$ になります。
#
# $$
# D_2 = \frac{1}{n} (P - Y), \qquad D_1 = (D_2 W_2^\top) \odot f'(Z_1)
# $$
#
# 層が増えても、最後の計算を繰り返すだけです。ReLU の $f'$ が 1 になるのは、$z$ が正のとき、つまり出力 $h$ が正のときです。`True` は 1 として計算されるので、これは `H > 0` と書けます。コードの最後の行では、重みとバイアスの傾きの式を各層に当てはめ、`net` と同じ順に並べて返します。


# %% tags=["definition"]
def gradients(net: list[Array], X: Array, Y: Array) -> list[Array]:
    W1, b1, W2, b2 = net
    H, P = forward(net, X)
    D2 = (P - Y) / len(X)
    D1 = (D2 @ W2.T) * (H > 0)
    return [X.T @ D1, D1.sum(axis=0), H.T @ D2, D2.sum(axis=0)]


# %% [markdown] lang="en" section="gradient-check"
# ## Checking the gradient
#
# Each gradient has the shape of its weights, but that alone does not make it right. So we run a [gradient check](03_logistic_regression.ipynb#gradient) on a small network. Its weights start as [random numbers](A1_numpy_and_pandas.ipynb#random), of a size that {ref:vanishing} explains. As before, `d`, `m` and `K` count the inputs, the hidden units and the outputs.

# %% [markdown] lang="ja"
# ## 勾配を検算する
#
# 勾配は、対応する重みと同じ形の配列になります。しかし、形が合っているだけでは、正しいとはいえません。小さなネットワークで[勾配確認](03_logistic_regression.ipynb#gradient)をしましょう。重みの初期値には[乱数](A1_numpy_and_pandas.ipynb#random)を使います。その大きさの決め方は、{ref:vanishing} で説明します。引数の `d`、`m`、`K` は、入力、中間層のユニット、出力の個数です。


# %% tags=["definition"]
def new_network(d: int, m: int, K: int) -> list[Array]:
    rng = np.random.default_rng(0)
    W1 = rng.normal(0, np.sqrt(2 / d), size=(d, m))
    W2 = rng.normal(0, np.sqrt(2 / m), size=(m, K))
    return [W1, np.zeros(m), W2, np.zeros(K)]


# %% [markdown] lang="en"
# `part`, from 0 to 3, chooses one of the four arrays. Nudge one of its numbers up and down by $10^{-5}$, and divide the change in the loss by the distance between the two, for a [numerical derivative](A3_derivatives.ipynb#numerical). `np.ndindex` goes through every position of an array.

# %% [markdown] lang="ja"
# `part` は、4 つの配列のどれを調べるかを表す番号（0〜3）です。その配列の成分を 1 つずつ上下に $10^{-5}$ だけ動かし、損失の差を動かした幅で割ります（[数値微分](A3_derivatives.ipynb#numerical)）。`np.ndindex` は、配列のすべての位置を順に返す関数です。


# %%
def numerical(net: list[Array], part: int, X: Array, Y: Array) -> Array:
    G = np.zeros(net[part].shape)
    for position in np.ndindex(G.shape):
        moved = [weights.copy() for weights in net]
        moved[part][position] += 1e-5
        up = loss(moved, X, Y)
        moved[part][position] -= 2e-5
        G[position] = (up - loss(moved, X, Y)) / 2e-5
    return G


# %%
X_few = np.random.default_rng(1).normal(size=(5, 3))
Y_few = np.array([[1, 0], [0, 1], [0, 1], [1, 0], [0, 1]])
small = new_network(3, 4, 2)
for part, G in enumerate(gradients(small, X_few, Y_few)):
    assert_allclose(G, numerical(small, part, X_few, Y_few), atol=1e-7)

# %% [markdown] lang="en"
# No complaint, so all $3 \cdot 4 + 4 + 4 \cdot 2 + 2 = 26$ slopes agree. Why not train this way? It took two forward passes for each number, 52 in all, where backpropagation took one pass forward and one back.

# %% [markdown] lang="ja"
# エラーが出ないので、$3 \cdot 4 + 4 + 4 \cdot 2 + 2 = 26$ 個の傾きは、すべて一致しています。では、学習にも数値微分を使えばよいのでしょうか。数値微分では、パラメータ 1 個につき 2 回、全部で 52 回の順伝播が必要でした。誤差逆伝播法なら、パラメータがいくつあっても、順伝播と逆伝播が 1 回ずつで済みます。

# %% [markdown] lang="en" section="digits"
# ## Reading handwritten digits
#
# Each row of the digits data is a picture of 8 × 8 pixels, from 0 to 16, which we scale to run from 0 to 1. Row $k$ of the identity matrix `np.eye(10)` is the one-hot label of digit $k$. Names that end in `_fit` are the training rows, and those in `_held` the test rows.

# %% [markdown] lang="ja"
# ## 手書き数字を読む
#
# 手書き数字のデータは、1 行が 8 × 8 画素の画像 1 枚です。画素の値は 0 から 16 までなので、16 で割って 0 から 1 の範囲に直します。正解のワンホット表現は、単位行列 `np.eye(10)` から取り出します。その第 $k$ 行が、数字 $k$ のワンホット表現だからです。名前に `_fit` が付くものが訓練データ、`_held` が付くものがテストデータです。

# %% tags=["definition"]
digits = helpers.load_dataset("digits")
pixels = digits.drop(columns="digit").to_numpy() / 16
labels = digits["digit"].to_numpy()
X_fit, X_held, y_fit, y_held = train_test_split(
    pixels, labels, stratify=labels, random_state=0
)
Y_fit = np.eye(10)[y_fit]

# %% [markdown] lang="en"
# Training is [mini-batch descent](03_logistic_regression.ipynb#sgd), with 32 rows in a batch and the learning rate `eta`, on four arrays in place of one. The split has shuffled the rows. We keep that order in every epoch, so that scikit-learn can take the same steps.

# %% [markdown] lang="ja"
# 学習には[ミニバッチ勾配降下法](03_logistic_regression.ipynb#sgd)を使います。32 件ずつ勾配を求め、学習率 `eta` で更新します。第 3 章との違いは、更新する配列が 4 つに増えたことだけです。データは、分割のときにシャッフルされています。あとで scikit-learn と同じ更新を再現できるように、ここでは毎エポック同じ順序で使います。


# %% tags=["definition"]
def train(
    net: list[Array], X: Array, Y: Array, eta: float, epochs: int
) -> list[Array]:
    net = list(net)  # leave the caller's list as it is
    for epoch in range(epochs):
        for i in range(0, len(X), 32):
            grads = gradients(net, X[i : i + 32], Y[i : i + 32])
            for part in range(4):
                net[part] = net[part] - eta * grads[part]
    return net


#: leave the caller's list as it is => 渡されたリストは書き換えない

# %% [markdown] lang="en"
# First, can it find weights for XOR by itself? We give it eight hidden units, since with only two it easily gets stuck. It trains for 300 epochs at the learning rate 0.2.

# %% [markdown] lang="ja"
# まず、XOR の重みを自力で見つけられるかを試します。中間層のユニットが 2 個だけだと学習が行き詰まりやすいので、8 個にします。学習率は 0.2 で、300 エポック学習します。

# %%
xor_net = train(new_network(2, 8, 2), X_xor, np.eye(2)[y_xor], 0.2, 300)
H_learned, P_xor = forward(xor_net, X_xor)
P_xor.argmax(axis=1)

# %% [markdown] lang="en"
# The most probable class is right in all four rows. Now the digits, with 64 inputs, 32 hidden units and 10 outputs.

# %% [markdown] lang="ja"
# 確率が最大のクラスは、4 件とも正解と一致しています。次は手書き数字です。入力は 64 個、中間層のユニットは 32 個、出力は 10 個とします。

# %%
trained = train(new_network(64, 32, 10), X_fit, Y_fit, eta=0.1, epochs=30)
H_held, P_held = forward(trained, X_held)
answers = P_held.argmax(axis=1)
print(f"right: {np.sum(answers == y_held)} of {len(y_held)}")
#: right: {np.sum(answers == y_held)} of {len(y_held)} => {len(y_held)} 枚中 {np.sum(answers == y_held)} 枚に正解

# %% [markdown] lang="en"
# It reads 437 of 450 unseen digits. What did the hidden units learn? Each has one weight for each pixel, so we can draw how training changed them as a picture. Below that are some test digits that the network got wrong.

# %% [markdown] lang="ja"
# 学習に使っていない 450 枚のうち、437 枚を正しく読めました。中間層は何を学んだのでしょうか。各ユニットは画素ごとに重みを 1 つ持っているので、学習による重みの変化を画像として描けます。下の段には、読み間違えたテストデータの一部を並べます。

# %% tags=["fold"] alt_en="The change in eight hidden units' weights as patches of red and blue, above eight blurred digits that the network misread." alt_ja="中間層のユニット 8 個の重みの変化を赤と青で表した画像と、ネットワークが読み間違えた 8 枚の数字。"
# Figure: what training added to the weights, and misread digits
linear = LogisticRegression(max_iter=1000).fit(X_fit, y_fit)
assert np.sum(answers == y_held) == 437
assert np.array_equal(P_xor.argmax(axis=1), y_xor)
narrow = train(new_network(2, 2, 2), X_xor, np.eye(2)[y_xor], 0.2, 300)
assert loss(narrow, X_xor, np.eye(2)[y_xor]) > 0.3
assert abs(np.sum(linear.predict(X_held) == y_held) - 437) <= 2
learned = trained[0] - new_network(64, 32, 10)[0]
busiest = np.argsort(-np.abs(learned).sum(axis=0))[:8]
misread = np.flatnonzero(answers != y_held)[:8]
title = "Each hidden unit has found a pattern of its own"
subtitles = ["change in 8 units' weights (red: up, blue: down)"]
subtitles += ["misread digits (actual → predicted)"]
top, bottom = helpers.panels(title, subtitles, rows=2, height=3.6)
for k, (j, i) in enumerate(zip(busiest, misread)):
    frame = (k - 0.45, k + 0.45, 0, 0.9)
    patch, reach = learned[:, j].reshape(8, 8), np.abs(learned[:, j]).max()
    top.imshow(patch, cmap="RdBu_r", vmin=-reach, vmax=reach, extent=frame)
    bottom.imshow(X_held[i].reshape(8, 8), cmap="Greys", extent=frame)
for ax in [top, bottom]:
    ax.set(xlim=(-0.5, 7.5), xticks=[], yticks=[], frame_on=False)
bottom.set_xticks(range(8), [f"{y_held[i]} → {answers[i]}" for i in misread])
helpers.show()
#: Figure: what training added to the weights, and misread digits => 図: 学習による重みの変化と、読み間違えた数字
#: Each hidden unit has found a pattern of its own => 中間層のユニットは、それぞれ別の模様を見つけた
#: change in 8 units' weights (red: up, blue: down) => ユニット 8 個の重みの変化（赤は増加、青は減少）
#: misread digits (actual → predicted) => 読み間違えた数字（正解 → 予測）

# %% [markdown] lang="en"
# Training has made each unit respond more to ink on its red pixels, and less to ink on its blue ones. Nobody told it which. Still, plain logistic regression comes within two digits of our score: these small, centered pictures are nearly separable as they are. Always try the simple model too.
#
# ### The same steps in scikit-learn
#
# scikit-learn's network is `MLPClassifier`, and its `partial_fit` trains for one epoch. Two networks from different random weights end up with different weights, since this loss is not convex. To compare them we need the same start. The library has no argument for that, so we borrow its own: after an epoch with a negligible learning rate, its weights are still as they were drawn. The options below match our `train`.
#
# | Option | Meaning |
# |---|---|
# | `hidden_layer_sizes=[32]` | One hidden layer, of 32 units |
# | `solver="sgd"`, `learning_rate_init` | Mini-batch descent, and its learning rate |
# | `batch_size=32`, `shuffle=False` | 32 rows at a time, always in the same order |
# | `momentum=0`, `alpha=0` | No momentum, and no ridge penalty |
# | `epsilon` | Not used until {ref:adam} |
#
# `classes` names all the classes in advance. Each layer's weights end up in `coefs_`, and its biases in `intercepts_`.

# %% [markdown] lang="ja"
# 学習によって、各ユニットは、赤い画素の線には反応しやすく、青い画素の線には反応しにくくなりました。どこを見るかは、誰も教えていません。とはいえ、ただのロジスティック回帰でも、正解数の差は 2 枚以内です。小さくて位置のそろった画像なので、そのままでもほぼ線形分離できるのです。単純なモデルも、必ずあわせて試しましょう。
#
# ### scikit-learn で同じ更新を再現する
#
# scikit-learn のニューラルネットワークは `MLPClassifier` で、`partial_fit` を呼ぶと 1 エポックだけ学習します。この損失は凸関数ではないので、初期値が違うと、たどり着く重みも違います。比べるには初期値をそろえる必要がありますが、それを指定する引数はありません。そこで、scikit-learn の初期値のほうを借ります。学習率をほぼ 0 にして 1 エポック学習させれば、重みは初期値のまま残ります。そのほかの設定は、次のように自作の `train` に合わせます。
#
# | 引数 | 意味 |
# |---|---|
# | `hidden_layer_sizes=[32]` | ユニット 32 個の中間層を 1 つ使う |
# | `solver="sgd"`、`learning_rate_init` | ミニバッチ勾配降下法と、その学習率 |
# | `batch_size=32`、`shuffle=False` | 32 件ずつ、毎回同じ順序で使う |
# | `momentum=0`、`alpha=0` | モーメンタムも、リッジ回帰のようなペナルティも使わない |
# | `epsilon` | {ref:adam} で使う（ここでは影響しない） |
#
# `classes` には、クラスの一覧を渡します。学習した各層の重みは `coefs_` に、バイアスは `intercepts_` に入ります。


# %%
def library(eta: float, epochs: int, solver: str = "sgd") -> list[Array]:
    mlp = MLPClassifier(
        hidden_layer_sizes=[32], solver=solver, learning_rate_init=eta,
        batch_size=32, shuffle=False, momentum=0, alpha=0, epsilon=1e-20,
        random_state=0,
    )  # fmt: skip
    for epoch in range(epochs):
        mlp.partial_fit(X_fit, y_fit, classes=range(10))
    return [
        mlp.coefs_[0],
        mlp.intercepts_[0],
        mlp.coefs_[1],
        mlp.intercepts_[1],
    ]


# %%
start = library(eta=1e-30, epochs=1)
ours = train(start, X_fit, Y_fit, eta=0.1, epochs=5)
theirs = library(eta=0.1, epochs=5)
for part in range(4):
    assert_allclose(ours[part], theirs[part], atol=1e-8)

# %% [markdown] lang="en"
# After five epochs of 43 steps, 215 in all, all 2,410 weights and biases agree.

# %% [markdown] lang="ja"
# 1 エポックに 43 回、合わせて 215 回更新したあとでも、2,410 個の重みとバイアスがすべて一致しました。

# %% [markdown] lang="en" section="vanishing"
# ## Vanishing gradients and the initial weights
#
# Going back through a layer multiplies the slopes by weights and by $f'$. Through many layers, these factors pile up. A sigmoid contributes at most $1/4$, and ten of those make about one millionth. The first layers then hardly learn: this is the **vanishing gradient problem** (勾配消失問題). Factors above 1 cause the opposite, **exploding gradients** (勾配爆発).
#
# To avoid both, each layer should keep the size of what passes through it, and the size of the initial weights decides that. We measure size by the mean square, and look at the forward direction first. Let a unit have $d$ inputs $a_j$, and draw its weights independently with mean 0 and variance $s^2$. Then $z = \sum_j w_j a_j$ has mean 0. [Variances of independent terms add up](A4_probability.ipynb#covariance), and a factor $a_j$ comes out squared:
#
# $$
# \mathrm{Var}[z] = \sum_{j=1}^{d} a_j^2 \, s^2 = d \, s^2 \cdot \frac{1}{d} \sum_{j=1}^{d} a_j^2
# $$
#
# With mean 0, this variance is the mean of $z^2$. The last factor is the mean square of the inputs. So the layer multiplies the mean square by $d s^2$: with 50 inputs and $s^2 = 1$, by 50.
#
# Near 0, tanh passes its input on unchanged, so we want $s^2 = 1 / d$: **Xavier initialization** (Xavier の初期値). Since $z$ is spread evenly on both sides of 0, a ReLU halves its mean square, and needs $s^2 = 2 / d$: **He initialization** (He の初期値), as in `new_network`. Going backward, the same sum runs over a layer's $m$ outputs. Xavier's original formula is the compromise $2 / (d + m)$, which is $1 / d$ for layers of equal width.
#
# The figure sends slopes of size 1 back through ten layers of 50 units, with $s^2 = c / d$. The vertical axis is their standard deviation, on a log scale. Read it from right to left: a level line is what we want. Find the $c$ that gives one for the ReLU.

# %% [markdown] lang="ja"
# ## 勾配消失と重みの初期値
#
# 層を 1 つさかのぼるたびに、傾きには重みと $f'$ が掛かります。層が多いと、この掛け算が積み重なります。シグモイド関数の $f'$ は最大でも $1/4$ で、10 回掛けると約 100 万分の 1 です。こうなると、入力に近い層はほとんど学習しません。これが**勾配消失問題**（vanishing gradient problem）です。逆に、1 より大きい倍率が重なると、**勾配爆発**（exploding gradients）が起こります。
#
# どちらも防ぐには、層を通っても値の大きさが変わらないように、重みの初期値を選びます。値の大きさは 2 乗の平均で測ることにして、まず順伝播で考えます。ユニットへの入力 $a_j$ が $d$ 個あり、重みを平均 0、分散 $s^2$ の乱数で独立に決めるとしましょう。このとき、$z = \sum_j w_j a_j$ の平均は 0 です。[独立な項の和の分散は、分散の和](A4_probability.ipynb#covariance)になり、係数 $a_j$ は 2 乗されて外に出ます。
#
# $$
# \mathrm{Var}[z] = \sum_{j=1}^{d} a_j^2 \, s^2 = d \, s^2 \cdot \frac{1}{d} \sum_{j=1}^{d} a_j^2
# $$
#
# 平均が 0 なので、この分散は $z^2$ の平均と同じです。右辺の $\frac{1}{d} \sum_j a_j^2$ は、入力の 2 乗の平均です。つまり、層を 1 つ通るたびに、2 乗の平均は $d s^2$ 倍になります。入力が 50 個で $s^2 = 1$ なら、50 倍です。
#
# tanh は 0 の近くでは入力をそのまま通すので、$s^2 = 1 / d$ にすれば大きさが保たれます。これが **Xavier の初期値**（ザビエル、Xavier initialization）です。$z$ は正負に対称に散らばるので、負の側を 0 にする ReLU では、2 乗の平均が半分になります。その分を補って $s^2 = 2 / d$ とするのが **He の初期値**（ヒー、He initialization）で、`new_network` ではこれを使いました。逆伝播では、同じ形の和を、層の $m$ 個の出力についてとります。そのため、Xavier の初期値の元の式は、両方の間をとった $2 / (d + m)$ です。$d = m$ なら、$1 / d$ と一致します。
#
# 次の図は、ユニット 50 個の層を 10 層重ね、大きさ 1 の傾きを右端から逆伝播させたものです。重みの分散は $s^2 = c / d$ とします。縦軸は、各層での傾きの大きさ（標準偏差）で、対数目盛りです。右から左へたどったとき、線が水平になるのが理想です。ReLU の線が水平に近くなる $c$ を探してください。


# %% tags=["fold"] alt_en="The size of the slopes in ten layers, on a log scale. Toward the input they fall a millionfold with sigmoids, and far less with tanh and ReLU." alt_ja="10 層それぞれでの傾きの大きさを対数目盛りで示した図。シグモイド関数では入力側で 100 万分の 1 ほどになり、tanh と ReLU では減り方がずっと小さい。"
# Figure: the size of the slopes in each layer
def slope_sizes(name: str, c: float) -> Array:
    rng = np.random.default_rng(0)
    A, D = rng.normal(size=(2, 100, 50))
    layers = []
    for W in rng.normal(0, np.sqrt(c / 50), size=(10, 50, 50)):
        A, slope = activate(name, A @ W)
        layers.append((W, slope))
    sizes = [D.std()]
    for W, slope in reversed(layers):
        D = (D * slope) @ W.T
        sizes.append(D.std())
    return np.array(sizes[::-1])


def draw_sizes(c: float = 1.0) -> None:
    title = f"How much of the slope reaches each layer, with variance {c:g}/d"
    ax = helpers.figure(title, "layer (0 is the input)", "standard deviation")
    curves = {ACTIVATIONS[name]: slope_sizes(name, c) for name in ACTIVATIONS}
    helpers.plot_curves(np.arange(11), curves, log_y=True)
    ax.set(ylim=(1e-10, 1e4))
    helpers.show()


helpers.sliders(draw_sizes, {"c": "factor c"}, c=[0.25, 0.5, 1, 2, 4, 8])
assert slope_sizes("sigmoid", 1)[0] < 1e-6 and slope_sizes("tanh", 1)[0] > 0.1
assert slope_sizes("relu", 1)[0] < 0.1 and slope_sizes("relu", 8)[0] > 300
assert 0.5 < slope_sizes("relu", 2)[0] < 2
assert slope_sizes("sigmoid", 8)[0] < 0.01
#: Figure: the size of the slopes in each layer => 図: 各層での傾きの大きさ
#: How much of the slope reaches each layer, with variance {c:g}/d => 各層に届く傾きの大きさ（重みの分散は {c:g}/d）
#: layer (0 is the input) => 層（0 が入力）
#: standard deviation => 傾きの標準偏差
#: factor c => 係数 c

# %% [markdown] lang="en"
# With $c = 1$, less than a millionth reaches the input through sigmoids, while tanh keeps more than a tenth. The ReLU is level at $c = 2$, and explodes above it.

# %% [markdown] lang="ja"
# $c = 1$ のとき、シグモイド関数では、入力まで届く傾きは 100 万分の 1 未満です。tanh なら、10 分の 1 以上が残ります。ReLU は $c = 2$ でほぼ水平になり、それより大きいと勾配爆発が起こります。

# %% [markdown] lang="en" section="adam"
# ## Adam
#
# Even then, some weights get far larger slopes than others, and one learning rate cannot suit them all. **Adam** (アダム) gives each weight a step of its own. For a weight $w$ with the slope $g$, it keeps two running averages, which start at 0. $m$ averages the slope, like [momentum](03_logistic_regression.ipynb#descent), and $v$ averages its square. Step number $t$ is
#
# $$
# \begin{aligned}
# m &\leftarrow \beta_1 m + (1 - \beta_1) g, \qquad \hat{m} = m / (1 - \beta_1^t) \\
# v &\leftarrow \beta_2 v + (1 - \beta_2) g^2, \qquad \hat{v} = v / (1 - \beta_2^t) \\
# w &\leftarrow w - \eta \, \frac{\hat{m}}{\sqrt{\hat{v}} + \varepsilon}
# \end{aligned}
# $$
#
# Usually $\beta_1 = 0.9$ and $\beta_2 = 0.999$, so the new $m$ is 90% the old one and 10% the latest slope. $\beta_1^t$ is $\beta_1$ to the power $t$, and a tiny $\varepsilon$ prevents division by 0. $\sqrt{\hat{v}}$ is the slope's usual size, so dividing by it cancels that size. This idea without $m$ and the hats is **RMSProp** (アールエムエスプロップ).
#
# The hats make up for the start at 0. Let the first slope be $g = 20$. Then $m = 0.1 \cdot 20 = 2$ and $v = 0.001 \cdot 20^2 = 0.4$, far too small as averages, but $\hat{m} = 2 / 0.1 = 20$ and $\hat{v} = 0.4 / 0.001 = 400$. The step is $\eta \cdot 20 / \sqrt{400} = \eta$, and it would be the same for $g = 0.02$.

# %% [markdown] lang="ja"
# ## Adam
#
# 初期値を工夫しても、傾きの大きさは重みによってまちまちで、1 つの学習率をすべてに合わせることはできません。**Adam**（アダム）は、重みごとに歩幅を調節する方法です。重み $w$ の傾きを $g$ とし、最近の値ほど重視する平均（指数移動平均）を 2 つ持ちます。$m$ は傾きの平均で、[モーメンタム](03_logistic_regression.ipynb#descent)と同じ働きをします。$v$ は傾きの 2 乗の平均です。どちらも 0 から始め、$t$ 回目には次のように更新します。
#
# $$
# \begin{aligned}
# m &\leftarrow \beta_1 m + (1 - \beta_1) g, \qquad \hat{m} = m / (1 - \beta_1^t) \\
# v &\leftarrow \beta_2 v + (1 - \beta_2) g^2, \qquad \hat{v} = v / (1 - \beta_2^t) \\
# w &\leftarrow w - \eta \, \frac{\hat{m}}{\sqrt{\hat{v}} + \varepsilon}
# \end{aligned}
# $$
#
# 普通は $\beta_1 = 0.9$、$\beta_2 = 0.999$ とします（$\beta$ はベータと読みます）。つまり新しい $m$ は、それまでの $m$ を 9 割、最新の傾きを 1 割の割合で混ぜたものです。$\beta_1^t$ は $\beta_1$ の $t$ 乗です。$\varepsilon$ は、0 で割るのを防ぐごく小さな数です。$\sqrt{\hat{v}}$ はその重みの傾きの普段の大きさなので、これで割ると、大きさの違いが打ち消されます。$m$ も次に述べる補正も使わず、この工夫だけを取り入れた方法が **RMSProp**（アールエムエスプロップ）です。
#
# $\hat{m}$ と $\hat{v}$ は、0 から始めたことによる偏りを補正した値です。最初の傾きが $g = 20$ だとしましょう。$m = 0.1 \cdot 20 = 2$、$v = 0.001 \cdot 20^2 = 0.4$ は平均としては小さすぎますが、補正すると $\hat{m} = 2 / 0.1 = 20$、$\hat{v} = 0.4 / 0.001 = 400$ になります。歩幅は $\eta \cdot 20 / \sqrt{400} = \eta$ です。$g = 0.02$ でも、歩幅は変わりません。


# %%
def train_by_adam(
    net: list[Array], X: Array, Y: Array, eta: float, epochs: int
) -> list[Array]:
    net = list(net)
    m = [np.zeros(weights.shape) for weights in net]
    v = [np.zeros(weights.shape) for weights in net]
    t = 0
    for epoch in range(epochs):
        for i in range(0, len(X), 32):
            t = t + 1
            grads = gradients(net, X[i : i + 32], Y[i : i + 32])
            for part, g in enumerate(grads):
                m[part] = 0.9 * m[part] + 0.1 * g
                v[part] = 0.999 * v[part] + 0.001 * g**2
                m_hat = m[part] / (1 - 0.9**t)
                v_hat = v[part] / (1 - 0.999**t)
                net[part] = net[part] - eta * m_hat / (np.sqrt(v_hat) + 1e-20)
    return net


# %% [markdown] lang="en"
# The usual $\varepsilon$ is $10^{-8}$. scikit-learn adds it before the correction and not after, so we have made it negligible on both sides: `1e-20` here, and `epsilon` in `library`.

# %% [markdown] lang="ja"
# $\varepsilon$ は、普通は $10^{-8}$ にします。ただし、scikit-learn は $\varepsilon$ を補正の前に足すので、結果がわずかにずれます。ここでは両方とも、無視できるほど小さな `1e-20` にしてあります（`library` の `epsilon`）。

# %%
ours = train_by_adam(start, X_fit, Y_fit, eta=0.01, epochs=3)
theirs = library(eta=0.01, epochs=3, solver="adam")
for part in range(4):
    assert_allclose(ours[part], theirs[part], atol=1e-6)

# %% [markdown] lang="en"
# They agree again. A fair race lets each method have its best learning rate, so we try several, for three epochs each. Compare the lowest points of the curves.

# %% [markdown] lang="ja"
# Adam でも一致しました。2 つの方法を公平に比べるには、それぞれに合った学習率を使う必要があります。学習率をいろいろ変えて、3 エポックずつ学習してみましょう。2 本の曲線の、最も低いところを比べてください。

# %% tags=["fold"] alt_en="Training loss after three epochs against the learning rate. Adam's curve dips lower, and at much smaller rates, than that of plain descent." alt_ja="学習率と、3 エポック後の訓練損失。Adam の曲線は、普通の勾配降下法よりずっと小さい学習率で、より低い値に達する。"
# Figure: plain descent and Adam at seven learning rates
assert sum(weights.size for weights in start) == 2410
assert 5 * len(range(0, len(X_fit), 32)) == 215
rates = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0]
fresh = new_network(64, 32, 10)
plain, adam = [], []
for rate in rates:
    plain.append(loss(train(fresh, X_fit, Y_fit, rate, 3), X_fit, Y_fit))
    adam.append(loss(train_by_adam(fresh, X_fit, Y_fit, rate, 3), X_fit, Y_fit))
assert min(adam) < min(plain) and np.argmin(adam) == 3 and np.argmin(plain) > 4
assert adam[5] > 1
title = "Adam gets a little lower, at much smaller learning rates"
helpers.figure(title, "learning rate η", "training loss after 3 epochs")
helpers.plot_curves(rates, {"plain descent": plain, "Adam": adam}, log_x=True)
helpers.show()
#: Figure: plain descent and Adam at seven learning rates => 図: 7 通りの学習率での、普通の勾配降下法と Adam
#: Adam gets a little lower, at much smaller learning rates => Adam は、ずっと小さい学習率で、少し低い損失に届く
#: learning rate η => 学習率 η
#: training loss after 3 epochs => 3 エポック後の訓練損失
#: plain descent => 普通の勾配降下法
#: Adam

# %% [markdown] lang="en"
# On this shallow network the gain is modest. Adam is the usual choice because its $\eta$ is roughly the distance that a weight may move in a step, whatever the size of the slopes, so that 0.001 to 0.01 works on many problems. It still has to be chosen: at 0.3, where plain descent does well, Adam fails.

# %% [markdown] lang="ja"
# この浅いネットワークでは、差はそれほど大きくありません。それでも Adam がよく使われるのは、傾きの大きさにかかわらず、$\eta$ が 1 回に動く距離のおおよその上限になるからです。そのため、0.001 から 0.01 くらいの値が多くの問題で通用します。とはいえ、学習率を選ばなくてよいわけではありません。普通の勾配降下法に適した 0.3 では、Adam は学習に失敗しています。

# %% [markdown] lang="en" tags=["deeper"]
# ### Where the correction comes from
#
# Write $\beta$ for $\beta_1$, and unroll the average from $m = 0$. The newest slope $g_t$ has the weight $1 - \beta$, and each older one has been multiplied by $\beta$ once more:
#
# $$
# \begin{aligned}
# m &= (1 - \beta) (g_t + \beta g_{t-1} + \cdots + \beta^{t-1} g_1) \\
# 1 - \beta^t &= (1 - \beta) (1 + \beta + \cdots + \beta^{t-1})
# \end{aligned}
# $$
#
# The second line is the total of those weights: multiply it out, and all terms but the first and the last cancel. A true average needs weights that add up to 1, so we divide by $1 - \beta^t$. As $t$ grows, $\beta^t$ goes to 0 and the correction fades. The same holds for $v$.

# %% [markdown] lang="ja"
# ### 補正の式の導き方
#
# $\beta_1$ を $\beta$ と略し、$m = 0$ から始めた更新式を展開します。最新の傾き $g_t$ の係数は $1 - \beta$ で、1 回古くなるごとに $\beta$ が 1 回多く掛かります。
#
# $$
# \begin{aligned}
# m &= (1 - \beta) (g_t + \beta g_{t-1} + \cdots + \beta^{t-1} g_1) \\
# 1 - \beta^t &= (1 - \beta) (1 + \beta + \cdots + \beta^{t-1})
# \end{aligned}
# $$
#
# 2 行目は、これらの係数の合計です。右辺を展開すると、最初と最後の項以外は打ち消し合います。平均と呼べるためには係数の合計が 1 でなければならないので、$1 - \beta^t$ で割ります。$t$ が大きくなると $\beta^t$ は 0 に近づき、補正はほとんど効かなくなります。$v$ についても同じです。

# %% [markdown] lang="en" tags=["deeper"]
# ### When to stop
#
# A network with more weights than rows can learn its rows by heart. Train ours on only 100 digits, 20 of them with a label drawn at random, and follow its loss on the other training digits, which serve as validation rows.

# %% [markdown] lang="ja"
# ### 学習をいつ止めるか
#
# データの件数より重みのほうが多いネットワークは、データを丸暗記できます。100 枚だけで学習してみましょう。そのうち 20 枚は、ラベルを乱数で付け直しておきます。残りの訓練データを検証データとして使い、損失の変化を追います。

# %%
Y_noisy = Y_fit[:100].copy()
Y_noisy[:20] = np.eye(10)[np.random.default_rng(0).integers(10, size=20)]
student = new_network(64, 32, 10)
seen, unseen = [], []
for check in range(40):
    student = train(student, X_fit[:100], Y_noisy, eta=0.1, epochs=10)
    seen.append(loss(student, X_fit[:100], Y_noisy))
    unseen.append(loss(student, X_fit[100:], Y_fit[100:]))

# %% tags=["fold"] alt_en="The training loss falls toward zero, while the validation loss falls at first and then rises." alt_ja="訓練損失は 0 に向かって下がり続けるが、検証損失は途中から上がる。"
# Figure: training and validation loss
assert seen[-1] < 0.1 and unseen[-1] > 1.2 * min(unseen)
helpers.figure("Past a point, training makes it worse", "epochs", "loss")
both = {"training rows": seen, "validation rows": unseen}
helpers.plot_curves(np.arange(10, 401, 10), both)
helpers.show()
#: Figure: training and validation loss => 図: 訓練損失と検証損失
#: Past a point, training makes it worse => ある時点から先は、学習するほど悪くなる
#: epochs => エポック
#: loss => 損失
#: training rows => 訓練データ
#: validation rows => 検証データ

# %% [markdown] lang="en"
# The validation loss turns upward while the training loss goes on falling. Keeping the weights from its lowest point is **early stopping** (早期終了). scikit-learn's `early_stopping=True` does this, but watches the validation accuracy in place of the loss. Other remedies are the [ridge penalty](02_nonlinear_regression.ipynb#ridge) `alpha`, and **dropout** (ドロップアウト), which silences a random share of the units at each step so that none can be relied on.

# %% [markdown] lang="ja"
# 訓練損失は下がり続けますが、検証損失は途中から上がります。検証損失が最も小さかった時点の重みを採用する方法が、**早期終了**（early stopping）です。scikit-learn では `early_stopping=True` と指定します（ただし、損失ではなく、検証データでの正解率で判断します）。過学習の対策には、ほかに[リッジ回帰と同じペナルティ](02_nonlinear_regression.ipynb#ridge)（`alpha`）や、**ドロップアウト**（dropout）があります。ドロップアウトは、更新のたびに一部のユニットを無作為に休ませて、特定のユニットに頼れないようにする方法です。

# %% [markdown] lang="en" section="mistakes"
# ## Common mistakes
#
# ### Starting from zero
#
# Zeros were a fine start for logistic regression. Try them here.

# %% [markdown] lang="ja"
# ## よくある間違い
#
# ### 重みの初期値を 0 にする
#
# ロジスティック回帰では、重みを 0 から始めても問題ありませんでした。ここでも試してみましょう。

# %%
zeros = [np.zeros(weights.shape) for weights in start]
stuck = train(zeros, X_fit, Y_fit, eta=0.1, epochs=5)
print(f"loss: {loss(stuck, X_fit, Y_fit):.2f}")
#: loss: {loss(stuck, X_fit, Y_fit):.2f} => 損失: {loss(stuck, X_fit, Y_fit):.2f}

# %% [markdown] lang="en"
# That is the loss of a blind guess, which gives each digit the probability $1/10$: $-\log (1/10) = \log 10 \approx 2.30$. $H = 0$ makes the gradient $H^\top D_2$ zero, and $W_2 = 0$ lets nothing back to $W_1$. Another constant is no cure: units that start alike get the same gradient, and stay copies of one another. Random weights break this symmetry. The biases may start at 0.
#
# ### Leaving out the activation
#
# Both networks below have two hidden layers of 16 units. The left one has `activation="identity"`.

# %% [markdown] lang="ja"
# これは、どの数字にも確率 $1/10$ と答える当て推量の損失 $-\log (1/10) = \log 10 \approx 2.30$ と同じです。$H = 0$ なので勾配 $H^\top D_2$ は 0 になり、$W_2 = 0$ なので $W_1$ にも傾きが届きません。0 以外の同じ値でそろえても、解決しません。初期値が同じユニットは勾配も同じになり、いつまでも互いのコピーのままだからです。乱数を使うのは、この対称性を崩すためです。バイアスは、0 から始めてかまいません。
#
# ### 活性化関数を入れ忘れる
#
# 次の 2 つのネットワークは、どちらもユニット 16 個の中間層を 2 つ持っています。左は `activation="identity"`、つまり活性化関数なしです。

# %% tags=["fold"] alt_en="Two rings of points. Without an activation the boundary is a straight line; with ReLU it encloses the inner ring." alt_ja="二重の輪の形に並ぶ点。活性化関数がないと境界は直線になり、ReLU があると内側の輪を囲む。"
# Figure: with and without an activation, and checks of the text
assert not stuck[0].any() and not stuck[2].any()
alike = [np.full(weights.shape, 0.1) for weights in start]
copies = train(alike, X_fit, Y_fit, 0.1, 1)[0]
assert_allclose(copies - copies[:, :1], 0, atol=1e-8)

X_ring, y_ring = make_circles(100, noise=0.08, factor=0.4, random_state=0)
title = "Without an activation, depth leaves the boundary straight"
axes = helpers.panels(title, ["no activation", "ReLU"], "x1", "x2", share=True)
ring_scores = []
for ax, name in zip(axes, ["identity", "relu"]):
    rings = MLPClassifier(
        hidden_layer_sizes=[16, 16],
        activation=name,
        learning_rate_init=0.03,
        tol=1e-3,
        random_state=1,
    ).fit(X_ring, y_ring)
    ring_scores.append(rings.score(X_ring, y_ring))
    names = ["outer ring", "inner ring"]
    helpers.plot_regions(
        rings.predict, X_ring, y_ring, names, resolution=250, ax=ax
    )
helpers.show()
assert ring_scores[0] < 0.75 and ring_scores[1] == 1
#: Figure: with and without an activation, and checks of the text => 図: 活性化関数の有無による違い（本文の検算も含む）
#: Without an activation, depth leaves the boundary straight => 活性化関数がないと、層を重ねても境界は直線のまま
#: no activation => 活性化関数なし
#: ReLU
#: outer ring => 外側の輪
#: inner ring => 内側の輪

# %% [markdown] lang="en"
# Its three layers of weights collapse into one, as in {ref:activations}, and no amount of training will bend the boundary.
#
# ### A transposed gradient
#
# Some books write a layer as $W \mathbf{x}$, with one row for each unit, and their gradient is $D^\top X$. Copied into our code, it usually fails with a shape error. But with 64 pixels and 64 hidden units, $W_1$ is square and nothing complains. Worse, the loss still falls, because the output layer learns regardless. Only the gradient check tells you.

# %% [markdown] lang="ja"
# {ref:activations} で見たとおり、左のネットワークの 3 層の重みは 1 層にまとまってしまいます。いくら学習しても、境界は曲がりません。
#
# ### 勾配を転置してしまう
#
# ユニットごとの重みを行に並べて、層を $W \mathbf{x}$ と書く本もあります。その場合、勾配は $D^\top X$ です。この式をこの章のコードにそのまま持ち込むと、たいていは形が合わずにエラーになります。ところが、画素が 64 個で中間層のユニットも 64 個だと、$W_1$ が正方行列なのでエラーが出ません。しかも、出力層は正しく学習するので、損失は下がっていきます。この間違いを確実に見つけられるのは、勾配確認です。

# %%
square = new_network(3, 3, 2)
transposed = gradients(square, X_few, Y_few)[0].T
true_slopes = numerical(square, 0, X_few, Y_few)
print("same shape:", transposed.shape == true_slopes.shape)
print("same values:", np.allclose(transposed, true_slopes, atol=1e-7))
#: same shape: => 形は同じか:
#: same values: => 値は同じか:

# %% tags=["fold"]
# Five epochs on the digits, with the right and the transposed gradient
wide = new_network(64, 64, 10)
before_training = loss(wide, X_fit, Y_fit)
sound = loss(train(wide, X_fit, Y_fit, 0.1, 5), X_fit, Y_fit)
for i in np.tile(np.arange(0, len(X_fit), 32), 5):
    grads = gradients(wide, X_fit[i : i + 32], Y_fit[i : i + 32])
    grads[0] = grads[0].T
    wide = [weights - 0.1 * g for weights, g in zip(wide, grads)]
faulty = loss(wide, X_fit, Y_fit)
assert sound < faulty < before_training / 2
print(f"loss at the start: {before_training:.1f}")
print(f"after 5 epochs: {sound:.1f} if right, {faulty:.1f} if transposed")
#: Five epochs on the digits, with the right and the transposed gradient => 正しい勾配と転置した勾配で、手書き数字を 5 エポック学習する
#: loss at the start: {before_training:.1f} => 学習前の損失: {before_training:.1f}
#: after 5 epochs: {sound:.1f} if right, {faulty:.1f} if transposed => 5 エポック後: 正しい勾配では {sound:.1f}、転置すると {faulty:.1f}

# %% [markdown] lang="en"
# The shapes agree, but the check finds that the values do not. Yet on the digits, even the transposed gradient lowers the loss. A falling loss does not prove your code right. Test with layers of different sizes, and check the gradient.

# %% [markdown] lang="ja"
# 形は同じでも値が違うことを、勾配確認で見つけられました。一方、手書き数字の学習では、転置した勾配でも損失が下がっています。損失が下がっても、コードが正しいとは限りません。層ごとにユニット数を変えて試し、勾配確認をしましょう。

# %% [markdown] lang="en" section="recap"
# ## When to use it
#
# A network pays off when there are many rows and the useful features are hard to write down, as in pictures, sound and text. On a small table, a linear model or [boosted trees](09_trees_and_ensembles.ipynb#boosting) often do as well with less tuning. Scale the inputs, start with ReLU and Adam, and try more than one seed. Libraries such as PyTorch record the computational graph and run the backward pass for you, which is called **automatic differentiation** (自動微分).
#
# | What | Formula |
# |---|---|
# | A layer | $Z = A W + \mathbf{b}$, then $H = f(Z)$ |
# | Slopes of sigmoid, tanh, ReLU | $h (1 - h)$; $1 - h^2$; 1 or 0 |
# | Slopes at the output | $D = (P - Y) / n$ |
# | Gradients of a layer | $A^\top D$ for $W$; the column sums of $D$ for $\mathbf{b}$ |
# | One layer back | $D_1 = (D_2 W_2^\top) \odot f'(Z_1)$ |
# | Variance of initial weights | Xavier $1 / d$ or $2 / (d + m)$; He $2 / d$ |
# | Adam | $w \leftarrow w - \eta \, \hat{m} / (\sqrt{\hat{v}} + \varepsilon)$ |

# %% [markdown] lang="ja"
# ## 使いどころとまとめ
#
# ニューラルネットワークが力を発揮するのは、画像、音声、文章のように、データが大量にあって、役に立つ説明変数を人が作りにくい場合です。小さな表データなら、線形モデルや[勾配ブースティング](09_trees_and_ensembles.ipynb#boosting)でも、少ない調整で同程度の成績が出ることがよくあります。使うときは、入力の尺度をそろえ、まず ReLU と Adam を試し、シードを変えて結果を確かめてください。PyTorch などのライブラリは、計算グラフを記録して、逆伝播を代わりに計算してくれます。この仕組みを**自動微分**（automatic differentiation）といいます。
#
# | 項目 | 式 |
# |---|---|
# | 1 つの層 | $Z = A W + \mathbf{b}$、続いて $H = f(Z)$ |
# | シグモイド関数、tanh、ReLU の傾き | $h (1 - h)$、$1 - h^2$、1 または 0 |
# | 出力層での傾き | $D = (P - Y) / n$ |
# | 層の勾配 | $W$ については $A^\top D$、$\mathbf{b}$ については $D$ の列ごとの和 |
# | 1 層さかのぼる | $D_1 = (D_2 W_2^\top) \odot f'(Z_1)$ |
# | 重みの初期値の分散 | Xavier は $1 / d$ または $2 / (d + m)$、He は $2 / d$ |
# | Adam | $w \leftarrow w - \eta \, \hat{m} / (\sqrt{\hat{v}} + \varepsilon)$ |

# %% [markdown] lang="en" section="takeaway"
# ## Take it with you
#
# This script needs nothing of the course. It suits a table of numbers with no gaps, whose target is a class. Training ends when the loss stops falling by `tol`.

# %% [markdown] lang="ja"
# ## 持ち帰り用のコード
#
# 次のコードは、この教材がなくても動きます。説明変数がすべて数値で、空欄がなく、目的変数がクラスの表に使えます。損失の減り方が `tol` より小さい状態が続くと、学習が終わります。出力の accuracy はテストデータでの正解率です。図の横軸はエポック、縦軸は訓練損失です。

# %% tags=["takeaway"] alt_en="The training loss of a network on the digits, falling quickly and leveling off." alt_ja="手書き数字でのネットワークの訓練損失。急に下がったあと、ほぼ一定になる。"
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

df = load_digits(as_frame=True).frame
# df = pd.read_csv("your_file.csv")
X, y = df.drop(columns="target"), df["target"]
X_train, X_test, y_train, y_test = train_test_split(
    X, y, stratify=y, random_state=0
)

mlp = MLPClassifier(
    hidden_layer_sizes=[64], learning_rate_init=0.01, tol=1e-3, random_state=0
)
model = make_pipeline(StandardScaler(), mlp).fit(X_train, y_train)
print(f"accuracy: {model.score(X_test, y_test):.2f}")
pd.Series(mlp.loss_curve_).plot(xlabel="epoch", ylabel="loss")
plt.show()
#: df = pd.read_csv("your_file.csv") => df = pd.read_csv("自分のファイル.csv")
#: accuracy: {model.score(X_test, y_test):.2f}
#: epoch
#: loss

# %% [markdown] lang="en" section="reading"
# ## Further reading
#
# - [機械学習帳, ニューラルネットワーク (2)](https://chokkan.github.io/mlnote/classification/04nntrain.html) (in Japanese) animates computational graphs, and goes on to PyTorch.
# - [scikit-learn's guide to neural networks](https://scikit-learn.org/stable/modules/neural_networks_supervised.html) covers the library's options and limits.

# %% [markdown] lang="ja"
# ## 次に読むもの
#
# - [機械学習帳「ニューラルネットワーク (2)」](https://chokkan.github.io/mlnote/classification/04nntrain.html): 計算グラフと自動微分をアニメーションで説明し、PyTorch での実装に進みます。
# - [＠IT「Pythonでニューラルネットワークを書いてみよう」](https://atmarkit.itmedia.co.jp/ait/spv/2202/09/news027.html): 行列を使わずに、素の Python で実装する連載の第 1 回です。
# - [scikit-learn のユーザーガイド](https://scikit-learn.org/stable/modules/neural_networks_supervised.html)（英語）: `MLPClassifier` の設定と限界がまとまっています。

# %% [markdown] lang="en" part="experiment" section="experiment"
# ## Experiment
#
# Design a network for the digits, and train it for 15 epochs. Change the values in the next cell and run the cells from there on, or run `mlcourse run 11 -p hidden_layers 5 -p activation logistic` in a terminal. scikit-learn calls the sigmoid `logistic`.
#
# Guess before you run. How few hidden units are enough? What happens to five layers of sigmoids under `sgd`, and does `adam` rescue them? How much of a difference between two designs would another seed undo?

# %% [markdown] lang="ja"
# ## 実験
#
# 手書き数字を読むネットワークを自分で設計して、15 エポック学習してみましょう。次のセルの値を書き換えてそこから先を実行するか、ターミナルで `mlcourse run 11 --lang ja -p hidden_layers 5 -p activation logistic` を実行します。scikit-learn では、シグモイド関数を `logistic` と指定します。
#
# 実行する前に、結果を予想してみてください。中間層のユニットは、何個まで減らせるでしょうか。シグモイド関数の層を 5 つ重ねて `sgd` で学習すると、どうなるでしょうか。`adam` なら学習できるでしょうか。設計による成績の差は、シードを変えたときの差より大きいでしょうか。

# %% tags=["parameters"]
hidden_layers = 1  # number of hidden layers
hidden_units = 32  # number of units in each of them
activation = "relu"  # their activation function
solver = "adam"  # the method that updates the weights
learning_rate_init = 0.01  # its learning rate
#: number of hidden layers => 中間層の数
#: number of units in each of them => 中間層 1 つあたりのユニット数
#: their activation function => 中間層の活性化関数
#: the method that updates the weights => 重みを更新する方法
#: its learning rate => その学習率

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
    hidden_layers=practice.Integer(1, 6),
    hidden_units=practice.Integer(1, 128),
    activation=practice.Choice(["relu", "tanh", "logistic"]),
    solver=practice.Choice(["sgd", "adam"]),
    learning_rate_init=practice.Real(0.0001, 0.5),
)

# %% [markdown] lang="en"
# `[32] * 3` is the list `[32, 32, 32]`, which makes three layers. Given a `RandomState`, a generator of random numbers, in place of the seed itself, `partial_fit` shuffles differently in each epoch.

# %% [markdown] lang="ja"
# `[32] * 3` は `[32, 32, 32]` というリストで、中間層 3 つを表します。シードの代わりに乱数生成器 `RandomState` を渡すのは、`partial_fit` がエポックごとに違う順序でシャッフルするようにするためです。

# %%
X_train, X_test, y_train, y_test = train_test_split(
    pixels, labels, test_size=test_size, stratify=labels, random_state=seed
)
designed = MLPClassifier(
    hidden_layer_sizes=[hidden_units] * hidden_layers, activation=activation,
    solver=solver, learning_rate_init=learning_rate_init, momentum=0,
    batch_size=64, random_state=np.random.RandomState(seed),
)  # fmt: skip
train_losses, test_losses = [], []
for epoch in range(15):
    designed.partial_fit(X_train, y_train, classes=range(10))
    train_losses.append(log_loss(y_train, designed.predict_proba(X_train)))
    test_losses.append(log_loss(y_test, designed.predict_proba(X_test)))

# %% tags=["fold"] alt_en="The loss by epoch on the training and test rows, beside the confusion matrix of the test digits." alt_ja="訓練データとテストデータでのエポックごとの損失と、テストデータの混同行列。"
# Figure and results of the experiment
title = f"{hidden_layers} × {hidden_units} units of {activation}, by {solver}"
left, right = helpers.panels(title, ["progress", "test digits"], height=4.6)
both = {"training rows": train_losses, "test rows": test_losses}
helpers.plot_curves(np.arange(1, 16), both, ax=left)
left.set(xlabel="epochs", ylabel="loss")
helpers.plot_confusion(y_test, designed.predict(X_test), ax=right)
helpers.show()
practice.record(
    n_weights=sum(W.size for W in designed.coefs_ + designed.intercepts_),
    train_loss=train_losses[-1],
    test_loss=test_losses[-1],
    accuracy=designed.score(X_test, y_test),
)
#: Figure and results of the experiment => 実験の図と結果
#: {hidden_layers} × {hidden_units} units of {activation}, by {solver} => ユニット {hidden_units} 個 × {hidden_layers} 層（{activation}、{solver}）
#: progress => 損失の減り方
#: test digits => テストデータの混同行列
#: training rows => 訓練データ
#: test rows => テストデータ
#: epochs => エポック
#: loss => 損失

# %% [markdown] lang="en"
# `n_weights` counts the weights and biases, and `accuracy` is measured on the test rows. Off the diagonal of the confusion matrix, you can see which digits get mixed up. A loss that stays near $\log 10$ means that nothing was learned. If you keep the design with the best test score, that score is no longer a fair test.

# %% [markdown] lang="ja"
# `n_weights` は重みとバイアスの総数、`accuracy` はテストデータでの正解率です。混同行列の対角線以外を見ると、どの数字をどの数字と間違えたかがわかります。損失が $\log 10$ のあたりから動かなければ、何も学習できていません。なお、テストデータの成績を見て設計を選ぶと、その成績は公平な評価ではなくなります。

# %% [markdown] lang="en" part="own_data" section="own-data"
# ## Your own data
#
# This section asks whether a hidden layer helps on your table. The target may be a class or a number. Until you give it a file, it predicts who survived the Titanic, as in chapter 3.

# %% [markdown] lang="ja"
# ## 自分のデータで試す
#
# この節では、手持ちの表データで、中間層が役に立つかどうかを調べます。目的変数は、クラスでも数値でもかまいません。ファイルを指定しない場合は、第 3 章と同じタイタニック号のデータで、乗客の生死を予測します。

# %% include="your_file"

# %%
own = practice.prepare(
    data_path, target, features, task="either", example="titanic",
    test_size=test_size, seed=seed, exclude=exclude, group=group, time=time,
    categorical=categorical, missing=missing, max_rows=100_000,
    tuning_rows=3_000,
)  # fmt: skip

# %% [markdown] lang="en"
# The network has one layer of `hidden_units` ReLUs, and is trained by Adam. It stops once the loss has failed to fall by `tol` for more than `n_iter_no_change` epochs in a row. A loss cannot fall below zero, so that always happens, and we set the limit `max_iter` out of the way. `**settings` passes a dictionary as keyword arguments: `f(**{"tol": 1})` is `f(tol=1)`.
#
# The initial weights and the learning rate suit numbers of about size 1, in the target as well. `TransformedTargetRegressor` standardizes a numeric target for training, and converts the predictions back. `penalty` is the name by which the grid search will reach the network's `alpha`, with `__` between one part and the part inside it.

# %% [markdown] lang="ja"
# ReLU を `hidden_units` 個並べた中間層を 1 つ使い、Adam で学習します。損失の減り方が `tol` に満たないエポックが `n_iter_no_change` 回を超えて続くと、学習が終わります。損失は 0 より小さくならないので、いつかは必ず終わります。そこで、エポック数の上限 `max_iter` は十分に大きくしておきます。`**settings` は、辞書の中身をキーワード引数として渡す書き方です。たとえば `f(**{"tol": 1})` は、`f(tol=1)` と同じです。
#
# 重みの初期値や学習率は、値の大きさが 1 くらいであることを前提にしています。これは目的変数も同じです。`TransformedTargetRegressor` は、数値の目的変数を標準化してから学習し、予測を元の単位に戻してくれます。`penalty` は、このあとのグリッドサーチで `alpha` を指定するための名前で、外側の部品から順に `__` でつないで書きます。

# %%
settings = {
    "hidden_layer_sizes": [hidden_units],
    "learning_rate_init": 0.01,
    "tol": 1e-3,
    "n_iter_no_change": 5,
    "max_iter": 100_000,
    "random_state": seed,
}
if own.task == "classification":
    network, penalty = MLPClassifier(**settings), "model__alpha"
    no_hidden_layer = LogisticRegression(max_iter=2000)
else:
    network = TransformedTargetRegressor(
        MLPRegressor(**settings), transformer=StandardScaler()
    )
    penalty, no_hidden_layer = "model__regressor__alpha", Ridge()

# %% [markdown] lang="en"
# [Grid search](00_modeling_process.ipynb#grid-search) chooses the strength `alpha` of the ridge penalty, which keeps the network from learning a small table by heart. A second search with nothing to choose scores the linear model on the same folds.

# %% [markdown] lang="ja"
# [グリッドサーチ](00_modeling_process.ipynb#grid-search)で、ペナルティの強さ `alpha` を選びます。ペナルティには、小さな表を丸暗記するのを防ぐ働きがあります。続いて、候補を空にしたグリッドサーチで、同じ分割での線形モデルの成績も測ります。

# %%
pipeline = Pipeline([("prepare", own.preprocessor()), ("model", network)])
grid = {penalty: [0.01, 0.5, 10.0]}
search = GridSearchCV(pipeline, grid, cv=own.folds, scoring=own.scoring)
search.fit(own.X_train, own.y_train)
best_alpha = search.best_params_[penalty]

# %%
own.conclude(search, best_alpha=best_alpha)

# %%
simple = Pipeline([("prepare", own.preprocessor()), ("model", no_hidden_layer)])
rival = GridSearchCV(simple, {}, cv=own.folds, scoring=own.scoring, refit=False)
rival.fit(own.X_train, own.y_train)
practice.record(gain_over_linear=search.best_score_ - rival.best_score_)

# %% tags=["fold"] alt_en="Each fold's score for the linear model and for the network at three penalties, beside the network's answers on the test rows." alt_ja="線形モデルと、3 通りのペナルティでのネットワークについて、分割ごとの成績を示した図と、テストデータでのネットワークの予測。"
# Figure: the scores of the folds, and the answers on the test rows
tried = pd.concat([pd.DataFrame(s.cv_results_) for s in [rival, search]])
by_fold = tried.filter(regex="^split").to_numpy()
names = ["linear model", *(f"alpha = {alpha:g}" for alpha in grid[penalty])]
title = "Does the hidden layer help?"
left, right = helpers.panels(title, ["folds", "test rows"], height=4.6)
left.plot(by_fold, ".:", color=helpers.GRAY, linewidth=0.8)
left.plot(by_fold.mean(axis=1), "D", label="mean of the folds")
left.set_xticks(range(len(names)), names)
left.set(ylabel=f"score ({own.scoring})", xlim=(-0.4, 3.4))
if own.task == "classification":
    helpers.plot_confusion(own.y_test, search.predict(own.X_test), ax=right)
else:
    y_own = search.predict(own.X_test)
    helpers.plot_predictions(own.y_test, y_own, own.target, ax=right)
helpers.show()
#: Figure: the scores of the folds, and the answers on the test rows => 図: 分割ごとの成績と、テストデータでの予測
#: linear model => 線形モデル
#: alpha = {alpha:g}
#: Does the hidden layer help? => 中間層は役に立っているか
#: folds => 交差検証
#: test rows => テストデータ
#: mean of the folds => 分割の平均
#: score ({own.scoring}) => 成績（{own.scoring}）

# %% [markdown] lang="en"
# Each dotted line is one fold. If most of them rise from the linear model to the best network, your table probably has curves or interactions worth learning. If they do not, keep the linear model, whose weights you can read. A tiny `gain_over_linear` means little, since the network had three tries and the linear model one. On a large table the folds use a sample of the rows, which tends to understate the network.

# %% [markdown] lang="ja"
# 点線 1 本が、交差検証の 1 つの分割です（縦軸の accuracy は正解率、r2 は決定係数です）。ほとんどの線で、線形モデルより最良のネットワークのほうが高ければ、その表には、学習する価値のある曲線的な関係や交互作用がありそうです。そうでなければ、重みを解釈できる線形モデルを使いましょう。`gain_over_linear` は両者の成績の差ですが、ネットワークだけが 3 通りから選ばれているので、わずかな差には意味がありません。また、大きな表では一部の行だけで交差検証を行うため、ネットワークの成績は低めに出る傾向があります。

# %% [markdown] lang="en" part="build" section="build"
# ## Build it yourself
#
# A network can learn without labels, by taking its own input as the target. If the hidden layer is narrow, it cannot simply copy, and has to find what the rows have in common. This is an **autoencoder** (オートエンコーダ), a nonlinear relative of [PCA](05_pca.ipynb). You will build one with tanh units and numbers as outputs:
#
# $$
# \begin{aligned}
# H &= \tanh(X W_1 + \mathbf{b}_1), \qquad \hat{X} = H W_2 + \mathbf{b}_2 \\
# L &= \frac{1}{2n} \sum_{i=1}^{n} \sum_{j=1}^{d} (\hat{x}_{ij} - x_{ij})^2
# \end{aligned}
# $$
#
# Trained on zeros alone, it will rebuild zeros well and other digits badly, and so spot pictures of a kind that it has never seen.

# %% [markdown] lang="ja"
# ## 自分で作る
#
# 入力そのものを正解として使えば、ラベルがなくてもネットワークを学習できます。中間層のユニットを少なくしておくと、入力をそのまま写すことはできないので、データに共通する特徴を見つけるしかありません。これを**オートエンコーダ**（autoencoder、自己符号化器）といい、[主成分分析](05_pca.ipynb)の非線形版にあたります。ここでは、中間層に tanh を使い、数値を出力するものを作ります。
#
# $$
# \begin{aligned}
# H &= \tanh(X W_1 + \mathbf{b}_1), \qquad \hat{X} = H W_2 + \mathbf{b}_2 \\
# L &= \frac{1}{2n} \sum_{i=1}^{n} \sum_{j=1}^{d} (\hat{x}_{ij} - x_{ij})^2
# \end{aligned}
# $$
#
# 数字の 0 だけで学習すると、0 はうまく復元できますが、ほかの数字は復元できません。これを利用して、見たことのない種類の画像を見つけます。

# %% include="stages"

# %% [markdown] lang="en"
# ### Stage 1: forward
#
# Compute $H$ and $\hat{X}$ by the formulas above, and `return H, X_hat`. NumPy has `np.tanh`.

# %% [markdown] lang="ja"
# ### ステップ 1: 順伝播
#
# 上の式で $H$ と $\hat{X}$ を計算し、`return H, X_hat` の形で返してください。tanh は `np.tanh` で計算できます。


# %% exercise="rebuild" tags=["build"]
def rebuild(
    X: Array, W1: Array, b1: Array, W2: Array, b2: Array
) -> tuple[Array, Array]:
    """Return the hidden values and the rebuilt rows."""
    # BEGIN SOLUTION
    H = np.tanh(X @ W1 + b1)
    X_hat = H @ W2 + b2
    return H, X_hat
    # END SOLUTION


#: Return the hidden values and the rebuilt rows. => 中間層の出力と、復元したデータを返す。


# %% [markdown] lang="en" role="hint"
# Each layer is `input @ weights + bias`. Only the first is followed by an activation.

# %% [markdown] lang="ja" role="hint"
# どちらの層も「入力 `@` 重み `+` バイアス」です。活性化関数を通すのは、1 層目だけです。

# %% [markdown] lang="en" role="solution"
# The outputs are numbers, so the output layer uses the identity. With tanh there too, no output could exceed 1.

# %% [markdown] lang="ja" role="solution"
# 出力は数値なので、出力層は恒等写像です。出力層にも tanh を使うと、1 を超える値を出せなくなります。

# %% [markdown] lang="en"
# ### Stage 2: back through one layer
#
# A layer has computed $Z = A W + \mathbf{b}$, and the slopes `D` of the loss for $Z$ have arrived. Return the slopes for `A`, for `W` and for the bias, in that order. `D` already includes any division by $n$, and there is no activation in this stage.

# %% [markdown] lang="ja"
# ### ステップ 2: 1 つの層の逆伝播
#
# ある層が $Z = A W + \mathbf{b}$ を計算し、$Z$ についての損失の傾き `D` が届いたとします。`A`、`W`、バイアスについての傾きを、この順に返してください。$n$ での割り算は `D` に含まれています。このステップでは、活性化関数は考えません。


# %% exercise="layer_backward" tags=["build"]
def layer_backward(A: Array, W: Array, D: Array) -> tuple[Array, Array, Array]:
    """Return the slopes for A, W and b."""
    # BEGIN SOLUTION
    dA = D @ W.T
    dW = A.T @ D
    db = D.sum(axis=0)
    return dA, dW, db
    # END SOLUTION


#: Return the slopes for A, W and b. => A、W、b についての傾きを返す。


# %% [markdown] lang="en" role="hint"
# These are the three formulas of {ref:backprop}. Each result has the shape of the thing that it is the slope for.

# %% [markdown] lang="ja" role="hint"
# {ref:backprop} の 3 つの式を使います。どの傾きも、対応する配列と同じ形になります。

# %% [markdown] lang="en" role="solution"
# The function knows nothing of the loss or of the other layers. Deep learning libraries are built of such parts, which is why their layers can be stacked freely.

# %% [markdown] lang="ja" role="solution"
# この関数は、損失の種類にも、ほかの層にも依存しません。深層学習のライブラリはこのような部品でできているので、層を自由に積み重ねられます。

# %% [markdown] lang="en"
# ### Stage 3: all four gradients
#
# Return the gradients of $L$ for `W1`, `b1`, `W2` and `b2`, in that order. Start from the slopes for $\hat{X}$, which are prediction minus target over the number of rows. Go back through the second layer, through tanh, and through the first layer.

# %% [markdown] lang="ja"
# ### ステップ 3: 4 つの勾配
#
# `W1`、`b1`、`W2`、`b2` についての $L$ の勾配を、この順に返してください。出発点は $\hat{X}$ についての傾きで、予測から正解を引き、データの件数で割ったものです。そこから、2 層目、tanh、1 層目の順にさかのぼります。


# %% exercise="rebuild_gradients" tags=["build"]
def rebuild_gradients(
    X: Array, W1: Array, b1: Array, W2: Array, b2: Array
) -> tuple[Array, Array, Array, Array]:
    """Return the gradients for W1, b1, W2 and b2."""
    # BEGIN SOLUTION
    H, X_hat = rebuild(X, W1, b1, W2, b2)
    D2 = (X_hat - X) / len(X)
    dH, dW2, db2 = layer_backward(H, W2, D2)
    D1 = dH * (1 - H**2)
    dX, dW1, db1 = layer_backward(X, W1, D1)
    return dW1, db1, dW2, db2
    # END SOLUTION


#: Return the gradients for W1, b1, W2 and b2. => W1、b1、W2、b2 についての勾配を返す。


# %% [markdown] lang="en" role="hint"
# Call `rebuild` once and `layer_backward` twice. In between, multiply by the slope of tanh, `1 - H**2`.

# %% [markdown] lang="ja" role="hint"
# `rebuild` を 1 回、`layer_backward` を 2 回呼びます。2 回の間で、tanh の傾き `1 - H**2` を掛けます。

# %% [markdown] lang="en" role="solution"
# The backward pass needs the `H` of the forward pass. Keeping such values for every layer is why training takes more memory than predicting.

# %% [markdown] lang="ja" role="solution"
# 逆伝播には、順伝播で求めた `H` が必要です。学習に予測より多くのメモリが必要なのは、このような値をすべての層について残しておくからです。

# %% [markdown] lang="en"
# ### Stage 4: train, and find the strangers
#
# Starting from the given weights, take `steps` steps of plain gradient descent on all the rows of `X`, with the learning rate `eta`. Then rebuild `X_new`, and return one number for each of its rows: the sum of that row's squared errors, with no factor of one half. Leave the arrays that you were given unchanged.

# %% [markdown] lang="ja"
# ### ステップ 4: 学習して、見慣れないデータを見つける
#
# 渡された重みから始めて、`X` の全データを使う普通の勾配降下法で、`steps` 回更新します。学習率は `eta` です。そのあと `X_new` を復元し、行ごとに誤差の 2 乗を合計して返してください。2 分の 1 は掛けません。渡された配列は、書き換えないでください。


# %% exercise="strangeness" tags=["build"]
def strangeness(
    X: Array, X_new: Array, W1: Array, b1: Array, W2: Array, b2: Array,
    eta: float, steps: int,
) -> Array:  # fmt: skip
    """Return the squared error of each row of X_new after training."""
    # BEGIN SOLUTION
    for step in range(steps):
        dW1, db1, dW2, db2 = rebuild_gradients(X, W1, b1, W2, b2)
        W1 = W1 - eta * dW1
        b1 = b1 - eta * db1
        W2 = W2 - eta * dW2
        b2 = b2 - eta * db2
    H, X_hat = rebuild(X_new, W1, b1, W2, b2)
    return np.sum((X_hat - X_new) ** 2, axis=1)
    # END SOLUTION


#: Return the squared error of each row of X_new after training. => 学習したあとの、X_new の行ごとの二乗誤差を返す。


# %% [markdown] lang="en" role="hint"
# Compute the gradients anew in every step. Write `W1 = W1 - eta * dW1`, since `-=` would change the caller's array. `axis=1` sums along each row.

# %% [markdown] lang="ja" role="hint"
# 勾配は、更新のたびに計算し直します。`-=` は渡された配列を書き換えてしまうので、`W1 = W1 - eta * dW1` と書きます。行ごとの合計は `axis=1` です。

# %% [markdown] lang="en" role="solution"
# Only normal rows were needed for training. That suits the inspection of products or machines, where faults are rare and no two are alike.

# %% [markdown] lang="ja" role="solution"
# 学習に必要なのは、正常なデータだけです。製品の検査や機械の監視のように、異常がまれで、その現れ方もさまざまな場合に向いています。

# %% [markdown] lang="en"
# ### Yours beside scikit-learn's
#
# Once all four stages pass, the next cell trains your autoencoder, with four hidden units, on the training zeros. `MLPRegressor` does the same from the same weights. Compare their errors on the test pictures, for zeros and for the other digits.

# %% [markdown] lang="ja"
# ### scikit-learn と比べる
#
# 4 つのステップにすべて正解すると、次のセルが、中間層のユニットが 4 個のオートエンコーダを、訓練データの 0 の画像で学習します。`MLPRegressor` にも、同じ初期値から同じ学習をさせます。テストデータでの誤差を、0 とそれ以外の数字とで見比べてください。

# %% tags=["build"]
if practice.solved(
    "11.rebuild", "11.layer_backward", "11.rebuild_gradients", "11.strangeness"
):
    X_zero = X_fit[y_fit == 0]
    twin = MLPRegressor(
        hidden_layer_sizes=[4], activation="tanh", solver="sgd",
        learning_rate_init=0.1, momentum=0, alpha=0, random_state=0,
    ).partial_fit(X_zero, X_zero)  # fmt: skip
    W1, W2 = twin.coefs_  # both go on from here
    b1, b2 = twin.intercepts_
    mine = strangeness(X_zero, X_held, W1, b1, W2, b2, 0.1, 100)
    for step in range(100):
        twin.partial_fit(X_zero, X_zero)
    its = np.sum((twin.predict(X_held) - X_held) ** 2, axis=1)
    for name, errors in [("yours", mine), ("scikit-learn", its)]:
        known, other = errors[y_held == 0].mean(), errors[y_held != 0].mean()
        print(f"{name}: mean error {known:.2f} on zeros, {other:.2f} on others")
    assert_allclose(mine, its, atol=1e-6)
#: both go on from here => どちらも、この重みから学習を続ける
#: yours => 自作
#: {name}: mean error {known:.2f} on zeros, {other:.2f} on others => {name}: 誤差の平均は、0 で {known:.2f}、ほかで {other:.2f}

# %% part="exercises" include="exercises"

# %% [markdown] lang="en"
# ### Exercise 1: counting the weights
#
# A warm-up. `sizes` lists the number of units in each layer, from the inputs to the outputs. Return the total number of weights and biases. For `[3, 4, 2]` it is 26.

# %% [markdown] lang="ja"
# ### 演習 1: パラメータを数える
#
# まずは準備運動です。`sizes` は、各層のユニット数を、入力層から出力層まで順に並べたリストです。重みとバイアスの総数を返してください。`[3, 4, 2]` なら 26 です。


# %% exercise="count_weights"
def count_weights(sizes: list[int]) -> int:
    """Return the number of weights and biases."""
    # BEGIN SOLUTION
    total = 0
    for i in range(len(sizes) - 1):
        total = total + sizes[i] * sizes[i + 1] + sizes[i + 1]
    return total
    # END SOLUTION


#: Return the number of weights and biases. => 重みとバイアスの総数を返す。


# %% [markdown] lang="en" role="hint"
# Each unit has one weight for each unit of the layer before, and one bias. The inputs have neither.

# %% [markdown] lang="ja" role="hint"
# 各ユニットは、前の層のユニット数と同じ個数の重みと、バイアスを 1 個持ちます。入力層には、どちらもありません。

# %% [markdown] lang="en" role="solution"
# The products dominate. A picture of a million pixels feeding a thousand units would need a billion weights, which is one reason that networks for pictures use convolutions.

# %% [markdown] lang="ja" role="solution"
# 総数の大半を占めるのは、積の項です。100 万画素の画像を 1,000 個のユニットにつなぐと、重みは 10 億個になります。画像を扱うネットワークで畳み込みが使われる理由の 1 つです。

# %% [markdown] lang="en"
# ### Exercise 2: backpropagation on paper
#
# In the tiny network of {ref:graph}, let $x = 3$, $y = 4$, $w_1 = 2$, $b = -1$ and $w_2 = 2$. Work out the slopes of $\ell$ for $w_1$, $b$ and $w_2$, and type them as a list in that order.

# %% [markdown] lang="ja"
# ### 演習 2: 紙の上で逆伝播
#
# {ref:graph} の小さなネットワークで、$x = 3$、$y = 4$、$w_1 = 2$、$b = -1$、$w_2 = 2$ とします。$w_1$、$b$、$w_2$ についての $\ell$ の傾きを手で計算し、この順のリストで答えてください。

# %% exercise="tiny_slopes"
tiny_slopes = [36, 12, 30]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Go forward first, and write down $z$, $h$ and $\hat{y}$. Then fill in the lesson's table from the top.

# %% [markdown] lang="ja" role="hint"
# まず順伝播で $z$、$h$、$\hat{y}$ を求めます。そのあと、本文の表を上から順に埋めていきましょう。

# %% [markdown] lang="en" role="solution"
# Forward, $z = h = 5$ and $\hat{y} = 10$. The slope for $\hat{y}$ is 6, so $w_2$ gets $6 \cdot 5 = 30$ and $h$ gets $6 \cdot 2 = 12$. The ReLU and the sum pass 12 on to $b$, and $w_1$ gets $12 \cdot 3 = 36$.

# %% [markdown] lang="ja" role="solution"
# 順伝播では $z = h = 5$、$\hat{y} = 10$ です。$\hat{y}$ についての傾きは 6 なので、$w_2$ は $6 \cdot 5 = 30$、$h$ は $6 \cdot 2 = 12$ になります。ReLU と足し算は 12 をそのまま $b$ に伝え、$w_1$ は $12 \cdot 3 = 36$ です。

# %% [markdown] lang="en"
# ### Exercise 3: back through a leaky ReLU
#
# The **leaky ReLU** (漏洩 ReLU) is $z$ for a positive $z$, and $a z$ otherwise, with a small $a$. It was applied to each entry of `Z`, and the slopes `D` for its outputs have arrived. Return the slopes for `Z`. No entry of `Z` is exactly 0.

# %% [markdown] lang="ja"
# ### 演習 3: Leaky ReLU の逆伝播
#
# **Leaky ReLU**（漏洩 ReLU）は、$z$ が正なら $z$、そうでなければ $a z$ を返す活性化関数です。$a$ は小さな正の数です。これを `Z` の各成分に適用し、その出力についての傾き `D` が届いたとします。`Z` についての傾きを返してください。`Z` に、ちょうど 0 の成分はありません。


# %% exercise="leaky_backward"
def leaky_backward(Z: Array, D: Array, a: float) -> Array:
    """Return the slopes for Z."""
    return D * np.where(Z > 0, 1, a)  # SOLUTION


#: Return the slopes for Z. => Z についての傾きを返す。


# %% [markdown] lang="en" role="hint"
# An activation multiplies the arriving slope by its own. Which of the two arrays decides whether that is 1 or `a`?

# %% [markdown] lang="ja" role="hint"
# 活性化関数は、届いた傾きに自分の傾きを掛けて伝えます。それが 1 か `a` かを決めるのは、2 つの配列のどちらでしょうか。

# %% [markdown] lang="en" role="solution"
# The slope is never 0, so a unit that is negative for every row can still learn its way back.

# %% [markdown] lang="ja" role="solution"
# 傾きが 0 にならないので、どのデータでも $z$ が負になってしまったユニットも、学習を続けられます。

# %% [markdown] lang="en"
# ### Exercise 4: two layers in one
#
# A network without an activation computes `(X @ W1 + b1) @ W2 + b2`. Return the `W, b` of a single layer `X @ W + b` that gives the same for every `X`.

# %% [markdown] lang="ja"
# ### 演習 4: 2 つの層を 1 つにまとめる
#
# 活性化関数のないネットワークは、`(X @ W1 + b1) @ W2 + b2` を計算します。どんな `X` についても同じ結果になる 1 つの層 `X @ W + b` を求め、`W, b` を返してください。


# %% exercise="merge_layers"
def merge_layers(
    W1: Array, b1: Array, W2: Array, b2: Array
) -> tuple[Array, Array]:
    """Return W and b of the single layer."""
    return W1 @ W2, b1 @ W2 + b2  # SOLUTION


#: Return W and b of the single layer. => まとめた層の W と b を返す。


# %% [markdown] lang="en" role="hint"
# Multiply out the brackets. The first bias passes through the second layer too.

# %% [markdown] lang="ja" role="hint"
# かっこを展開しましょう。1 層目のバイアスも、2 層目を通ります。

# %% [markdown] lang="en" role="solution"
# However many such layers you stack, merging them two at a time leaves one.

# %% [markdown] lang="ja" role="solution"
# このような層をいくつ重ねても、2 つずつまとめていけば、最後は 1 つの層になります。

# %% [markdown] lang="en"
# ### Exercise 5: the first steps of Adam
#
# One weight starts at 0, and meets the slopes in the array `slopes`, one for each step. Return its value after the last step of Adam, with the learning rate `eta`, $\beta_1 = 0.9$, $\beta_2 = 0.999$ and $\varepsilon = 10^{-8}$. Then multiply all the slopes by 1000. What changes?

# %% [markdown] lang="ja"
# ### 演習 5: Adam の最初の数歩
#
# 重みが 1 個あり、初期値は 0 です。配列 `slopes` には、各回の更新で使う傾きが順に入っています。学習率を `eta`、$\beta_1 = 0.9$、$\beta_2 = 0.999$、$\varepsilon = 10^{-8}$ として Adam で更新し、最後の重みを返してください。できたら、傾きをすべて 1000 倍してみましょう。結果はどう変わるでしょうか。


# %% exercise="adam_path_end"
def adam_path_end(slopes: Array, eta: float) -> float:
    """Return the weight after one step for each slope."""
    # BEGIN SOLUTION
    w, m, v, t = 0.0, 0.0, 0.0, 0
    for g in slopes:
        t = t + 1
        m = 0.9 * m + 0.1 * g
        v = 0.999 * v + 0.001 * g**2
        m_hat = m / (1 - 0.9**t)
        v_hat = v / (1 - 0.999**t)
        w = w - eta * m_hat / (np.sqrt(v_hat) + 1e-8)
    return w
    # END SOLUTION


#: Return the weight after one step for each slope. => 傾き 1 つにつき 1 回更新したあとの重みを返す。


# %% [markdown] lang="en" role="hint"
# Follow the formulas of {ref:adam}. Count $t$ from 1, and carry `m` and `v` to the next step, not their corrected values.

# %% [markdown] lang="ja" role="hint"
# {ref:adam} の式のとおりに書きます。$t$ は 1 から数えます。次の回に引き継ぐのは、補正する前の `m` と `v` です。

# %% [markdown] lang="en" role="solution"
# Almost nothing changes. Both $\hat{m}$ and $\sqrt{\hat{v}}$ grow a thousandfold, and their ratio stays. Plain descent would go a thousand times as far.

# %% [markdown] lang="ja" role="solution"
# 結果はほとんど変わりません。$\hat{m}$ も $\sqrt{\hat{v}}$ も 1000 倍になり、比は同じだからです。普通の勾配降下法なら、1000 倍の距離を進んでしまいます。

# %% [markdown] lang="en"
# ### Exercise 6: dead units
#
# A ReLU unit is dead if its output is 0 for every row of `X`. Return how many units of the layer with the weights `W` and the biases `b` are dead. Then investigate: train `new_network(64, 32, 10)` on `X_fit` and `Y_fit` for three epochs, with `eta=0.1` and with `eta=3`. How many hidden units die?

# %% [markdown] lang="ja"
# ### 演習 6: 働かなくなったユニット
#
# `X` のどの行でも出力が 0 になる ReLU のユニットは、「死んでいる」といわれます。重みが `W`、バイアスが `b` の層について、そのようなユニットの個数を返してください。できたら調べてみましょう。`new_network(64, 32, 10)` を、`X_fit` と `Y_fit` で 3 エポック学習します。`eta=0.1` と `eta=3` では、それぞれ何個のユニットが死んでいるでしょうか。


# %% exercise="dead_units"
def dead_units(X: Array, W: Array, b: Array) -> int:
    """Return the number of units that are 0 for every row."""
    # BEGIN SOLUTION
    H = relu(X @ W + b)
    return np.sum(H.max(axis=0) == 0)
    # END SOLUTION


#: Return the number of units that are 0 for every row. => どの行でも出力が 0 のユニットの個数を返す。


# %% [markdown] lang="en" role="hint"
# Each unit is a column of $H$. It is dead if even its largest value is 0. For the investigation, the first layer of a trained `net` is `net[0], net[1]`.

# %% [markdown] lang="ja" role="hint"
# ユニット 1 個が、$H$ の 1 列に対応します。その列の最大値が 0 なら、死んでいます。調べるときは、学習した `net` の 1 層目 `net[0], net[1]` を渡します。

# %% [markdown] lang="en" role="solution"
# At the small learning rate only a few die, and at the large one most do. One long step throws a unit to where its $z$ is negative for every row. There its gradient is 0, so nothing brings it back.

# %% [markdown] lang="ja" role="solution"
# 学習率が小さければ死ぬユニットはわずかですが、大きいと大半が死んでしまいます。大きすぎる 1 歩で、どのデータでも $z$ が負になる場所まで飛ばされるからです。そこでは勾配が 0 なので、もう元には戻れません。

# %% [markdown] lang="en"
# ### Exercise 7: which pixels decided it?
#
# Backpropagation need not stop at the weights. For the lesson's network with the arrays `W1`, `b1`, `W2` and `b2`, one input `x` (a vector) and its class number `c`, return the gradient of $\ell = -\log p_c$ for `x`. Then investigate with `trained`, which lists those four arrays: move each pixel of a test picture by 0.15 in the direction of its slope's sign (`np.sign`). Is the digit still read correctly?

# %% [markdown] lang="ja"
# ### 演習 7: どの画素が答えを左右するか
#
# 逆伝播は、重みで止めずに入力まで続けられます。本文のネットワークの `W1`、`b1`、`W2`、`b2` と、1 件の入力 `x`（ベクトル）、その正解のクラス番号 `c` が与えられます。$\ell = -\log p_c$ の、`x` についての勾配を返してください。できたら、この 4 つの配列が入っている `trained` で調べてみましょう。テストデータの画像の各画素を、傾きの符号（`np.sign`）の向きに 0.15 ずつ動かしても、正しく読めるでしょうか。


# %% exercise="input_gradient"
def input_gradient(
    x: Array, c: int, W1: Array, b1: Array, W2: Array, b2: Array
) -> Array:
    """Return the slope of the loss for each entry of x."""
    # BEGIN SOLUTION
    H, P = forward([W1, b1, W2, b2], x.reshape(1, -1))
    D2 = P - np.eye(len(b2))[c]
    D1 = (D2 @ W2.T) * (H > 0)
    return (D1 @ W1.T)[0]
    # END SOLUTION


#: Return the slope of the loss for each entry of x. => x の各成分についての損失の傾きを返す。


# %% [markdown] lang="en" role="hint"
# `x.reshape(1, -1)` is a table of one row, which `forward` accepts. Find $D_2$ and $D_1$ as in `gradients`, and go back one more layer.

# %% [markdown] lang="ja" role="hint"
# `x.reshape(1, -1)` で 1 行の表にすれば、`forward` に渡せます。`gradients` と同じように $D_2$ と $D_1$ を求め、もう 1 層さかのぼりましょう。

# %% [markdown] lang="en" role="solution"
# Most test pictures are then misread, although random changes of the same size hardly matter. Every pixel pushes the loss up a little, and the pushes add up. Such an input is an **adversarial example** (敵対的サンプル).

# %% [markdown] lang="ja" role="solution"
# 同じ大きさでも、でたらめな向きの変化ならほとんど影響しないのに、この向きに動かすと、大半の画像を読み間違えます。どの画素も損失を少しずつ押し上げ、それが積み重なるからです。このような入力を**敵対的サンプル**（adversarial example）といいます。

# %% [markdown] lang="en" part="discussion"
# - On the digits, the network hardly beat logistic regression, while XOR and the rings are beyond a straight boundary. What about a data set tells you which to expect?
# - Backpropagation and numerical differentiation give the same slopes. Explain in your own words why one is so much cheaper, and what the other is still good for.
# - A colleague's network of ten layers does not learn: its loss stays where it started. What would you look at, and in which order?

# %% [markdown] lang="ja"
# - 手書き数字では、ネットワークとロジスティック回帰の成績はほとんど同じでした。一方、XOR や二重の輪は、まっすぐな境界では分けられません。どちらの場合にあたるかは、データのどんな点から見当をつけられるでしょうか。
# - 誤差逆伝播法と数値微分では、同じ傾きが求まります。誤差逆伝播法のほうが計算量がずっと少ない理由と、それでも数値微分が役に立つ場面を、自分の言葉で説明してください。
# - 同僚の作った 10 層のネットワークは、損失が最初の値からまったく下がりません。どこを、どんな順序で調べますか。
