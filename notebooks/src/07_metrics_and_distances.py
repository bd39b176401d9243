# %% [markdown] lang="en"
# # 7. Metrics and distances
#
# You hand a computer a handwritten digit and ask it to find others like it. Searching by example is how photo libraries, recommenders and document search work, and building such a search raises three questions. What does "like it" mean? How do we find the matches without looking at everything? And how do we tell whether the results are any good? This chapter builds one search engine for digits and answers the three in turn.
#
# By the end you will be able to
#
# - compute Manhattan, Lp, cosine and Mahalanobis distances, and say what each ignores,
# - explain the curse of dimensionality, and why real data often escapes it,
# - follow a search through a kd-tree and an approximate index, and say when each saves work, and
# - score labels by micro and macro averages, probabilities by perplexity, rankings by mAP, and boxes by IoU.
#
# You need [nearest neighbors](00_modeling_process.ipynb#neighbors) from chapter 0 and [precision and recall](03_logistic_regression.ipynb#metrics) from chapter 3. Everything else is linked where it is used. The chapter is optional in the report, but most of it is examined. {ref:averages} is a good place to start a second sitting.

# %% [markdown] lang="ja"
# # 7. 評価指標と距離
#
# 手書きの数字を 1 枚コンピュータに見せて、「これに似たものを探して」と頼むとします。写真の検索も、商品の推薦も、文書の検索も、基本はこのように、例を示して似たものを探すことです。実際に作ろうとすると、3 つの問いにぶつかります。「似ている」とはどういうことでしょうか。全件を調べずに見つけるには、どうすればよいでしょうか。そして、結果の良し悪しはどう測ればよいでしょうか。この章では、数字の検索エンジンを 1 つ作りながら、これらに順に答えていきます。
#
# この章の目標は次のとおりです。
#
# - マンハッタン距離、Lp 距離、コサイン距離、マハラノビス距離を計算し、それぞれがどのような違いを無視する距離なのかを説明できる。
# - 次元の呪いと、実際のデータではその影響が小さいことが多い理由を説明できる。
# - kd 木と近似最近傍探索の手順をたどり、どんなときに計算が減るかを説明できる。
# - 予測したラベルをマイクロ平均とマクロ平均で、確率をパープレキシティで、順位を mAP で、物体の位置を IoU で評価できる。
#
# 前提となるのは、第 0 章の [k近傍法](00_modeling_process.ipynb#neighbors)と、第 3 章の[適合率と再現率](03_logistic_regression.ipynb#metrics)です。そのほかの知識には、使う場所でリンクを付けてあります。この章はレポートでは任意ですが、内容の大半が試験範囲です。2 回に分けて読むなら、{ref:averages} の手前で区切るとよいでしょう。

# %% part="setup" include="setup"

# %%
import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist, pdist
from sklearn import metrics
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.decomposition import PCA
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import Normalizer, normalize

import helpers
from helpers import Array
from mlcourse import practice

helpers.set_up(language="en")

# %% [markdown] lang="en" part="lesson" section="lp"
# ## What is near: Manhattan, Euclidean and Lp distances
#
# Our data is 1,797 handwritten digits. Each has 8 × 8 pixels with ink from 0 to 16, so it is a point with $d = 64$ features. The folded cell stores 1,000 images as `X_stored`, with their digits in `y_stored`. It keeps 400 for trying things out (`X_valid`, `y_valid`), and 397 for the final test (`X_unseen`, `y_unseen`).

# %% [markdown] lang="ja"
# ## 近さの測り方: マンハッタン距離、ユークリッド距離、Lp 距離
#
# 使うデータは、1,797 枚の手書き数字です。1 枚は 8 × 8 画素で、各画素はインクの濃さを 0 から 16 で表します。つまり 1 枚の画像は、$d = 64$ 個の説明変数をもつ点です。次の折りたたんだセルは、1,000 枚を検索エンジンに登録します。この登録データの画像が `X_stored`、書かれている数字が `y_stored` です。残りは、試行錯誤に使う検証データ 400 枚（`X_valid`、`y_valid`）と、最後に使うテストデータ 397 枚（`X_unseen`、`y_unseen`）に分けます。

# %% tags=["definition", "fold"]
# Load the digits, and split them in three
digits = helpers.load_dataset("digits")
images = digits.drop(columns="digit").to_numpy()
labels = digits["digit"].to_numpy()
shuffled = np.random.default_rng(0).permutation(len(images))
X_stored, X_valid, X_unseen = np.split(images[shuffled], [1000, 1400])
y_stored, y_valid, y_unseen = np.split(labels[shuffled], [1000, 1400])
#: Load the digits, and split them in three => 手書き数字を読み込み、3 つに分ける

# %% [markdown] lang="en"
# A **nearest neighbor search** (最近傍探索) takes a **query** (クエリ) $\mathbf{q}$ and returns the stored points closest to it. **Brute-force search** (全探索) measures the distance to every one, and sorts. SciPy's `cdist` makes the table of distances, with a row for each query. [`np.argsort`](A1_numpy_and_pandas.ipynb#indexing) turns each row into the stored images' numbers, nearest first; `"stable"` keeps ties in their order. `metric` names the distance, and its annotation `Any` allows any type. Compare each query on the left with its results.

# %% [markdown] lang="ja"
# 検索の入力 $\mathbf{q}$ を**クエリ**（query）といい、登録データからクエリに近い点を探すことを**最近傍探索**（nearest neighbor search）といいます。最も単純なのは、すべての点までの距離を測って並べ替える**全探索**（brute-force search）です。SciPy の `cdist` は、クエリ 1 件を 1 行とする距離の表を作ります。これを [`np.argsort`](A1_numpy_and_pandas.ipynb#indexing) に渡すと、クエリごとに、登録データの行番号が近い順に並びます。`"stable"` は、同じ距離なら元の順にする指定です。`metric` は距離の種類で、`Any` はどんな型でもよいという意味です。図では、左端のクエリと、その右の検索結果を見比べてください。


# %% tags=["definition"]
def rank(Q: Array, X: Array, metric: Any = "euclidean") -> Array:
    return np.argsort(cdist(Q, X, metric), axis=1, kind="stable")


ranking = rank(X_valid, X_stored)

# %% tags=["fold"] alt_en="Three handwritten digits, each followed by the ten stored images that are nearest to it." alt_ja="3 枚の手書き数字と、それぞれに最も近い登録済みの画像 10 枚。"
# Figure: three queries and their results
strips = []
for digit in (0, 4, 8):
    i = np.flatnonzero(y_valid == digit)[0]
    tiles = [X_valid[i], *X_stored[ranking[i, :10]]]
    strips.append([np.pad(tile.reshape(8, 8), 1) for tile in tiles])
title = "Images that are near in pixels mostly show the same digit"
ax = helpers.figure(title, height=2.9)
ax.imshow(np.block(strips), cmap="gray_r")
ax.axvline(9.5, color=helpers.ORANGE)
ax.set_xticks(10 * np.arange(11) + 4.5, ["query", *map(str, range(1, 11))])
ax.set(xlabel="rank of the result", yticks=[])
helpers.show()
#: Figure: three queries and their results => 図: 3 つのクエリと検索結果
#: Images that are near in pixels mostly show the same digit => 画素の値が近い画像は、たいてい同じ数字
#: query => クエリ
#: rank of the result => 検索結果の順位

# %% [markdown] lang="en"
# It works already. But we measured along the straight line, and that was a choice. Take a query at $(0, 0)$ and two stored points, $\mathbf{a} = (3, 3)$ and $\mathbf{b} = (5, 0)$. By Pythagoras, the **Euclidean distance** (ユークリッド距離) to $\mathbf{a}$ is $\sqrt{18} \approx 4.24$, which beats the 5 of $\mathbf{b}$. A taxi on a grid of streets disagrees. It adds up the absolute differences, the **Manhattan distance** (マンハッタン距離): $3 + 3 = 6$ to $\mathbf{a}$, and still 5 to $\mathbf{b}$.
#
# Both raise the differences to a power $p$, [add them up](A3_derivatives.ipynb#sums), and take the $p$-th root: the number whose $p$-th power is the sum, written as the power $1/p$. (So $8^{1/3} = 2$.) This is the **Lp distance** (Lp 距離) or **Minkowski distance** (ミンコフスキー距離), with $p = 2$ and $p = 1$:
#
# $$
# D_p(\mathbf{q}, \mathbf{x}) = \left( \sum_{j=1}^{d} \lvert q_j - x_j \rvert^p \right)^{1/p}
# $$

# %% [markdown] lang="ja"
# これだけで、もう検索できています。ただし、ここでは近さを直線距離で測っていました。測り方はほかにもあります。クエリを $(0, 0)$、登録済みの点を $\mathbf{a} = (3, 3)$ と $\mathbf{b} = (5, 0)$ としましょう。三平方の定理から、$\mathbf{a}$ までの**ユークリッド距離**（Euclidean distance）は $\sqrt{18} \approx 4.24$ で、$\mathbf{b}$ までの 5 より短くなります。ところが、碁盤の目の街を走るタクシーにとっては逆です。各成分の差の絶対値を足した**マンハッタン距離**（Manhattan distance）では、$\mathbf{a}$ までが $3 + 3 = 6$、$\mathbf{b}$ までは 5 のままです。
#
# どちらも、差の絶対値を $p$ 乗して[足し合わせ](A3_derivatives.ipynb#sums)、最後に $p$ 乗根をとる計算です。$p$ 乗根とは、$p$ 乗するとその値になる数のことで、$1/p$ 乗と書きます。たとえば $8^{1/3} = 2$ です。これを **Lp 距離**（Lp distance）または**ミンコフスキー距離**（Minkowski distance）といいます。$p = 2$ がユークリッド距離、$p = 1$ がマンハッタン距離です。
#
# $$
# D_p(\mathbf{q}, \mathbf{x}) = \left( \sum_{j=1}^{d} \lvert q_j - x_j \rvert^p \right)^{1/p}
# $$


# %%
def lp_distance(q: Array, X: Array, p: float) -> Array:
    gaps = np.abs(X - q)  # one row for each stored point
    return (gaps**p).sum(axis=1) ** (1 / p)


#: one row for each stored point => 登録済みの点 1 つにつき 1 行

# %%
origin = np.array([0, 0])
a_and_b = np.array([[3.0, 3.0], [5.0, 0.0]])
for p in [1, 2, 50]:
    print(f"p = {p}:", lp_distance(origin, a_and_b, p).round(2))

# %% [markdown] lang="en"
# A high power lets the largest difference swamp the others: at $p = 50$ the distances are almost 3 and 5. In the limit only that difference is left, which is the **Chebyshev distance** (チェビシェフ距離).
#
# The figure draws the points that are equally far from the query, and inflates this "circle" until it touches a stored point. Find the $p$ at which the nearest neighbor changes.

# %% [markdown] lang="ja"
# $p$ が大きいと、最も大きな差に比べて、ほかの差はほとんど効かなくなります。$p = 50$ での距離は、ほぼ 3 と 5 です。$p$ を限りなく大きくすると、差の絶対値の最大値だけが残ります。これが**チェビシェフ距離**（Chebyshev distance）です。
#
# 次の図は、クエリから等距離にある点を結んだ「円」を、登録済みの点に触れるまで膨らませたものです。スライダーを動かして、最近傍が入れ替わる $p$ を探してください。

# %% tags=["fold"] alt_en="A diamond of points at equal Manhattan distance from the query touches b, while the dotted Euclidean circle touches a." alt_ja="クエリからのマンハッタン距離が等しい点がつくるひし形は b に触れ、点線で示したユークリッド距離の円は a に触れる。"
# Figure: the circle of each distance, and checks of the text
for p in [1, 2, 3]:
    theirs = cdist(X_valid[:1], X_stored, "minkowski", p=p)[0]
    assert_allclose(lp_distance(X_valid[0], X_stored, p), theirs)
assert [lp_distance(origin, a_and_b, p).argmin() for p in (1.25, 1.5)] == [1, 0]
assert_allclose(lp_distance(origin, np.array([[1, 1], [1, 0]]), 0.5), [4, 1])


def touching_circle(p: float) -> Array:
    angles = np.linspace(0, 2 * np.pi, 361)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    radius = lp_distance(origin, a_and_b, p).min()
    return radius * directions.T / lp_distance(origin, directions, p)


def draw_circle(p: float = 1.0) -> None:
    winner = "ab"[lp_distance(origin, a_and_b, p).argmin()]
    title = f"With p = {p:g}, the nearest neighbor is {winner}"
    ax = helpers.figure(title, "x1", "x2")
    ax.plot(*touching_circle(p), label=f"p = {p:g}")
    ax.plot(*touching_circle(2), ":", color=helpers.GRAY, label="Euclidean")
    points = np.vstack([origin, a_and_b])
    helpers.plot_classes(points, [0, 1, 2], ["query", "a", "b"])
    ax.set(xlim=(-8, 8), ylim=(-5.5, 5.5), aspect="equal")
    helpers.show()


helpers.sliders(
    draw_circle, {"p": "power p"}, p=[0.5, 0.75, 1, 1.25, 1.5, 2, 3, 5, 10, 50]
)
#: Figure: the circle of each distance, and checks of the text => 図: それぞれの距離で描いた円（本文の検算も含む）
#: With p = {p:g}, the nearest neighbor is {winner} => p = {p:g} のとき、最近傍は {winner}
#: Euclidean => ユークリッド距離
#: query => クエリ
#: power p => 指数 p

# %% [markdown] lang="en"
# The circle is a diamond at $p = 1$, round at $p = 2$, and nearly a square at 50. Up to $p = 1.25$ the winner is $\mathbf{b}$, which is far off in one feature and exact in the other; from 1.5 on it is $\mathbf{a}$. Think of the features as pixels: the Manhattan distance is the more forgiving of one corrupted pixel.
#
# Not every formula deserves the name. The **distance axioms** (距離の公理) ask that a distance be positive between different points and zero from a point to itself, that it be the same in both directions, and that it obey the **triangle inequality** (三角不等式): a detour through any point $\mathbf{z}$ is never shorter.
#
# $$
# D(\mathbf{q}, \mathbf{x}) \le D(\mathbf{q}, \mathbf{z}) + D(\mathbf{z}, \mathbf{x})
# $$
#
# Every $p \ge 1$ passes. With $p = 0.5$, where the circle caves in, going straight from $(0, 0)$ to $(1, 1)$ costs $(1^{0.5} + 1^{0.5})^2 = 4$, and the detour through $(1, 0)$ only $1 + 1 = 2$.

# %% [markdown] lang="ja"
# 円の形は、$p = 1$ でひし形、$p = 2$ で普通の円、$p = 50$ でほぼ正方形です。$p = 1.25$ までは、1 つの成分だけが大きくずれた $\mathbf{b}$ が選ばれ、1.5 からは $\mathbf{a}$ に替わります。成分を画素に置き換えて考えると、1 画素だけ値が大きく狂っているときは、マンハッタン距離のほうが影響を受けにくいのです。
#
# なお、どんな式でも距離になるわけではありません。距離と呼ぶには、**距離の公理**（distance axioms）という次の 3 つの条件を満たす必要があります。異なる点の間では正で、同じ点どうしでは 0 であること。どちら向きに測っても同じであること。そして、別の点 $\mathbf{z}$ に寄り道をして近くなることはないという**三角不等式**（triangle inequality）が成り立つことです。
#
# $$
# D(\mathbf{q}, \mathbf{x}) \le D(\mathbf{q}, \mathbf{z}) + D(\mathbf{z}, \mathbf{x})
# $$
#
# $p \ge 1$ なら、すべて満たされます。一方、円が内側にへこむ $p = 0.5$ では、$(0, 0)$ から $(1, 1)$ へまっすぐ進むと距離は $(1^{0.5} + 1^{0.5})^2 = 4$ なのに、$(1, 0)$ に寄り道すると $1 + 1 = 2$ で済んでしまいます。

# %% [markdown] lang="en" tags=["deeper"]
# ### Why only the largest difference is left
#
# Call the largest absolute difference $M$. The sum in $D_p$ is at least its largest term $M^p$, and at most $d$ times that. Taking the $p$-th root gives
#
# $$
# M \le D_p \le d^{1/p} M
# $$
#
# As $p$ grows, $d^{1/p}$ falls to 1, so $D_p$ is squeezed onto $M$.

# %% [markdown] lang="ja"
# ### 最大の差だけが残る理由
#
# 差の絶対値の最大値を $M$ とします。$D_p$ の括弧の中の和は、最大の項 $M^p$ 以上で、その $d$ 倍以下です。$p$ 乗根をとると、次のようになります。
#
# $$
# M \le D_p \le d^{1/p} M
# $$
#
# $p$ を大きくすると $d^{1/p}$ は 1 に近づくので、$D_p$ は両側からはさまれて $M$ に近づきます。

# %% [markdown] lang="en" section="cosine"
# ## Ignoring size: the cosine
#
# A faint pen multiplies every pixel by the same small number. The digit is the same, yet its distances change. As a vector it has lost length and kept its direction, so let us compare directions.
#
# The [dot product](A2_linear_algebra.ipynb#dot) $\mathbf{q}^\top \mathbf{x}$ is the two lengths, $\lVert \mathbf{q} \rVert$ and $\lVert \mathbf{x} \rVert$, times the cosine of the angle $\theta$ between the vectors. Dividing by the lengths leaves the **cosine similarity** (コサイン類似度):
#
# $$
# \cos \theta = \frac{\mathbf{q}^\top \mathbf{x}}{\lVert \mathbf{q} \rVert \lVert \mathbf{x} \rVert}
# $$
#
# It is 1 for the same direction, 0 at a right angle and $-1$ for opposite directions. The **cosine distance** (コサイン距離) is $1 - \cos \theta$. For $(3, 4)$ and $(8, 6)$, the dot product is $24 + 24$ and the lengths are 5 and 10, so the similarity is $48 / 50 = 0.96$ and the distance 0.04.
#
# In code, we first divide [each row](A1_numpy_and_pandas.ipynb#axis) by its length (`np.linalg.norm`), which is called **normalizing** (正規化). A row of zeros has no direction, and is not allowed. Then one [matrix product](A1_numpy_and_pandas.ipynb#products) gives the cosines of all pairs.

# %% [markdown] lang="ja"
# ## 大きさを無視する: コサイン類似度
#
# かすれたペンで書いた数字は、すべての画素に同じ小さな数を掛けた画像とみなせます。数字としては同じなのに、距離は変わってしまいます。ベクトルとして見ると、長さが縮んだだけで、向きはそのままです。それなら、向きを比べればよいはずです。
#
# [内積](A2_linear_algebra.ipynb#dot) $\mathbf{q}^\top \mathbf{x}$ は、2 つのベクトルの長さ $\lVert \mathbf{q} \rVert$、$\lVert \mathbf{x} \rVert$ と、なす角 $\theta$ のコサインとの積です。内積を両方の長さで割ると、$\cos \theta$ だけが残ります。これが**コサイン類似度**（cosine similarity）です。
#
# $$
# \cos \theta = \frac{\mathbf{q}^\top \mathbf{x}}{\lVert \mathbf{q} \rVert \lVert \mathbf{x} \rVert}
# $$
#
# 同じ向きなら 1、直角なら 0、逆向きなら $-1$ です。$1 - \cos \theta$ を**コサイン距離**（cosine distance）といいます。$(3, 4)$ と $(8, 6)$ なら、内積は $24 + 24$、長さは 5 と 10 なので、類似度は $48 / 50 = 0.96$、距離は 0.04 です。
#
# コードでは、先に[各行](A1_numpy_and_pandas.ipynb#axis)をその長さ（`np.linalg.norm`）で割り、長さを 1 にそろえます。これをベクトルの**正規化**（normalizing）といいます。列の値を 0 から 1 の範囲に収める正規化とは、別の操作です。すべて 0 の行には向きがないので、使えません。あとは[行列の積](A1_numpy_and_pandas.ipynb#products) 1 回で、すべての組のコサインが求まります。


# %% tags=["definition"]
def cosine_similarity(Q: Array, X: Array) -> Array:
    U = Q / np.linalg.norm(Q, axis=1, keepdims=True)
    V = X / np.linalg.norm(X, axis=1, keepdims=True)
    return U @ V.T


# %%
similarity = cosine_similarity(X_valid, X_stored)
assert_allclose(1 - similarity, cdist(X_valid, X_stored, "cosine"))

# %% [markdown] lang="en"
# SciPy agrees. Now fade the queries, and see how often the nearest image still shows the right digit.

# %% [markdown] lang="ja"
# SciPy の計算と一致しました。では、クエリを薄くしていき、最も近い画像が正しい数字である割合を調べましょう。

# %% tags=["fold"] alt_en="As the ink fades, the accuracy of the Euclidean search collapses, while that of the cosine search stays flat near 1." alt_ja="インクが薄くなるとユークリッド距離による検索の正解率は大きく下がるが、コサイン距離では 1 の近くで変わらない。"
# Figure: accuracy as the ink fades
assert_allclose(cosine_similarity(np.array([[3, 4]]), np.array([[8, 6]])), 0.96)
inks = [0.2, 0.3, 0.4, 0.5, 0.7, 1.0]
by_ruler, by_angle = [], []
for ink in inks:
    nearest = cdist(ink * X_valid, X_stored).argmin(axis=1)
    by_ruler.append(np.mean(y_stored[nearest] == y_valid))
    nearest = cosine_similarity(ink * X_valid, X_stored).argmax(axis=1)
    by_angle.append(np.mean(y_stored[nearest] == y_valid))
assert np.ptp(by_angle) == 0 and by_ruler[0] < 0.3
assert min(by_ruler[-1], by_angle[-1]) > 0.99

title = "A faint pen does not fool the cosine"
helpers.figure(title, "ink, relative to the original", "accuracy", height=3.4)
helpers.plot_curves(inks, {"Euclidean": by_ruler, "cosine": by_angle})
helpers.show()
#: Figure: accuracy as the ink fades => 図: インクの濃さと正解率
#: A faint pen does not fool the cosine => ペンがかすれても、コサイン距離は影響を受けない
#: ink, relative to the original => インクの濃さ（元の画像が 1）
#: accuracy => 正解率
#: Euclidean => ユークリッド距離
#: cosine => コサイン距離

# %% [markdown] lang="en"
# With a fifth of the ink, the Euclidean search is right less than 30% of the time. The cosine stays above 99%, because the pen's factor cancels between top and bottom. That makes it the usual choice for text, where a document twice as long has twice the word counts and the same topic. It is the wrong choice when size is what matters.

# %% [markdown] lang="ja"
# 濃さを 5 分の 1 にすると、ユークリッド距離の正解率は 30% を下回ります。コサイン距離は 99% を超えたままです。ペンの濃さの倍率が、分子と分母で約分されるからです。文書の比較にコサイン類似度がよく使われるのも、同じ理由です。文書の長さが 2 倍になれば単語の出現回数も 2 倍になりますが、話題は変わりません。逆に、大きさそのものに意味があるデータには向きません。

# %% [markdown] lang="en" tags=["deeper"]
# ### The cosine as a Euclidean distance
#
# A search program that knows only the Euclidean distance can still search by cosine. Normalize both vectors, call them $\mathbf{u}$ and $\mathbf{v}$, and expand their squared distance as you would $(u - v)^2$:
#
# $$
# \begin{aligned}
# \lVert \mathbf{u} - \mathbf{v} \rVert^2 &= \lVert \mathbf{u} \rVert^2 - 2 \mathbf{u}^\top \mathbf{v} + \lVert \mathbf{v} \rVert^2 \\
# &= 2 (1 - \cos \theta)
# \end{aligned}
# $$
#
# The last step uses that both lengths are 1, which also makes $\mathbf{u}^\top \mathbf{v}$ the cosine itself. So the two distances put the points in the same order. The cosine distance is half a *squared* distance, though, and it breaks the triangle inequality: two turns of 45° cost about 0.29 each, and one turn of 90° costs 1. scikit-learn's `normalize` does the normalizing.

# %% [markdown] lang="ja"
# ### コサイン距離とユークリッド距離の関係
#
# ユークリッド距離しか扱えない探索プログラムでも、コサイン類似度で検索できます。正規化した 2 つのベクトルを $\mathbf{u}$、$\mathbf{v}$ として、距離の二乗を $(u - v)^2$ と同じ要領で展開してみます。
#
# $$
# \begin{aligned}
# \lVert \mathbf{u} - \mathbf{v} \rVert^2 &= \lVert \mathbf{u} \rVert^2 - 2 \mathbf{u}^\top \mathbf{v} + \lVert \mathbf{v} \rVert^2 \\
# &= 2 (1 - \cos \theta)
# \end{aligned}
# $$
#
# 最後の等号では、長さがどちらも 1 で、そのため $\mathbf{u}^\top \mathbf{v}$ が $\cos \theta$ そのものになることを使いました。したがって、どちらの距離で並べても順位は同じです。ただし、コサイン距離は距離を二乗したものの半分なので、三角不等式を満たしません。なす角が 45° ならコサイン距離は約 0.29 で、これを 2 回分足しても、90° のときの 1 に届きません。正規化には、scikit-learn の `normalize` も使えます。

# %%
D_normalized = cdist(normalize(X_valid), normalize(X_stored))
assert_allclose(D_normalized**2, 2 * (1 - similarity))
cdist([[1, 0]], [[1, 1], [0, 1]], "cosine").round(2)  # 45°, 90°

# %% [markdown] lang="en" section="mahalanobis"
# ## Discounting ordinary variation: the Mahalanobis distance
#
# Can the data tell us which differences are ordinary? For one feature, we count a difference $\delta$ in [standard deviations](A4_probability.ipynb#expectation), so its square is divided by the variance. For unrelated features we add these up, and take the root. With variances 4 and 25, the difference $(6, 20)$ has the length $\sqrt{36/4 + 400/25} = 5$.
#
# But features move together. A thick stroke darkens two adjacent pixels at once, and should not count twice. The **covariance matrix** (分散共分散行列) $\Sigma$ records this, with the variances on its diagonal and the [covariances](A4_probability.ipynb#covariance) elsewhere. (This $\Sigma$ is a matrix's name, not a sum.) Dividing by the variance now becomes multiplying by the [inverse](A2_linear_algebra.ipynb#inverse) of $\Sigma$, which gives the **Mahalanobis distance** (マハラノビス距離):
#
# $$
# D_M(\mathbf{q}, \mathbf{x}) = \sqrt{(\mathbf{q} - \mathbf{x})^\top \Sigma^{-1} (\mathbf{q} - \mathbf{x})}
# $$
#
# Unrelated features have the covariance 0. In the example above, $\Sigma$ then holds only 4 and 25, its inverse holds $1/4$ and $1/25$, and we get the same sum. If their variances are also 1, it is the Euclidean distance. Now try two features that usually rise together:
#
# $$
# \Sigma = \begin{bmatrix} 5 & 4 \\ 4 & 5 \end{bmatrix}, \qquad \Sigma^{-1} = \frac{1}{9} \begin{bmatrix} 5 & -4 \\ -4 & 5 \end{bmatrix}
# $$
#
# Take the difference $(3, 3)$, and work from the right. [Multiplying](A2_linear_algebra.ipynb#products) it by $\Sigma^{-1}$ gives $(15 - 12, -12 + 15) / 9 = (1/3, 1/3)$. The dot product of that with $(3, 3)$ is $D_M^2 = 2$. The difference $(2, -2)$ becomes $(10 + 8, -8 - 10) / 9 = (2, -2)$, and $D_M^2 = 4 + 4 = 8$. The code, in which `np.linalg.inv` is the inverse, prints the same two squares.

# %% [markdown] lang="ja"
# ## ありふれた変動を割り引く: マハラノビス距離
#
# どんな違いがありふれているのかを、データから学べないでしょうか。説明変数が 1 つなら、差 $\delta$（デルタ）が[標準偏差](A4_probability.ipynb#expectation)いくつ分かで測ります。二乗して考えれば、$\delta^2$ を分散で割ることになります。互いに無関係な説明変数が複数あれば、これを足し合わせて、平方根をとります。分散が 4 と 25 で、差が $(6, 20)$ なら、距離は $\sqrt{36/4 + 400/25} = 5$ です。
#
# しかし、説明変数どうしは連動するものです。線が太くなると隣り合う 2 画素が同時に濃くなりますが、これを 2 つの違いとして数えるべきではありません。連動の様子は、対角成分に分散を、それ以外に[共分散](A4_probability.ipynb#covariance)を並べた**分散共分散行列**（covariance matrix）$\Sigma$ で表せます。この $\Sigma$（シグマ）は行列の名前で、総和の記号ではありません。分散で割る代わりに $\Sigma$ の[逆行列](A2_linear_algebra.ipynb#inverse)を掛けたものが、**マハラノビス距離**（Mahalanobis distance）です。
#
# $$
# D_M(\mathbf{q}, \mathbf{x}) = \sqrt{(\mathbf{q} - \mathbf{x})^\top \Sigma^{-1} (\mathbf{q} - \mathbf{x})}
# $$
#
# 説明変数どうしが無関係なら、共分散は 0 です。先ほどの例なら、$\Sigma$ には 4 と 25 だけが、逆行列には $1/4$ と $1/25$ だけが並ぶので、同じ計算になります。さらに分散がすべて 1 なら、ユークリッド距離に一致します。では、一緒に増減しやすい 2 つの説明変数で試しましょう。
#
# $$
# \Sigma = \begin{bmatrix} 5 & 4 \\ 4 & 5 \end{bmatrix}, \qquad \Sigma^{-1} = \frac{1}{9} \begin{bmatrix} 5 & -4 \\ -4 & 5 \end{bmatrix}
# $$
#
# 差が $(3, 3)$ のときの値を、式の右側から順に計算します。まず $\Sigma^{-1}$ を[掛ける](A2_linear_algebra.ipynb#products)と、$(15 - 12, -12 + 15) / 9 = (1/3, 1/3)$ です。これと $(3, 3)$ との内積をとって、$D_M^2 = 2$ となります。差が $(2, -2)$ なら、$\Sigma^{-1}$ を掛けると $(10 + 8, -8 - 10) / 9 = (2, -2)$ で、$D_M^2 = 4 + 4 = 8$ です。コードでも、この 2 つの値を確かめます。`np.linalg.inv` は逆行列を求める関数です。

# %%
Sigma = np.array([[5, 4], [4, 5]])
deltas = np.array([[3, 3], [2, -2]])
for delta in deltas:
    print(delta, round(delta @ np.linalg.inv(Sigma) @ delta, 2))

# %% [markdown] lang="en"
# Why is the longer step the nearer one? Such data forms a slanted oval. The oval's axes are the [eigenvectors](A2_linear_algebra.ipynb#eigen) of $\Sigma$, and the variances along them are the eigenvalues: here 9 along $(1, 1)$, and 1 along $(1, -1)$. Turning to those axes and dividing by their standard deviations makes the oval round. This is **whitening** (白色化), and after it the Euclidean distance is the Mahalanobis distance.
#
# `eigh` returns the variances and the axes. The function divides each axis by its standard deviation, so that with its result `W`, the one product `X @ W` both turns and divides. In the figure, watch the two steps as you change the covariance.

# %% [markdown] lang="ja"
# 見た目には長い $(3, 3)$ のほうが近いのは、なぜでしょうか。このようなデータは、斜めの楕円形に分布します。楕円の軸の向きは $\Sigma$ の[固有ベクトル](A2_linear_algebra.ipynb#eigen)で、その向きの分散は固有値です。ここでは、右上がりの $(1, 1)$ の向きが 9、右下がりの $(1, -1)$ の向きが 1 です。この軸に合わせて回転し、軸ごとの標準偏差で割ると、楕円は円になります。この変換を**白色化**（whitening）といいます。白色化したあとのユークリッド距離が、マハラノビス距離です。
#
# `eigh` は、固有値（分散）と固有ベクトル（軸）を返します。次の関数は、各軸をその標準偏差で割った行列を作ります。これを `W` とすると、`X @ W` という 1 回の積で、回転と割り算の両方が済みます。図では、共分散を変えながら、2 つの差の長さを見比べてください。


# %% tags=["definition"]
def whitening_matrix(Sigma: Array) -> Array:
    variances, axes = np.linalg.eigh(Sigma)  # each column is an axis
    return axes / np.sqrt(variances)


#: each column is an axis => axes の各列が、軸の向き

# %% tags=["fold"] alt_en="A slanted cloud with two marked points, and the same cloud made round by whitening. The point along the cloud ends up nearer to the center than the point across it." alt_ja="斜めに伸びた分布と 2 つの点、およびそれを白色化して丸くした図。分布に沿った点のほうが、分布を横切る向きの点より中心に近くなる。"
# Figure: whitening, and a check against SciPy
assert_allclose(np.linalg.eigvalsh(Sigma), [1, 9])
theirs = cdist([origin], deltas, "mahalanobis", VI=np.linalg.inv(Sigma))[0]
assert_allclose(theirs**2, [2, 8])
whitened = deltas @ whitening_matrix(Sigma)
assert_allclose(lp_distance(origin, whitened, 2), theirs)
round_cloud = np.random.default_rng(1).normal(size=(300, 2))


def draw_whitening(covariance: float = 4.0) -> None:
    S = np.array([[5, covariance], [covariance, 5]])
    cloud, W = round_cloud @ np.linalg.cholesky(S).T, whitening_matrix(S)
    one, two = lp_distance(origin, deltas @ W, 2) ** 2
    title = f"Squared distances: {one:.1f} to (3, 3), {two:.1f} to (2, −2)"
    subtitles = ["original", "whitened"]
    both = helpers.panels(title, subtitles, "axis 1", "axis 2", height=4.2)
    for ax, M, reach in zip(both, [np.eye(2), W], [7.5, 4.5]):
        helpers.plot_fit(*(cloud @ M).T, ax=ax)
        for end, style, delta in zip(deltas @ M, ["-o", "--^"], deltas):
            line = np.column_stack([origin, end])
            name = f"({delta[0]}, {delta[1]})"
            ax.plot(*line, style, markevery=[1], ms=9, label=name)
        ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    helpers.show()


helpers.sliders(
    draw_whitening, {"covariance": "the covariance"}, covariance=range(-4, 5)
)
#: Figure: whitening, and a check against SciPy => 図: 白色化（SciPy との照合も含む）
#: Squared distances: {one:.1f} to (3, 3), {two:.1f} to (2, −2) => 距離の二乗は、(3, 3) までが {one:.1f}、(2, −2) までが {two:.1f}
#: original => 元のデータ
#: whitened => 白色化したデータ
#: axis 1 => 第 1 軸
#: axis 2 => 第 2 軸
#: the covariance => 共分散

# %% [markdown] lang="en"
# At a covariance of 4, $(3, 3)$ runs along the cloud. $(2, -2)$ reaches its very edge, although neither feature is unusual alone. That is why the Mahalanobis distance from the mean is used to find outliers.

# %% [markdown] lang="ja"
# 共分散が 4 のとき、$(3, 3)$ は分布に沿った向きで、内側にとどまっています。$(2, -2)$ は、成分を 1 つずつ見れば珍しい値ではないのに、分布の縁に達しています。このような点を見つけられるので、平均からのマハラノビス距離は、外れ値の検出に使われます。

# %% [markdown] lang="en" tags=["deeper"]
# ### Why whitening gives the inverse
#
# Call the axes $\mathbf{a}_j$ and their variances $v_j$, and suppose that no $v_j$ is zero. The axes have length 1 and are at right angles to each other; [chapter 5](05_pca.ipynb#eigen) calls them principal components. Take the difference $\boldsymbol{\delta} = \mathbf{q} - \mathbf{x}$, read off its coordinate $\mathbf{a}_j^\top \boldsymbol{\delta}$ on each axis, divide by that axis's standard deviation, and apply Pythagoras:
#
# $$
# D_M^2 = \sum_{j=1}^{d} \left( \frac{\mathbf{a}_j^\top \boldsymbol{\delta}}{\sqrt{v_j}} \right)^2 = \boldsymbol{\delta}^\top \left( \sum_{j=1}^{d} \frac{\mathbf{a}_j \mathbf{a}_j^\top}{v_j} \right) \boldsymbol{\delta}
# $$
#
# The second step writes each square as $(\boldsymbol{\delta}^\top \mathbf{a}_j)(\mathbf{a}_j^\top \boldsymbol{\delta})$. What is the matrix in brackets? Multiply it by one of the axes, $\mathbf{a}_k$. The product $\mathbf{a}_j^\top \mathbf{a}_k$ is 1 for $j = k$ and 0 otherwise, so one term survives, $\mathbf{a}_k / v_k$.
#
# And $\Sigma \mathbf{a}_k = v_k \mathbf{a}_k$, by the definition of an eigenvector. So along every axis the bracket shrinks exactly what $\Sigma$ stretches. Every vector is a sum of pieces along the axes, so the bracket undoes $\Sigma$ for all of them: it is $\Sigma^{-1}$.
#
# In our example, $(3, 3)$ goes $\sqrt{18}$ along the wide axis, which gives $18 / 9 = 2$. And $(2, -2)$ goes $\sqrt{8}$ along the narrow one, which gives $8 / 1 = 8$. In code, the bracket is `W @ W.T`.

# %% [markdown] lang="ja"
# ### 白色化から逆行列が出てくる理由
#
# 軸の向きを $\mathbf{a}_j$、その向きの分散を $v_j$ とし、どの $v_j$ も 0 でないとします。軸は長さが 1 で、互いに直交しています（[第 5 章](05_pca.ipynb#eigen)の主成分と同じものです）。差 $\boldsymbol{\delta} = \mathbf{q} - \mathbf{x}$ の各軸での座標 $\mathbf{a}_j^\top \boldsymbol{\delta}$ を求め、その軸の標準偏差で割ってから、三平方の定理を使います。
#
# $$
# D_M^2 = \sum_{j=1}^{d} \left( \frac{\mathbf{a}_j^\top \boldsymbol{\delta}}{\sqrt{v_j}} \right)^2 = \boldsymbol{\delta}^\top \left( \sum_{j=1}^{d} \frac{\mathbf{a}_j \mathbf{a}_j^\top}{v_j} \right) \boldsymbol{\delta}
# $$
#
# 2 つ目の等号では、二乗を $(\boldsymbol{\delta}^\top \mathbf{a}_j)(\mathbf{a}_j^\top \boldsymbol{\delta})$ と書き直しました。括弧の中の行列の正体を調べるために、軸の 1 つ $\mathbf{a}_k$ に掛けてみましょう。$\mathbf{a}_j^\top \mathbf{a}_k$ は $j = k$ なら 1、それ以外は 0 なので、残る項は $\mathbf{a}_k / v_k$ だけです。
#
# 一方、固有ベクトルの定義から $\Sigma \mathbf{a}_k = v_k \mathbf{a}_k$ です。つまり括弧の中の行列は、どの軸の方向でも、$\Sigma$ が伸ばした分をちょうど元に戻します。どんなベクトルも各軸の方向の成分の和で書けるので、この行列は逆行列 $\Sigma^{-1}$ です。
#
# 先ほどの例では、$(3, 3)$ は分散の大きい軸に沿って $\sqrt{18}$ 進むので $18 / 9 = 2$、$(2, -2)$ は小さい軸に沿って $\sqrt{8}$ 進むので $8 / 1 = 8$ となります。コードでは、括弧の中の行列は `W @ W.T` です。

# %%
W_small = whitening_matrix(Sigma)
assert_allclose(W_small @ W_small.T, np.linalg.inv(Sigma))

# %% [markdown] lang="en" section="curse"
# ## The curse of dimensionality
#
# Does "near" still mean something in 64 dimensions? Spread points evenly over a cube with sides of length 1. A smaller cube with side $1/2$ holds a quarter of them in two dimensions, and an eighth in three. With side $s$ in $d$ dimensions, it holds the share $s^d$. So to catch 1% of the points, it needs $s^d = 0.01$, or $s = 0.01^{1/d}$.

# %% [markdown] lang="ja"
# ## 次元の呪い
#
# 64 次元の空間でも、近いという言葉に意味はあるのでしょうか。1 辺が 1 の立方体に、点を一様に（むらなく）ばらまいたとします。1 辺が $1/2$ の範囲に入る点は、2 次元（正方形）なら全体の 4 分の 1、3 次元なら 8 分の 1 です。$d$ 次元で 1 辺が $s$ なら、割合は $s^d$ になります。したがって、全体の 1% を囲むには、$s^d = 0.01$、つまり $s = 0.01^{1/d}$ が必要です。

# %%
for d in [2, 10, 64]:
    print(f"d = {d}: s = {0.01 ** (1 / d):.2f}")

# %% [markdown] lang="en"
# In 64 dimensions the "neighborhood" spans 0.93 of every feature's range. To keep $s$ at 0.1, we would need ten times the data for each added feature. This is the **curse of dimensionality** (次元の呪い).
#
# It has a second face. A distance adds up $d$ gaps, and over many features the large and the small gaps even out, as the throws of many dice do. Here are [histograms](A1_numpy_and_pandas.ipynb#plots) of the distances between all pairs of points, each divided by their mean. The higher a bar, the more pairs are that far apart. Look at the left tails, where the near neighbors are.

# %% [markdown] lang="ja"
# 64 次元では 1 辺が 0.93 になり、近所のはずが、どの説明変数でもほぼ全範囲に広がってしまいます。$s$ を 0.1 に保とうとすれば、説明変数が 1 つ増えるたびに 10 倍のデータが要ります。これが**次元の呪い**（curse of dimensionality）です。
#
# この呪いには、もう 1 つの側面があります。距離は $d$ 個の差を足し合わせたものです。サイコロをたくさん振ったときと同じで、個数が多いと、大きな差と小さな差がならされます。次の図は、すべての 2 点の組について求めた距離の[ヒストグラム](A1_numpy_and_pandas.ipynb#plots)です。横軸は平均が 1 になるようにそろえてあり、棒が高いほど、その距離の組が多いことを表します。近い点の組にあたる、左の裾に注目してください。

# %% tags=["fold"] alt_en="Histograms of the distances between pairs of points. They are wide for uniform points in 2 dimensions and narrow in 64; the digits have a longer tail toward small distances than the uniform points in 64 dimensions." alt_ja="2 点間の距離のヒストグラム。一様分布では 2 次元で幅が広く、64 次元では狭い。数字の画像は、64 次元の一様分布より距離の小さい側に長く裾を引く。"
# Figure: the distances between all pairs of points
rng = np.random.default_rng(2)
point_sets = {f"uniform, d = {d}": rng.random((400, d)) for d in (2, 64)}
point_sets["digits, d = 64"] = X_stored[:400]

title = "Distances bunch up in many dimensions, but less so for real data"
names = list(point_sets)
three = helpers.panels(title, names, "distance / mean", "density", share=True)
spreads = []
for ax, points in zip(three, point_sets.values()):
    D = pdist(points)
    ax.stairs(*np.histogram(D / D.mean(), 60, (0, 2.4), True), fill=True)
    spreads.append(np.std(D**2) / np.mean(D**2))
assert spreads[0] > spreads[2] > 2 * spreads[1]
helpers.show()
#: Figure: the distances between all pairs of points => 図: すべての 2 点の組の距離
#: uniform, d = {d} => 一様分布、d = {d}
#: digits, d = 64 => 手書き数字、d = 64
#: Distances bunch up in many dimensions, but less so for real data => 高次元では距離がそろうが、実際のデータはそれほどでもない
#: distance / mean => 距離 ÷ 距離の平均
#: density => 密度

# %% [markdown] lang="en"
# In 64 dimensions the uniform points are all about equally far apart: the ratio of the nearest to the farthest heads toward 1. Yet the digits do have near neighbors. A pen can draw a 3 in only so many ways, so the images fill a thin part of the space. What matters is the **intrinsic dimension** (内在次元), the number of directions in which the data really varies.

# %% [markdown] lang="ja"
# 64 次元の一様分布では、どの 2 点もほぼ同じだけ離れています。次元が上がるほど、最も近い点と最も遠い点の距離の比は 1 に近づくのです。ところが、手書き数字には、同じ 64 次元でも近い点の組があります。数字の書き方は限られているので、画像は空間のごく一部にしか分布しないからです。重要なのは説明変数の個数ではなく、データが実際に変動する方向の数、すなわち**内在次元**（intrinsic dimension）です。

# %% [markdown] lang="en" tags=["deeper"]
# ### How fast the distances bunch up
#
# The squared distance between two random points is a sum of $d$ independent terms $t^2$, where $t$ is the gap in one feature. Small gaps are more common than large ones. For a gap of $t$, the lower of the two values must lie between 0 and $1 - t$, and either point can be the lower one, so the [density](A4_probability.ipynb#variables) of $t$ is $2(1 - t)$.
#
# An [expectation](A4_probability.ipynb#expectation) $\mathbb{E}$ weights each value by its density and integrates, and the integral of $t^m$ from 0 to 1 is $1 / (m + 1)$. A variance is the mean of the square minus the square of the mean. So for each term,
#
# $$
# \begin{aligned}
# \mathbb{E}[t^2] &= \int_0^1 2 (1 - t) t^2 \, dt = \frac{2}{3} - \frac{2}{4} = \frac{1}{6} \\
# \mathbb{E}[t^4] &= \int_0^1 2 (1 - t) t^4 \, dt = \frac{2}{5} - \frac{2}{6} = \frac{1}{15} \\
# \mathrm{Var}[t^2] &= \frac{1}{15} - \left( \frac{1}{6} \right)^2 = \frac{7}{180}
# \end{aligned}
# $$
#
#
# Means add up, and so do the variances of independent terms. The standard deviation of the squared distance, relative to its mean, is therefore
#
# $$
# \frac{\sqrt{\mathrm{Var}[D_2^2]}}{\mathbb{E}[D_2^2]} = \frac{\sqrt{7 d / 180}}{d / 6} = \sqrt{\frac{7}{5 d}}
# $$
#
# It shrinks to zero as $d$ grows. `spreads` holds the same ratio, measured on the three sets of points in the figure.

# %% [markdown] lang="ja"
# ### 距離はどれくらいの速さでそろうか
#
# 2 点を無作為に選び、1 つの説明変数での差の絶対値を $t$ とします。2 点間の距離の二乗は、独立な $t^2$ を $d$ 個足したものです。差は小さいほど起こりやすくなります。差が $t$ になるには、小さいほうの値が 0 から $1 - t$ の間になければならず、どちらの点が小さいかで 2 通りあるので、$t$ の[確率密度](A4_probability.ipynb#variables)は $2(1 - t)$ です。
#
# [期待値](A4_probability.ipynb#expectation) $\mathbb{E}$ は、値に密度を掛けて積分したものです。$t^m$ を 0 から 1 まで積分すると $1 / (m + 1)$ になります。分散は「二乗の平均 − 平均の二乗」ですから、各項について次のようになります。
#
# $$
# \begin{aligned}
# \mathbb{E}[t^2] &= \int_0^1 2 (1 - t) t^2 \, dt = \frac{2}{3} - \frac{2}{4} = \frac{1}{6} \\
# \mathbb{E}[t^4] &= \int_0^1 2 (1 - t) t^4 \, dt = \frac{2}{5} - \frac{2}{6} = \frac{1}{15} \\
# \mathrm{Var}[t^2] &= \frac{1}{15} - \left( \frac{1}{6} \right)^2 = \frac{7}{180}
# \end{aligned}
# $$
#
#
# 和の平均は平均の和で、独立なら和の分散も分散の和です。よって、距離の二乗の標準偏差を平均で割った、相対的なばらつきは次のとおりです。
#
# $$
# \frac{\sqrt{\mathrm{Var}[D_2^2]}}{\mathbb{E}[D_2^2]} = \frac{\sqrt{7 d / 180}}{d / 6} = \sqrt{\frac{7}{5 d}}
# $$
#
# $d$ が大きくなると、この値は 0 に近づきます。`spreads` には、先ほどの図の 3 つのデータで、同じ比を実際に測った値が入っています。

# %%
by_formula = np.sqrt(7 / (5 * np.array([2, 64])))
assert_allclose(spreads[:2], by_formula, rtol=0.03)
print("formula:", by_formula.round(2), " measured:", np.round(spreads, 2))
#: formula: => 式の値:
#: measured: => 測った値:

# %% [markdown] lang="en"
# The uniform points follow the formula, and the digits have twice the spread of uniform points in as many dimensions. Features that are pure noise take that advantage away, as you can try in {ref:experiment}.

# %% [markdown] lang="ja"
# 一様分布の結果は、式とよく合っています。手書き数字のばらつきは、同じ次元の一様分布の 2 倍です。ただし、ノイズだけの説明変数を加えると、この利点は失われていきます。{ref:experiment} で試してみてください。

# %% [markdown] lang="en" section="kd-tree"
# ## Searching without looking at everything: the kd-tree
#
# With $n$ stored points, brute force computes $n$ distances for each query, which is too slow when $n$ is a billion. You do not read a whole dictionary to find a word; you open it in the middle and discard one half.
#
# A **kd-tree** (kd 木) does that to space. Pick a feature, put the point with the median value at the root, send smaller values to the left and larger ones to the right, and repeat on each side. Each level halves the points, so there are about [$\log_2 n$](A3_derivatives.ipynb#exp-log) levels, about 30 for a billion points. Here are seven points $(x_1, x_2)$, split first by $x_1$ and then by $x_2$:
#
# ```text
#                  (5, 4)  splits at x1 = 5
#              /                         \
#   (3, 5)  splits at x2 = 5     (8, 6)  splits at x2 = 6
#     /        \                   /        \
#  (1, 2)    (2, 8)             (7, 1)    (10, 9)
# ```
#
# Each split is a wall through space. We walk down to the query's side of each wall, but the nearest point may be just across one. So we back up, and ask at each wall: is it farther away than the best point so far? If so, everything behind it is at least as far, and we skip it all. This is **pruning** (枝刈り), and it never changes the answer.
#
# Follow the search for $\mathbf{q} = (4.5, 1)$ with the slider. The circle runs through the best point so far. Which walls does it cross?

# %% [markdown] lang="ja"
# ## 全件を調べずに探す: kd 木
#
# 登録データが $n$ 件なら、全探索はクエリ 1 件ごとに $n$ 個の距離を計算します。$n$ が 10 億にもなると、これでは間に合いません。辞書を引くとき、全ページを読む人はいないでしょう。真ん中を開いて、半分を候補から外すはずです。
#
# 同じことを空間に対して行うのが **kd 木**（kd-tree）です。説明変数を 1 つ選び、その値が中央値である点を、木の出発点（根）に置きます。それより小さい点を左に、大きい点を右に振り分け、左右それぞれで同じことを繰り返します。1 段ごとに点が半分になるので、段の数は約 [$\log_2 n$](A3_derivatives.ipynb#exp-log) で、10 億点でも約 30 段です。7 個の点 $(x_1, x_2)$ を、まず $x_1$ で、次に $x_2$ で分けると、次のようになります。
#
# ```text
#                  (5, 4)  x1 = 5 で分割
#              /                         \
#   (3, 5)  x2 = 5 で分割        (8, 6)  x2 = 6 で分割
#     /        \                   /        \
#  (1, 2)    (2, 8)             (7, 1)    (10, 9)
# ```
#
# 分割のたびに、空間に壁（分割面）が 1 枚できます。探すときは、それぞれの壁でクエリのある側を選びながら、木を下ります。ただし、最近傍は壁のすぐ向こうにあるかもしれません。そこで、引き返しながら、壁までの距離を、それまでに見つけた最も近い点（暫定の最近傍）までの距離と比べます。壁のほうが遠ければ、その向こうの点はさらに遠いので、まるごと省けます。これを**枝刈り**（pruning）といいます。枝刈りをしても、答えは変わりません。
#
# $\mathbf{q} = (4.5, 1)$ の探索を、スライダーで 1 歩ずつたどってみましょう。円は、暫定の最近傍を通っています。この円は、どの壁をまたいでいるでしょうか。

# %% tags=["fold"] alt_en="Seven points, three walls and a query. After three points have been measured, the circle around the query crosses the vertical wall and neither of the horizontal ones." alt_ja="7 個の点、3 枚の壁とクエリ。3 点を測った時点で、クエリを中心とする円は縦の壁をまたぐが、横の 2 枚の壁には届かない。"
# Figure: the search among seven points, step by step
seven = np.array([[1, 2], [2, 8], [3, 5], [5, 4], [7, 1], [8, 6], [10, 9]])
q_seven = np.array([4.5, 1])
route = [3, 2, 0, 5, 4]
assert_allclose(lp_distance(q_seven, seven[[3, 4]], 2), [3.04, 2.5], atol=0.005)


def plot_search(ax: Any, X: Array, measured: list[int], q: Array) -> None:
    radius = lp_distance(q, X[measured], 2).min()
    circle = radius * np.exp(1j * np.linspace(0, 2 * np.pi, 90))
    ax.plot(*X.T, ".", color=helpers.GRAY, label="not measured")
    ax.plot(*X[measured].T, "s", color=helpers.BLUE, label="measured")
    ax.plot(*q, "*", color=helpers.ORANGE, ms=11, label="query")
    ax.plot(q[0] + circle.real, q[1] + circle.imag, color=helpers.ORANGE, lw=1)


def draw_steps(step: int = 3) -> None:
    best = lp_distance(q_seven, seven[route[:step]], 2).min()
    title = f"Step {step}: the best distance so far is {best:.2f}"
    ax = helpers.figure(title, "x1", "x2", height=4.8)
    for across, upward in (
        [(5, 5), (-3, 10)],
        [(-1, 5), (5, 5)],
        [(5, 12), (6, 6)],
    ):
        ax.plot(across, upward, color="silver", label="wall")
    plot_search(ax, seven, route[:step], q_seven)
    for x1, x2 in seven:
        ax.text(x1 - 0.15, x2 + 0.25, f"({x1}, {x2})", ha="right")
    ax.set(xlim=(-1, 12), ylim=(-2.4, 10), aspect="equal")
    helpers.show()


helpers.sliders(draw_steps, {"step": "points measured"}, step=range(1, 6))
#: Figure: the search among seven points, step by step => 図: 7 個の点の探索を 1 歩ずつたどる
#: not measured => 測っていない点
#: measured => 測った点
#: query => クエリ
#: wall => 壁
#: Step {step}: the best distance so far is {best:.2f} => {step} 点を測った時点で、暫定の最短距離は {best:.2f}
#: points measured => 測った点の数

# %% [markdown] lang="en"
# The query's $x_1$ is below 5, so from $(5, 4)$ we go left to $(3, 5)$. Its $x_2$ is below 5, so we go left again to $(1, 2)$. The best of the three is $(5, 4)$, at 3.04.
#
# Now back up. The wall $x_2 = 5$ is 4 away, so we skip $(2, 8)$. The wall $x_1 = 5$ is only 0.5 away, so we cross it, and past $(8, 6)$ we find $(7, 1)$ at 2.5. The wall $x_2 = 6$ is 5 away, so we skip $(10, 9)$. That took five distances in place of seven.
#
# Here is the decision at the root's wall in code, and SciPy's whole tree to compare. The points are in `seven`, and the query is `q_seven`. [Masks](A1_numpy_and_pandas.ipynb#indexing) split them into the query's side, `near`, and the other, `far`. SciPy's `query` returns a distance and a row number, and `[0]` takes the distance.

# %% [markdown] lang="ja"
# クエリの $x_1$ は 5 より小さいので、$(5, 4)$ から左の $(3, 5)$ へ進みます。$x_2$ も 5 より小さいので、さらに左の $(1, 2)$ へ進みます。この 3 点で最も近いのは $(5, 4)$ で、距離は 3.04 です。
#
# ここから引き返します。壁 $x_2 = 5$ までは 4 あるので、$(2, 8)$ は省けます。壁 $x_1 = 5$ までは 0.5 しかないので、向こう側も調べます。すると $(8, 6)$ の先に、距離 2.5 の $(7, 1)$ が見つかります。壁 $x_2 = 6$ までは 5 あるので、$(10, 9)$ は省けます。距離の計算は、7 回ではなく 5 回で済みました。
#
# 根の壁での判断をコードにして、SciPy の kd 木の答えと比べます。7 個の点は `seven`、クエリは `q_seven` に入っています。[マスク](A1_numpy_and_pandas.ipynb#indexing)で、クエリのある側 `near` と、向こう側 `far` に分けます。SciPy の `query` は距離と行番号を返すので、`[0]` で距離を取り出します。

# %%
near, far = seven[seven[:, 0] <= 5], seven[seven[:, 0] > 5]
best = lp_distance(q_seven, near, 2).min()
if abs(q_seven[0] - 5) < best:  # the wall is nearer, so look behind it
    best = min(best, lp_distance(q_seven, far, 2).min())
print(best, KDTree(seven).query(q_seven)[0])
#: the wall is nearer, so look behind it => 壁のほうが近いので、向こう側も調べる

# %% [markdown] lang="en"
# Both find the distance 2.5. But pruning compares a gap in *one* feature with a distance over *all* of them, and in many dimensions the single gap seldom wins. The tree is then still right, but measures nearly every point. It is a tool for maps and 3-D scans, not for images.

# %% [markdown] lang="ja"
# 最近傍までの距離は、どちらも 2.5 です。ただし、枝刈りで比べる 2 つの値のうち、壁までの距離は説明変数 1 つ分の差で、点までの距離はすべての説明変数の差を合わせたものです。次元が高いと、壁のほうが遠くなることはめったにありません。答えは正しいままですが、ほぼすべての点を測ることになります。kd 木は、地図や 3 次元の計測データには適していますが、画像には向きません。

# %% [markdown] lang="en" tags=["deeper"]
# ### Writing the whole tree
#
# We split on the feature with the widest range (`np.ptp`, the maximum minus the minimum); another common rule takes the features in turn. A node is a [dictionary](A1_numpy_and_pandas.ipynb#python) that holds one point, its feature `j`, and its two halves. Each half is a smaller tree, so the function calls itself until no rows are left. This is **recursion** (再帰).

# %% [markdown] lang="ja"
# ### kd 木の全体を実装する
#
# 分割には、値の範囲（最大値と最小値の差、`np.ptp`）が最も広い説明変数を使います。説明変数を順番に使う方法も一般的です。木の分かれ目（ノード）は、点と、分割に使う説明変数の番号 `j` と、左右の枝を入れた[辞書](A1_numpy_and_pandas.ipynb#python)で表します。左右の枝も小さな木なので、行がなくなるまで、関数が自分自身を呼び出して作ります。この書き方を**再帰**（recursion）といいます。


# %%
def build_tree(X: Array, rows: Array) -> Any:
    if len(rows) == 0:
        return None
    j = int(np.ptp(X[rows], axis=0).argmax())
    rows = rows[np.argsort(X[rows, j], kind="stable")]
    middle = len(rows) // 2
    return {
        "row": int(rows[middle]),
        "point": X[rows[middle]].tolist(),
        "j": j,
        "left": build_tree(X, rows[:middle]),
        "right": build_tree(X, rows[middle + 1 :]),
    }


# %% [markdown] lang="en"
# The search calls itself too. It measures the node's point (`math.dist` is the Euclidean distance), searches the near side, and searches the far side only if it must. Backing up is simply what happens when a call returns. Each call is given the best distance so far and returns the new one. The list `seen` collects the rows that were measured. We start `best` at infinity, `math.inf`; `tolist` turns an array into a plain list.

# %% [markdown] lang="ja"
# 探索も再帰で書けます。ノードの点までの距離を測り（`math.dist` はユークリッド距離です）、クエリのある側を探し、必要なときだけ向こう側を探します。呼び出しから戻ることが、木を引き返すことにあたります。どの呼び出しも、暫定の最短距離 `best` を受け取り、更新して返します。リスト `seen` には、距離を測った点の行番号をためていきます。`best` は無限大（`math.inf`）から始めます。`tolist` は、配列を普通のリストに直します。


# %%
def search_tree(
    node: Any, q: list[float], best: float, seen: list[int]
) -> float:
    if node is None:
        return best
    seen.append(node["row"])
    best = min(best, math.dist(q, node["point"]))
    gap = q[node["j"]] - node["point"][node["j"]]
    if gap < 0:
        near, far = node["left"], node["right"]
    else:
        near, far = node["right"], node["left"]
    best = search_tree(near, q, best, seen)
    if abs(gap) < best:  # otherwise, prune
        best = search_tree(far, q, best, seen)
    return best


#: otherwise, prune => そうでなければ枝刈り

# %%
seen: list[int] = []
search_tree(build_tree(seven, np.arange(7)), [4.5, 1], math.inf, seen)
seven[seen].tolist()

# %% [markdown] lang="en"
# The code takes the same five steps as we did. With more points the saving grows. The next figure shows a tree of 127 points. Move the query, and see what happens when its circle reaches across a long wall.

# %% [markdown] lang="ja"
# コードも、手でたどったのと同じ 5 点を測りました。点が多くなるほど、省ける割合は大きくなります。次の図は、127 点から作った木です。クエリを動かして、円が長い壁をまたぐと何が起きるかを見てください。

# %% tags=["fold"] alt_en="A square cut into cells by the walls of a kd-tree. Only a few points, mostly near the query, are marked as measured, and a circle around the query touches the nearest." alt_ja="kd 木の壁で区画に分けられた正方形。距離を測った点はわずかで、多くはクエリの近くにあり、クエリを中心とする円が最近傍に接している。"
# Figure: a search among 127 points
assert seen == route
X_plane = np.random.default_rng(3).random((127, 2))
plane_tree = build_tree(X_plane, np.arange(127))


def walls(node: Any, low: Array, high: Array) -> list[Array]:
    if node["left"] is None:
        return []
    start, end = low.copy(), high.copy()
    start[node["j"]] = end[node["j"]] = node["point"][node["j"]]
    inner = walls(node["left"], low, end) + walls(node["right"], start, high)
    return [start, end, np.full(2, np.nan), *inner]


def draw_search(q1: float = 0.3, q2: float = 0.6) -> None:
    rows: list[int] = []
    search_tree(plane_tree, [q1, q2], math.inf, rows)
    title = f"The search measures {len(rows)} of 127 points"
    ax = helpers.figure(title, "x1", "x2", height=5.2)
    ends = np.array(walls(plane_tree, np.zeros(2), np.ones(2)))
    ax.plot(*ends.T, color="silver", lw=0.8)
    plot_search(ax, X_plane, rows, np.array([q1, q2]))
    ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal")
    helpers.show()


helpers.sliders(
    draw_search,
    {"q1": "query's x1", "q2": "query's x2"},
    q1=np.linspace(0.1, 0.9, 9),
    q2=np.linspace(0.1, 0.9, 9),
)
#: Figure: a search among 127 points => 図: 127 個の点の探索
#: The search measures {len(rows)} of 127 points => 距離を測るのは、127 点のうち {len(rows)} 点
#: query's x1 => クエリの x1
#: query's x2 => クエリの x2

# %% [markdown] lang="en"
# The search measures the points on its way down, and a few more around the query. Now raise the dimension. We count the distances computed, which unlike seconds is the same on every computer, and check each answer against SciPy's `KDTree`.

# %% [markdown] lang="ja"
# 距離を測るのは、木を下りる途中の点と、クエリのまわりの数点だけです。では、次元を上げてみましょう。計算時間はコンピュータによって変わるので、代わりに距離を計算した回数を数えます。答えは 1 件ずつ、SciPy の `KDTree` と照合します。


# %%
def tree_work(X: Array, Q: Array) -> float:
    """Return the share of X that an average search measures."""
    tree = build_tree(X, np.arange(len(X)))
    seen: list[int] = []
    for q, exact in zip(Q.tolist(), KDTree(X).query(Q)[0]):
        assert math.isclose(search_tree(tree, q, math.inf, seen), exact)
    return len(seen) / len(Q) / len(X)


#: Return the share of X that an average search measures. => 1 回の探索で距離を測る点の割合（平均）を返す。

# %% tags=["fold"] alt_en="The share of the points that a kd-tree measures rises from almost none in 2 dimensions to nearly all in 16 and in 64, and is also nearly all for the digits." alt_ja="kd 木が距離を測る点の割合。2 次元ではごくわずかだが、16 次元や 64 次元ではほぼ全件になり、数字の画像でも同様である。"
# Figure: the tree's work by dimension
rng = np.random.default_rng(4)
names, shares = [], []
for d in (2, 4, 8, 16, 64):
    names.append(f"uniform, d = {d}")
    shares.append(tree_work(rng.random((1000, d)), rng.random((20, d))))
names.append("digits, d = 64")
shares.append(tree_work(X_stored, X_valid[:20]))
assert shares[0] < 0.02 and shares[3] > 0.95 and shares[5] > 0.9
assert np.median(np.linalg.norm(X_valid - X_stored[ranking[:, 0]], axis=1)) > 16

title = "In many dimensions a kd-tree skips almost nothing"
helpers.figure(title, "share of the 1,000 points measured", height=3.2)
helpers.plot_bars(names, shares, digits=2)
helpers.show()
#: Figure: the tree's work by dimension => 図: 次元と kd 木の計算量
#: uniform, d = {d} => 一様分布、d = {d}
#: digits, d = 64 => 手書き数字、d = 64
#: In many dimensions a kd-tree skips almost nothing => 高次元では、kd 木はほとんど何も省けない
#: share of the 1,000 points measured => 1,000 点のうち、距離を測った点の割合

# %% [markdown] lang="en"
# In two dimensions the tree measures under 2% of the points, and in 16 over 95%. Not even the digits escape, because a pixel can differ by 16 at most, and the nearest image is typically farther away than that. Splitting just once on every feature takes $d$ levels, and so about $2^d$ points. A kd-tree needs $n$ to be much larger than that.

# %% [markdown] lang="ja"
# 距離を測る点は、2 次元では全体の 2% 未満ですが、16 次元では 95% を超えます。手書き数字も、今回は例外ではありません。1 画素の差は最大でも 16 なのに、最近傍までの距離でさえ、多くの場合 16 を超えるからです。そもそも、すべての説明変数で 1 回ずつ分割するだけでも木は $d$ 段になり、約 $2^d$ 個の点が必要です。kd 木が効くのは、$n$ がこれよりずっと大きいときです。

# %% [markdown] lang="en" section="approximate"
# ## Trading exactness for speed: approximate nearest neighbors
#
# The tree spends most of its work on proving that nothing nearer exists. **Approximate nearest neighbor search** (近似最近傍探索, ANN) drops the proof: it looks in the likely places, and accepts an occasional miss.
#
# An **inverted file** (転置ファイル, IVF) index works like the shelves of a library. Beforehand, choose some centers, and put each stored point in the cell of its nearest center. For a query, open only the few cells with the nearest centers; their number is called `probes`.
#
# Try it on a line, with the points 1, 2, 3, 6, 9 and 10. The centers 2 and 9 make the cells $\{1, 2, 3\}$ and $\{6, 9, 10\}$. The query 5 is nearer to the center 2, so one probe answers 3. It misses the true neighbor 6, just across the border, which a second probe finds. The figure shows the same in a plane. How many probes does it take to find all five neighbors?

# %% [markdown] lang="ja"
# ## 厳密さと引き換えに速くする: 近似最近傍探索
#
# kd 木の計算の大半は、これより近い点はないと確かめるために費やされます。この確認をあきらめ、見込みのある場所だけを調べて、多少の見落としは許すのが**近似最近傍探索**（approximate nearest neighbor search, ANN）です。
#
# その 1 つである**転置ファイル**（inverted file, IVF）は、図書館の棚のような索引（インデックス）です。あらかじめ中心となる点をいくつか決め、登録データを、最も近い中心の区画に振り分けておきます。クエリが来たら、中心が近い区画をいくつか開き、その中だけを探します。開く区画の数をプローブ数（`probes`）といいます。
#
# 数直線上の点 1、2、3、6、9、10 で試しましょう。中心を 2 と 9 にすると、区画は $\{1, 2, 3\}$ と $\{6, 9, 10\}$ です。クエリ 5 は中心 2 のほうに近いので、プローブ数が 1 なら、答えは 3 になります。境界のすぐ向こうにある本当の最近傍 6 は、プローブ数を 2 にして初めて見つかります。次の図は、同じことを平面で行ったものです。5 個の近傍をすべて見つけるには、区画をいくつ開けばよいでしょうか。

# %% tags=["fold"] alt_en="A square of points divided into twelve cells. The cell around the query is shaded, and some of the query's five nearest neighbors lie just outside it." alt_ja="12 個の区画に分けられた正方形と、その中の点。クエリのある区画に色が付いていて、5 個の最近傍の一部はそのすぐ外にある。"
# Figure: the cells that a query opens
X_square = np.random.default_rng(67).random((150, 2))
square_centers = np.random.default_rng(8).uniform(-0.1, 0.1, (12, 2))
square_centers += (np.argwhere(np.ones((4, 3))) + 0.5) / [4, 3]
q_square = np.array([[0.47, 0.6]])
five = X_square[rank(q_square, X_square)[0, :5]]
ticks = np.linspace(0, 1, 240)
pixels = np.column_stack([np.tile(ticks, 240), np.repeat(ticks, 240)])
cell_map = cdist(pixels, square_centers).argmin(axis=1).reshape(240, 240)
borders = np.any(np.gradient(cell_map), axis=0)


def draw_cells(count: int = 1) -> None:
    opened = rank(q_square, square_centers)[0, :count]
    caught = np.isin(rank(five, square_centers)[:, 0], opened).sum()
    title = f"Probes: {count}. Neighbors found: {caught} of 5"
    ax = helpers.figure(title, "x1", "x2", height=5)
    picture = np.ones((240, 240, 3))
    picture[np.isin(cell_map, opened)] = (0.82, 0.9, 0.97)
    picture[borders] = 0.75
    ax.imshow(picture, extent=(0, 1, 0, 1), origin="lower")
    ax.plot(*X_square.T, ".", color=helpers.GRAY)
    ax.plot(*square_centers.T, "x", color="black", label="centers")
    ax.plot(*five.T, "s", color=helpers.BLUE, label="true neighbors")
    ax.plot(*q_square[0], "*", color=helpers.ORANGE, ms=11, label="query")
    helpers.show()


helpers.sliders(draw_cells, {"count": "number of probes"}, count=range(1, 7))
first_cell = rank(q_square, square_centers)[0, 0]
assert 0 < np.sum(rank(five, square_centers)[:, 0] == first_cell) < 5
#: Figure: the cells that a query opens => 図: クエリが開く区画
#: Probes: {count}. Neighbors found: {caught} of 5 => プローブ数 {count} では、5 個の近傍のうち {caught} 個が見つかる
#: centers => 中心
#: true neighbors => 本当の近傍
#: query => クエリ
#: number of probes => プローブ数

# %% [markdown] lang="en"
# Only the shaded cells are searched, so the neighbors across a border are missed until their cells open.
#
# Now for the digits. With 1,000 points in 32 cells, a cell holds about 31. Measuring the 32 centers and then two cells costs about $32 + 2 \times 31 = 94$ distances. Real indexes find the centers by [k-means](06_knn_kmeans.ipynb#kmeans); we simply take 32 stored images, and search for validation image 5. `np.isin` marks the rows whose cell is open, and `np.flatnonzero` lists their numbers. `rank` wants a table, so `np.array([q])` and `X_valid[[5]]` make one with a single row. It returns positions among the candidates, which `rows[…]` turns back into row numbers.

# %% [markdown] lang="ja"
# 探すのは色の付いた区画の中だけなので、境界の向こうの近傍は、その区画を開くまで見つかりません。
#
# では、手書き数字で試します。1,000 点を 32 区画に分けると、1 区画は約 31 点です。32 個の中心と比べてから 2 区画を開くなら、距離の計算は約 $32 + 2 \times 31 = 94$ 回です。実際には中心を [k-means](06_knn_kmeans.ipynb#kmeans) で求めますが、ここでは登録データの先頭の 32 枚で済ませます。検証データの 5 番の画像を検索してみましょう。`np.isin` は開いた区画に入っている行を True にし、`np.flatnonzero` は True の行の番号を返します。`rank` には表を渡すので、クエリは `np.array([q])` や `X_valid[[5]]` で 1 行の表にします。返ってくる候補の中での位置は、`rows[…]` で元の行番号に戻します。


# %% tags=["definition"]
def candidate_rows(q: Array, centers: Array, cell: Array, probes: int) -> Array:
    opened = rank(np.array([q]), centers)[0, :probes]
    return np.flatnonzero(np.isin(cell, opened))  # the rows in those cells


#: the rows in those cells => 開いた区画に入っている行の番号

# %%
centers = X_stored[:32]
cell = rank(X_stored, centers)[:, 0]  # the nearest center of each image
rows = candidate_rows(X_valid[5], centers, cell, probes=1)
found = rows[rank(X_valid[[5]], X_stored[rows])[0]]  # sort only these
print("index:", found[:4], " exact:", ranking[5, :4])
#: sort only these => 候補だけを近い順に並べる
#: the nearest center of each image => 各画像に最も近い中心の番号
#: index: => 近似探索:
#: exact: => 全探索:

# %% [markdown] lang="en"
# These are row numbers. One probe finds three of the true four, and misses 456. This share, $3/4$, is the **recall at k** (上位 k 件の再現率, recall@k); labels play no part in it. The figure averages it for $k = 10$ over many queries, with 1, 2, 4, 8, 16 and 32 probes from left to right. The best place to be is the top left.

# %% [markdown] lang="ja"
# 出力は行番号です。プローブ数が 1 だと、456 番を見落とし、本当の上位 4 件のうち 3 件が見つかりました。この割合 $3/4$ を、**上位 k 件の再現率**（recall at k, recall@k）といいます。全探索の結果と比べる指標なので、ラベルは関係しません。次の図は、$k = 10$ として、これを多数のクエリで平均したものです。印は左から順にプローブ数 1、2、4、8、16、32 で、左上にあるほど優れています。


# %% tags=["definition", "fold"]
# score_index: the mean recall@k, and the work as a share of brute force's
def score_index(
    Q: Array,
    X: Array,
    centers: Array,
    k: int,
    probes: int,
    metric: str = "euclidean",
) -> tuple[float, float]:
    cell = rank(X, centers)[:, 0]
    found, work = 0, 0
    for q, exact in zip(Q, rank(Q, X, metric)[:, :k]):
        rows = candidate_rows(q, centers, cell, probes)
        rows = rows[rank(np.array([q]), X[rows], metric)[0]]
        found += len(set(rows[:k]) & set(exact))
        work += len(centers) + len(rows)
    return found / (k * len(Q)), work / (len(X) * len(Q))


#: score_index: the mean recall@k, and the work as a share of brute force's => score_index: recall@k の平均と、全探索を 1 とした計算量を求める

# %% tags=["fold"] alt_en="Recall against work. For the digits the curve rises almost to 1 at a small share of the work; for uniform points it rises much more slowly." alt_ja="計算量に対する再現率。数字の画像ではわずかな計算量で 1 近くまで上がるが、一様分布では上がり方がずっと遅い。"
# Figure: recall against work
assert len(set(found[:4]) & set(ranking[5, :4])) == 3
noise = np.random.default_rng(5).random((1080, 64))
title = "On the digits, a little work finds most of the neighbors"
ax = helpers.figure(title, "work, as a share of brute force's", "recall@10")
tries = []
for name, X, Q, style in [
    ("digits, d = 64", X_stored, X_valid[:80], "-o"),
    ("uniform, d = 64", noise[:1000], noise[1000:], "--^"),
]:
    scores = np.array([score_index(Q, X, X[:32], 10, 2**b) for b in range(6)])
    assert scores[-1, 0] == 1
    ax.plot(scores[:, 1], scores[:, 0], style, label=name)
    tries.append(scores[2])
helpers.show()
assert tries[0][0] > 0.9 and tries[0][1] < 0.2 and tries[1][0] < 0.5
#: Figure: recall against work => 図: 計算量と再現率
#: On the digits, a little work finds most of the neighbors => 手書き数字では、わずかな計算で近傍の大半が見つかる
#: work, as a share of brute force's => 計算量（全探索が 1）
#: recall@10 => 上位 10 件の再現率
#: digits, d = 64 => 手書き数字、d = 64
#: uniform, d = 64 => 一様分布、d = 64

# %% [markdown] lang="en"
# More probes buy more recall with more work. On the digits, 4 probes find over 90% of the neighbors for under a fifth of the work. On uniform points they find fewer than half: the index relies on the clusters in real data.
#
# Other methods pick their candidates differently. **Locality-sensitive hashing** (局所性鋭敏型ハッシュ, LSH) gives near points similar short codes; you will write it in {ref:build}. HNSW walks toward the query along links between near points.

# %% [markdown] lang="ja"
# プローブ数を増やすと、再現率は上がり、計算量も増えます。手書き数字では、プローブ数 4 で、全探索の 5 分の 1 未満の計算で近傍の 90% 以上が見つかります。一様分布では、同じプローブ数で半分も見つかりません。このインデックスは、実際のデータがいくつかの塊に分かれていることを利用しているのです。
#
# 候補の選び方には、ほかの方法もあります。**局所性鋭敏型ハッシュ**（locality-sensitive hashing, LSH）は、近い点どうしに、よく似た短いビット列を付けます。これは {ref:build} で実装します。HNSW は、近い点どうしを線で結んでおき、それをたどってクエリに近づく方法です。

# %% [markdown] lang="en" tags=["deeper"]
# ### How many cells, and where
#
# With $m$ cells of about equal size and $b$ probes, a query measures the $m$ centers, and $n / m$ points in each open cell:
#
# $$
# \mathrm{work} = m + b \frac{n}{m}
# $$
#
# More cells make the first term larger and the second smaller. The [derivative](A3_derivatives.ipynb#slope) with respect to $m$ is $1 - b n / m^2$, which is zero at $m = \sqrt{b n}$, where the work is $2 \sqrt{b n}$. With one probe, a million points take about 2,000 distances. For our 1,000 points we use $m = 32$, about $\sqrt{1000}$.
#
# Centers do better in the middle of their cells. So put each point in its nearest center's cell, move each center to the mean of its cell, and repeat. That is all there is to k-means. `rng.choice` picks `m` different rows to start from. Let us compare the two kinds of center with `score_index`, the folded function that gave the figure its recall and work.

# %% [markdown] lang="ja"
# ### 区画の数と、中心の決め方
#
# ほぼ同じ大きさの区画が $m$ 個あり、プローブ数が $b$ だとします。クエリ 1 件につき、$m$ 個の中心と、開いた区画ごとに $n / m$ 個の点までの距離を測ります。
#
# $$
# \mathrm{work} = m + b \frac{n}{m}
# $$
#
# 区画を増やすと第 1 項は増え、第 2 項は減ります。$m$ で[微分](A3_derivatives.ipynb#slope)すると $1 - b n / m^2$ で、これが 0 になるのは $m = \sqrt{b n}$ のときです。このとき回数は最小になり、その値は $2 \sqrt{b n}$ です。プローブ数が 1 なら、100 万点でも約 2,000 回で済みます。ここでは 1,000 点なので、$\sqrt{1000}$ に近い $m = 32$ とします。
#
# 中心は、区画の真ん中にあるほうがうまくいきます。そこで、各点を最も近い中心の区画に振り分け、中心をその区画の平均に動かす、という操作を繰り返します。これが k-means です。最初の中心は、`rng.choice` で重複なく選びます。2 通りの中心を `score_index` で比べてみましょう。先ほどの図で再現率と計算量を求めるのに使った、折りたたんだセルの関数です。


# %%
def find_centers(X: Array, m: int = 32) -> Array:
    rng = np.random.default_rng(0)
    centers = X[rng.choice(len(X), m, replace=False)].astype(float)
    for step in range(10):
        cell = rank(X, centers)[:, 0]
        for c in np.unique(cell):
            centers[c] = X[cell == c].mean(axis=0)
    return centers


# %%
choices = {"first 32": X_stored[:32], "k-means": find_centers(X_stored)}
for name, chosen in choices.items():
    recall, work = score_index(X_valid, X_stored, chosen, k=10, probes=2)
    print(f"{name}: recall {recall:.2f}, work {work:.2f}")
#: first 32 => 先頭の 32 枚
#: k-means
#: {name}: recall {recall:.2f}, work {work:.2f} => {name}: 再現率 {recall:.2f}、計算量 {work:.2f}

# %% [markdown] lang="en"
# The k-means centers find more neighbors for no more work. A real index also keeps a list of each cell's rows, so that it need not look through `cell` for every query; that list is the "inverted file". Beware of the name recall@k, too: recommender systems use it for the share of the *relevant* items that reach the top $k$.

# %% [markdown] lang="ja"
# k-means の中心を使うと、計算量を増やさずに、より多くの近傍が見つかります。実用のインデックスでは、クエリのたびに `cell` 全体を調べなくて済むように、区画ごとの行番号の一覧も作っておきます。転置ファイルという名前は、この一覧に由来します。なお、推薦システムの分野では、利用者の好みに合う商品のうち上位 $k$ 件に入ったものの割合を recall@k と呼ぶので、混同しないでください。


# %% [markdown] lang="en" section="averages"
# ## Judging labels: micro and macro averages
#
# Neighbors can give four kinds of answer: a label, probabilities, a ranked list, or a place on a page. Each needs its own **evaluation metric** (評価指標). We start with labels.
#
# Precision and recall were defined for two classes. With $C$ classes, let each in turn be the positive one. Here is a **confusion matrix** (混同行列) of 20 animals:
#
# | | predicted cat | predicted dog | predicted fox | precision | recall | F1 |
# |---|---|---|---|---|---|---|
# | actual cat | 14 | 0 | 0 | 14/18 | 14/14 | 28/32 |
# | actual dog | 3 | 1 | 0 | 1/1 | 1/4 | 2/5 |
# | actual fox | 1 | 0 | 1 | 1/1 | 1/2 | 2/3 |
#
# The true positives $\mathrm{TP}_c$ of class $c$ are on the diagonal. Its **precision** (適合率) divides them by the column's sum, and its **recall** (再現率) by the row's sum $n_c$. Its F1, $2 \mathrm{TP} / (2 \mathrm{TP} + \mathrm{FP} + \mathrm{FN})$, divides twice the diagonal by both sums together, because the row adds up to TP + FN and the column to TP + FP.
#
# How do we get one number? The **macro average** (マクロ平均) divides first and then averages, so every class counts the same. The **micro average** (マイクロ平均) adds up the counts first and then divides, so every example counts the same. For the recall $R$:
#
# $$
# R_{\mathrm{macro}} = \frac{1}{C} \sum_{c=1}^{C} \frac{\mathrm{TP}_c}{n_c}, \qquad R_{\mathrm{micro}} = \frac{\sum_c \mathrm{TP}_c}{\sum_c n_c}
# $$
#
# Here the macro recall is $(1 + 1/4 + 1/2) / 3 \approx 0.583$, and the micro recall is $16/20 = 0.8$. In code, `[0] * 14` is a list of 14 zeros, `np.diag` takes the diagonal, and `axis=1` sums each row.

# %% [markdown] lang="ja"
# ## ラベルを評価する: マイクロ平均とマクロ平均
#
# 近傍がわかれば、ラベル、確率、順位付きのリスト、画像の中での位置という 4 種類の答えを返せます。答えの種類ごとに、ふさわしい**評価指標**（evaluation metric）があります。まずは、ラベルから始めましょう。
#
# 適合率と再現率は、2 クラスの場合に定義したものでした。クラスが $C$ 個あるときは、各クラスを順に陽性とみなします。動物 20 匹を分類した**混同行列**（confusion matrix）で考えます。
#
# | | 予測: ネコ | 予測: イヌ | 予測: キツネ | 適合率 | 再現率 | F1 |
# |---|---|---|---|---|---|---|
# | 正解: ネコ | 14 | 0 | 0 | 14/18 | 14/14 | 28/32 |
# | 正解: イヌ | 3 | 1 | 0 | 1/1 | 1/4 | 2/5 |
# | 正解: キツネ | 1 | 0 | 1 | 1/1 | 1/2 | 2/3 |
#
# クラス $c$ の真陽性の数 $\mathrm{TP}_c$ は、対角線上にあります。これを列の和で割ると**適合率**（precision）、行の和 $n_c$ で割ると**再現率**（recall）です。F 値（以下、F1）は $2 \mathrm{TP} / (2 \mathrm{TP} + \mathrm{FP} + \mathrm{FN})$ でした。行の和は TP + FN、列の和は TP + FP なので、対角成分の 2 倍を「行の和 + 列の和」で割れば求まります。
#
# クラスごとの値を 1 つにまとめる方法は、2 通りあります。**マクロ平均**（macro average）は、クラスごとに割り算をしてから平均します。どのクラスも対等に扱う方法です。**マイクロ平均**（micro average）は、全クラスの件数を合計してから割ります。データの 1 件 1 件を対等に扱う方法です。再現率 $R$ なら、次のようになります。
#
# $$
# R_{\mathrm{macro}} = \frac{1}{C} \sum_{c=1}^{C} \frac{\mathrm{TP}_c}{n_c}, \qquad R_{\mathrm{micro}} = \frac{\sum_c \mathrm{TP}_c}{\sum_c n_c}
# $$
#
# この例では、再現率のマクロ平均は $(1 + 1/4 + 1/2) / 3 \approx 0.583$、マイクロ平均は $16/20 = 0.8$ です。コードの `[0] * 14` は、0 を 14 個並べたリストです。`np.diag` で対角成分を取り出し、`axis=1` で行ごとに合計します。

# %%
y_small = [0] * 14 + [1, 1, 1, 1, 2, 2]  # 0: cat, 1: dog, 2: fox
y_said = [0] * 14 + [0, 0, 0, 1, 0, 2]
M = metrics.confusion_matrix(y_small, y_said)
tp, n_c = np.diag(M), M.sum(axis=1)
#: 0: cat, 1: dog, 2: fox => 0: ネコ、1: イヌ、2: キツネ

# %%
macro, micro = np.mean(tp / n_c), tp.sum() / n_c.sum()
assert_allclose(macro, metrics.recall_score(y_small, y_said, average="macro"))
assert_allclose(micro, metrics.recall_score(y_small, y_said, average="micro"))

# %% [markdown] lang="en"
# scikit-learn agrees. Notice that the row sums add up to 20, and so do the column sums. So when each example has one label, micro precision, recall and F1 all divide the same diagonal by the same total: they are the **accuracy** (正解率). They differ from it only when an example can have several labels, or some classes are left out.
#
# The choice matters when some classes are rare. We keep only about one in six of the digits 7, 8 and 9, and let 10 neighbors vote. Compare the short bars with the two lines.

# %% [markdown] lang="ja"
# scikit-learn の計算と一致しました。ところで、行の和をすべて足しても、列の和をすべて足しても、全件数の 20 になります。そのため、1 件にラベルが 1 つずつ付く問題では、適合率、再現率、F1 のマイクロ平均は、どれも「対角成分の和 ÷ 全件数」、つまり**正解率**（accuracy）に一致します。正解率と食い違うのは、1 件に複数のラベルが付く場合や、一部のクラスを除いて平均する場合だけです。
#
# どちらの平均を使うかが問題になるのは、まれなクラスがあるときです。数字の 7、8、9 を約 6 分の 1 に間引いて、10 個の近傍で多数決をとってみましょう。短い棒と、2 本の線を見比べてください。

# %% tags=["fold"] alt_en="Recall for each digit. The rare digits 8 and 9 have a recall near one half, which pulls the macro average well below the micro average." alt_ja="数字ごとの再現率。件数の少ない 8 と 9 は再現率が半分程度で、マクロ平均はマイクロ平均を大きく下回る。"
# Figure: the recall of each digit, when three are rare
assert_array_equal(M, [[14, 0, 0], [3, 1, 0], [1, 0, 1]])
kept = (y_stored < 7) | (np.arange(1000) % 6 == 0)
asked = (y_valid < 7) | (np.arange(400) % 6 == 0)
y_rare = y_valid[asked]
voters = y_stored[kept][rank(X_valid[asked], X_stored[kept])[:, :10]]
votes = np.array([np.bincount(row, minlength=10) for row in voters])
recalls = metrics.recall_score(y_rare, votes.argmax(axis=1), average=None)
by_rows, by_classes = np.mean(y_rare == votes.argmax(axis=1)), recalls.mean()
assert_allclose([by_rows, by_classes], [0.96, 0.89], atol=0.005)
assert recalls[8] < 0.5

title = "The micro average hides the rare digits"
ax = helpers.figure(title, "digit (number of queries)", "recall")
names = [f"{d} ({n})" for d, n in enumerate(np.bincount(y_rare))]
ax.bar(names, recalls, color="silver")
ax.set_xticks(range(10))
ax.axhline(by_rows, color=helpers.BLUE, label="micro average")
ax.axhline(by_classes, color=helpers.ORANGE, ls="--", label="macro average")
helpers.show()
#: Figure: the recall of each digit, when three are rare => 図: 3 種類の数字がまれなときの、数字ごとの再現率
#: The micro average hides the rare digits => マイクロ平均では、まれな数字の失敗が見えない
#: digit (number of queries) => 数字（括弧内はクエリの件数）
#: recall => 再現率
#: micro average => マイクロ平均
#: macro average => マクロ平均

# %% [markdown] lang="en"
# The micro average is a comfortable 0.96, although more than half of the 8s are missed. The macro average drops to 0.89. Report it when every class matters, as with rare diseases, but remember that a rare class's score rests on a handful of examples.

# %% [markdown] lang="ja"
# マイクロ平均は 0.96 と高い値ですが、実は 8 の半分以上を見逃しています。マクロ平均は 0.89 まで下がります。まれな病気の診断のように、どのクラスも大事なときは、マクロ平均を報告しましょう。ただし、まれなクラスの値はわずかなデータで決まるので、ばらつきやすい点には注意が必要です。

# %% [markdown] lang="en" section="perplexity"
# ## Judging probabilities: perplexity
#
# A **language model** (言語モデル) is a classifier that gives a probability to each possible next word. Suppose that it gives the three words of a real sentence $1/2$, $1/4$ and $1/8$. A probability of $1/8$ is like guessing among 8 words, so it was torn between 2, 4 and 8. Probabilities multiply, so we average these by multiplying too: $(2 \times 4 \times 8)^{1/3} = 4$, the geometric mean. This is the **perplexity** (パープレキシティ). With $p_i$ the probability given to the true answer of example $i$, and $\prod$ for a [product](A3_derivatives.ipynb#sums),
#
# $$
# \mathrm{PPL} = \left( \prod_{i=1}^{n} p_i \right)^{-1/n} = \exp \left( -\frac{1}{n} \sum_{i=1}^{n} \log p_i \right)
# $$
#
# The second form takes the [logarithm](A3_derivatives.ipynb#exp-log), which turns the product into a sum, and undoes it with $\exp$. The minus sign takes the reciprocal. Code uses this form, because a long product rounds to zero. Its bracket is the **cross-entropy** (交差エントロピー), the [loss of chapter 3](03_logistic_regression.ipynb#likelihood).

# %% [markdown] lang="ja"
# ## 確率を評価する: パープレキシティ
#
# **言語モデル**（language model）は、次に来る単語の候補それぞれに確率を付ける分類器です。実際の文の 3 つの単語に、$1/2$、$1/4$、$1/8$ の確率を付けたとしましょう。確率 $1/8$ は 8 択の当て推量と同じなので、モデルは 2 択、4 択、8 択で迷ったことになります。確率は掛け合わせるものなので、平均も掛け算でとります。3 つを掛けて 3 乗根をとると、$(2 \times 4 \times 8)^{1/3} = 4$ です（幾何平均）。これが**パープレキシティ**（perplexity）です。$i$ 番目のデータで、モデルが正解に付けた確率を $p_i$ とすると、次のように書けます。$\prod$ は、[すべて掛け合わせる](A3_derivatives.ipynb#sums)という記号です。
#
# $$
# \mathrm{PPL} = \left( \prod_{i=1}^{n} p_i \right)^{-1/n} = \exp \left( -\frac{1}{n} \sum_{i=1}^{n} \log p_i \right)
# $$
#
# 右辺は、[対数](A3_derivatives.ipynb#exp-log)をとって積を和に直し、指数関数 $\exp$ で元に戻した形です。マイナスは、逆数をとることにあたります。多数の確率の積は 0 に丸められてしまうので、コードではこちらを使います。括弧の中は、[第 3 章の損失](03_logistic_regression.ipynb#likelihood)と同じ**交差エントロピー**（cross-entropy）です。


# %% tags=["definition"]
def perplexity(p_true: Array) -> float:
    return np.exp(-np.mean(np.log(p_true)))


# %%
print(f"{perplexity(np.array([1 / 2, 1 / 4, 1 / 8])):.1f}")

# %% [markdown] lang="en"
# On average the model is torn between 4 words. Lower is better: 1 is perfect, and guessing evenly among $C$ classes scores $C$. You will also see $2^H$, where $H$ is the cross-entropy with $\log_2$; here $H = (1 + 2 + 3) / 3 = 2$, which gives 4 again. Compare perplexities only on the same data and the same classes: for language models, the same way of cutting text into words or tokens.

# %% [markdown] lang="ja"
# このモデルは、平均すると 4 択で迷っていることになります。値は小さいほどよく、完璧なら 1、$C$ 個のクラスからの当て推量なら $C$ です。交差エントロピーを $\log_2$ で計算した値を $H$ として、$2^H$ と書くこともあります。この例では $H = (1 + 2 + 3) / 3 = 2$ なので、やはり 4 です。なお、パープレキシティを比べてよいのは、データとクラスの集合が同じ場合だけです。言語モデルなら、文を単語（トークン）に区切る方法もそろえる必要があります。

# %% [markdown] lang="en" tags=["deeper"]
# ### Smoothing a vote
#
# A vote of 10 to 0 and a vote of 6 to 4 give the same label, but they say different things. So let us report the shares of the vote as probabilities. `votes` holds the last section's counts, with a row for each query and a column for each digit, and `y_rare` holds the true digits.
#
# A single $p_i = 0$ makes the perplexity infinite, and that happens whenever no neighbor shows the right digit. The usual cure is **smoothing** (スムージング): give every class $\alpha$ extra votes, so that a class with $v$ of the $k$ votes gets the probability $(v + \alpha) / (k + C \alpha)$.

# %% [markdown] lang="ja"
# ### 多数決のスムージング
#
# 10 対 0 の多数決も 6 対 4 の多数決も、ラベルとしては同じですが、意味するところは違います。そこで、得票率を確率として返すことにしましょう。`votes` は前節の多数決の票数で、行がクエリ、列が数字です。正しい数字は `y_rare` に入っています。
#
# $p_i = 0$ が 1 件でもあると、パープレキシティは無限大になります。近傍の中に正しい数字が 1 つもなければ、実際にそうなってしまいます。そこでよく使われるのが**スムージング**（smoothing）です。どのクラスにも $\alpha$ 票ずつ上乗せして、$k$ 票のうち $v$ 票を得たクラスの確率を $(v + \alpha) / (k + C \alpha)$ とします。

# %%
P_smooth = (votes + 0.1) / (10 + 10 * 0.1)
p_true = P_smooth[np.arange(len(y_rare)), y_rare]  # the true digit of each row
assert_allclose(perplexity(p_true), np.exp(metrics.log_loss(y_rare, P_smooth)))
#: the true digit of each row => 各行から、正しい数字の列を取り出す

# %% [markdown] lang="en"
# That was $\alpha = 0.1$, checked against scikit-learn's cross-entropy. The winner of a vote is the same for every $\alpha$, so accuracy cannot choose one. Can perplexity?

# %% [markdown] lang="ja"
# $\alpha = 0.1$ として計算し、scikit-learn の交差エントロピーと照合しました。$\alpha$ を変えても最多得票のクラスは変わらないので、正解率では $\alpha$ を選べません。パープレキシティならどうでしょうか。

# %% tags=["fold"] alt_en="Perplexity against the smoothing, in full and in close-up. It falls gently to a minimum and then climbs toward 10." alt_ja="スムージングの強さに対するパープレキシティの全体図と拡大図。ゆるやかに下がって最小になり、その後 10 に向かって上がる。"
# Figure: perplexity against the smoothing
true_votes = votes[np.arange(len(y_rare)), y_rare]
alphas = np.logspace(-10, 2, 25)
curve = np.array([perplexity((true_votes + a) / (10 + 10 * a)) for a in alphas])
lowest = curve.argmin()
assert curve[lowest] < curve[0] < curve[-1] < 10 and sum(true_votes == 0) == 1

title = "The same labels can have very different perplexities"
both = helpers.panels(title, ["whole range", "close-up"], "α", "perplexity")
for ax, part in zip(both, [alphas > 0, alphas < 0.2]):
    smoothed = {"smoothed vote": curve[part]}
    helpers.plot_curves(alphas[part], smoothed, log_x=True, ax=ax)
    ax.plot(alphas[lowest], curve[lowest], "*", color=helpers.ORANGE, ms=14)
    ax.set_xticks(alphas[part][::6])
both[0].axhline(10, color=helpers.GRAY, ls=":", label="guessing")
helpers.show()
#: Figure: perplexity against the smoothing => 図: スムージングの強さとパープレキシティ
#: The same labels can have very different perplexities => ラベルが同じでも、パープレキシティは大きく変わる
#: whole range => 全体
#: close-up => 拡大
#: perplexity => パープレキシティ
#: smoothed vote => スムージングした得票率
#: guessing => 当て推量

# %% [markdown] lang="en"
# It can, and the star marks its choice. With a large $\alpha$, the extra votes drown the real ones, and the perplexity approaches the 10 of pure guessing. With a tiny one it rises again, as the close-up shows, slowly but without limit, because the model calls something almost impossible that then happens. One query, which got no vote for its true digit, causes all of that rise. Perplexity rewards being as confident as the evidence allows, and no more.

# %% [markdown] lang="ja"
# パープレキシティなら選べます。星印が最小の点です。$\alpha$ が大きいと、上乗せした票に本物の票が埋もれて、当て推量の値である 10 に近づきます。逆に小さすぎても、拡大図のとおり、ゆっくりとですが際限なく増えていきます。モデルが「まずありえない」と予測したことが、実際に起きてしまうからです。この増加は、正しい数字に 1 票も入らなかった、たった 1 件のクエリによるものです。つまりパープレキシティは、自信がありすぎてもなさすぎても悪くなり、根拠に見合った確率を答えたときによい値になります。

# %% [markdown] lang="en" section="average-precision"
# ## Judging a ranked list: AP and mAP
#
# A good list has the relevant items at the top. Suppose that $N = 3$ items are relevant, and come at ranks 1, 4 and 5. Write $h_k = 1$ for such a hit at rank $k$, and 0 for a miss. A reader who stops at rank $k$ has the precision $P_k$, the hits so far divided by $k$, and the recall $R_k$, the hits so far divided by $N$:
#
# | rank $k$ | 1 | 2 | 3 | 4 | 5 | 6 |
# |---|---|---|---|---|---|---|
# | hit $h_k$ | 1 | 0 | 0 | 1 | 1 | 0 |
# | $P_k$ | 1 | 1/2 | 1/3 | 2/4 | 3/5 | 3/6 |
# | $R_k$ | 1/3 | 1/3 | 1/3 | 2/3 | 1 | 1 |
#
# We do not know where the reader will stop, so we average the precision at each hit: $(1 + 2/4 + 3/5) / 3 = 0.7$. This is the **average precision** (平均適合率, AP):
#
# $$
# \mathrm{AP} = \frac{1}{N} \sum_{k} h_k P_k
# $$
#
# A relevant item that never appears adds nothing to the sum, and still counts in $N$. In code, `np.cumsum` keeps a running total.

# %% [markdown] lang="ja"
# ## 順位を評価する: AP と mAP
#
# この節では、探しているものに当てはまるデータを正解と呼びます。よい検索結果とは、正解が上位に並んでいるリストです。正解が全部で $N = 3$ 件あり、1 位、4 位、5 位に現れたとしましょう。$k$ 位が正解なら $h_k = 1$、そうでなければ 0 と書きます。$k$ 位まで読んだ時点の適合率 $P_k$ は、そこまでの正解数を $k$ で割った値です。再現率 $R_k$ は、同じ正解数を $N$ で割った値です。
#
# | 順位 $k$ | 1 | 2 | 3 | 4 | 5 | 6 |
# |---|---|---|---|---|---|---|
# | 正解か $h_k$ | 1 | 0 | 0 | 1 | 1 | 0 |
# | $P_k$ | 1 | 1/2 | 1/3 | 2/4 | 3/5 | 3/6 |
# | $R_k$ | 1/3 | 1/3 | 1/3 | 2/3 | 1 | 1 |
#
# 利用者が何位まで読むかはわかりません。そこで、正解が現れた順位での適合率を平均します。この例では $(1 + 2/4 + 3/5) / 3 = 0.7$ です。これを**平均適合率**（average precision, AP）といいます。
#
# $$
# \mathrm{AP} = \frac{1}{N} \sum_{k} h_k P_k
# $$
#
# リストに現れなかった正解は、和には何も加えませんが、$N$ には数えます。コードの `np.cumsum` は、先頭からの合計（累積和）を求める関数です。


# %% tags=["definition"]
def precision_at_ranks(hits: Array) -> Array:
    hits_so_far = np.cumsum(hits)
    return hits_so_far / np.arange(1, len(hits) + 1)


def average_precision(hits: Array, N: int) -> float:
    return np.sum(hits * precision_at_ranks(hits)) / N


# %%
hits = np.array([1, 0, 0, 1, 1, 0])
theirs = metrics.average_precision_score(hits, [6, 5, 4, 3, 2, 1])
assert_allclose(average_precision(hits, N=3), theirs)

# %% [markdown] lang="en"
# scikit-learn agrees; it wants scores that fall with the rank. Each hit raises the recall by $1/N$, so each term is a strip under the [precision-recall curve](03_logistic_regression.ipynb#roc), and AP is their area. Look for the dip in the curve.

# %% [markdown] lang="ja"
# scikit-learn の計算と一致しました。この関数には、順位の代わりに、下位ほど小さくなるスコアを渡します。正解が 1 件現れるたびに、再現率は $1/N$ 増えます。つまり和の各項は、幅 $1/N$、高さ $P_k$ の長方形で、AP は [PR 曲線](03_logistic_regression.ipynb#roc)の下の面積にあたります。図では、曲線のくぼみに注目してください。

# %% tags=["fold"] alt_en="A sawtooth precision-recall curve over three shaded strips, whose area is the AP. A dashed line for the interpolated precision lies above the middle strip." alt_ja="のこぎり状の PR 曲線と、面積が AP になる 3 つの長方形。補間適合率の破線は、中央の長方形より上を通る。"
# Figure: AP as an area
edges, heights = np.arange(4) / 3, precision_at_ranks(hits)
lifted = [heights[k:].max() for k in np.flatnonzero(hits)]
assert_allclose([theirs, np.mean(lifted)], [0.7, 0.733], atol=5e-4)
title = "AP is the area of one strip for each hit"
ax = helpers.figure(title, "recall", "precision", height=3.6)
ax.stairs(heights[hits == 1], edges, fill=True, alpha=0.2, label="AP")
dashed: Any = {"color": helpers.ORANGE, "ls": "--", "lw": 2, "baseline": None}
ax.stairs(lifted, edges, label="interpolated", **dashed)
ax.plot(
    np.cumsum(hits) / 3, heights, ":o", color=helpers.BLUE, label="ranks 1 to 6"
)
helpers.show()
#: Figure: AP as an area => 図: 面積としての AP
#: AP is the area of one strip for each hit => AP は、正解 1 件につき 1 つの長方形の面積の和
#: recall => 再現率
#: precision => 適合率
#: interpolated => 補間適合率
#: ranks 1 to 6 => 1 位から 6 位

# %% [markdown] lang="en"
# The dotted line follows the reader: down at a miss, and to the right at a hit. A reader at rank 4 would gain precision by reading on. So object detection, the next section's subject, replaces each $P_k$ by the highest precision from that rank on, the **interpolated precision** (補間適合率). That lifts $2/4$ to $3/5$, and the AP to $(1 + 3/5 + 3/5) / 3 \approx 0.733$.
#
# The mean over many lists is the **mean average precision** (平均適合率の平均, mAP). In search there is a list for each query, and an image is relevant if it shows the query's digit. `y_stored[ranking]` turns row numbers into digits. [`zip`](A1_numpy_and_pandas.ipynb#python) pairs each of its rows with that query's digit, and true and false count as 1 and 0.

# %% [markdown] lang="ja"
# 点線は、リストを上から読んだときの動きです。不正解では下がり、正解では右に進みます。4 位で止めるより、もう 1 件読んだほうが適合率は上がります。そこで、次の節で扱う物体検出では、各 $P_k$ を、その順位以降での最大値に置き換えて、くぼみを埋めます。これを**補間適合率**（interpolated precision）といいます。この例では $2/4$ が $3/5$ に上がり、AP は $(1 + 3/5 + 3/5) / 3 \approx 0.733$ になります。
#
# 複数のリストの AP を平均したものが、**平均適合率の平均**（mean average precision, mAP）です。検索では、クエリごとに 1 つのリストがあります。クエリと同じ数字の画像を正解として、計算してみましょう。`y_stored[ranking]` は、行番号の表を、その画像の数字の表に置き換えたものです。[`zip`](A1_numpy_and_pandas.ipynb#python) で、その各行とクエリの数字を組にして取り出します。True と False は、1 と 0 として計算されます。


# %% tags=["definition"]
def query_aps(ranked_labels: Array, y: Array) -> Array:
    aps = []
    for found, wanted in zip(ranked_labels, y):
        hits = found == wanted
        aps.append(average_precision(hits, hits.sum()))
    return np.array(aps)


# %%
print(f"mAP: {query_aps(y_stored[ranking], y_valid).mean():.2f}")

# %% [markdown] lang="en"
# The first result is right 99% of the time, yet the mAP is only 0.66. Finding one image of the same digit is easy, but AP asks for all of them, in every handwriting.

# %% [markdown] lang="ja"
# 1 位の結果は 99% 正しいのに、mAP は 0.66 しかありません。同じ数字の画像を 1 枚見つけるだけなら簡単です。しかし AP を高くするには、筆跡の違うものまで、すべて上位に並べなければなりません。

# %% [markdown] lang="en" section="iou"
# ## Judging a place: IoU and object detection
#
# In **object detection** (物体検出), a model returns a class, a score and a **bounding box** (バウンディングボックス) for each thing that it finds. When is a box right? The overlap with the true box will not do, since a box around the whole page overlaps everything. So we divide it by the area that the two cover together. This is the **intersection over union** (IoU), or **Jaccard index** (Jaccard 係数):
#
# $$
# \mathrm{IoU} = \frac{\lvert A \cap B \rvert}{\lvert A \cup B \rvert} = \frac{\lvert A \cap B \rvert}{\lvert A \rvert + \lvert B \rvert - \lvert A \cap B \rvert}
# $$
#
# $\lvert A \rvert$ is the area of $A$, and $A \cap B$ is the overlap. Adding two areas counts the overlap twice, so we take it off once.
#
# Write a box as (left, top, right, bottom), measured from the image's top left corner. The overlap runs from the larger left to the smaller right, and likewise downward; a negative side means no overlap. For $(0, 0, 8, 8)$ and $(2, 2, 10, 10)$ it is $6 \times 6 = 36$, so the IoU is $36 / (64 + 64 - 36) \approx 0.39$.

# %% [markdown] lang="ja"
# ## 位置を評価する: IoU と物体検出
#
# **物体検出**（object detection）では、見つけた物体ごとに、クラスと、自信の強さを表すスコアと、位置を返します。位置は、物体を囲む矩形（くけい、長方形のこと）で表し、これを**バウンディングボックス**（bounding box）といいます。どんな矩形なら、当たりとしてよいでしょうか。正解の矩形と重なる面積だけでは決められません。画像全体を囲めば、どの物体とも重なってしまうからです。そこで、重なりの面積を、2 つの矩形を合わせた領域の面積で割ります。これが **IoU**（intersection over union）で、**Jaccard 係数**（Jaccard index）とも呼ばれます。
#
# $$
# \mathrm{IoU} = \frac{\lvert A \cap B \rvert}{\lvert A \cup B \rvert} = \frac{\lvert A \cap B \rvert}{\lvert A \rvert + \lvert B \rvert - \lvert A \cap B \rvert}
# $$
#
# $\lvert A \rvert$ は矩形 $A$ の面積、$A \cap B$ は重なり、$A \cup B$ は合わせた領域です。2 つの面積を足すと重なりを二重に数えるので、1 回分を引いています。
#
# 矩形は、画像の左上の角から測った座標で（左, 上, 右, 下）と表します。重なりの横の範囲は、2 つの左端のうち大きいほうから、右端のうち小さいほうまでです。縦も同様で、幅か高さが負なら、重なりはありません。$(0, 0, 8, 8)$ と $(2, 2, 10, 10)$ なら、重なりは $6 \times 6 = 36$ で、IoU は $36 / (64 + 64 - 36) \approx 0.39$ です。


# %%
def iou(a: Array, b: Array) -> float:
    width = min(a[2], b[2]) - max(a[0], b[0])
    height = min(a[3], b[3]) - max(a[1], b[1])
    overlap = max(width, 0) * max(height, 0)
    area_a = (a[2] - a[0]) * (a[3] - a[1])
    area_b = (b[2] - b[0]) * (b[3] - b[1])
    return overlap / (area_a + area_b - overlap)


# %% [markdown] lang="en"
# A box usually needs an IoU of 0.5 to count as a hit. How far can you shift this one before it fails?

# %% [markdown] lang="ja"
# 当たりとみなす基準、つまり閾値（しきいち）には、IoU 0.5 がよく使われます。次の図の矩形は、どこまでずらすと基準を下回るでしょうか。

# %% tags=["fold"] alt_en="Two squares of the same size, shifted by two pixels each way, with their overlap shaded." alt_ja="縦横に 2 画素ずつずれた同じ大きさの 2 つの正方形。重なりの部分に色が付いている。"
# Figure: two boxes, and a check by counting pixels with scikit-learn
square = np.array([0, 0, 8, 8])
for box in np.array([[2, 2, 10, 10], [1, 2, 5, 6], [15, 15, 20, 20]]):
    painted = np.zeros((2, 20, 20), dtype=bool)
    for canvas, (x1, y1, x2, y2) in zip(painted, [square, box]):
        canvas[y1:y2, x1:x2] = True
    by_pixels = metrics.jaccard_score(painted[0].ravel(), painted[1].ravel())
    assert_allclose(iou(square, box), by_pixels)
assert iou(square, square + 1) > 0.5 > iou(square, square + 2)


def outline(box: Array) -> tuple[Array, Array]:
    return box[[0, 2, 2, 0, 0]], box[[1, 1, 3, 3, 1]]


def draw_overlap(across: int = 2, down: int = 2) -> None:
    box = square + np.array([across, down, across, down])
    title = f"The IoU of these boxes is {iou(square, box):.2f}"
    ax = helpers.figure(title, "x (pixels)", "y (pixels)")
    ax.plot(*outline(square), color=helpers.BLUE, label="true box")
    ax.plot(*outline(box), "--", color=helpers.ORANGE, label="predicted box")
    shared = np.array([across, down, 8, 8])
    ax.fill(*outline(shared), color="silver", label="overlap")
    ax.set(xlim=(-1, 17), ylim=(17, -1), aspect="equal")
    ax.set(xticks=range(0, 17, 2), yticks=range(0, 17, 2))
    helpers.show()


helpers.sliders(
    draw_overlap,
    {"across": "shift right", "down": "shift down"},
    across=range(9),
    down=range(9),
)
#: Figure: two boxes, and a check by counting pixels with scikit-learn => 図: 2 つの矩形（scikit-learn で画素を数える検算も含む）
#: The IoU of these boxes is {iou(square, box):.2f} => この 2 つの矩形の IoU は {iou(square, box):.2f}
#: x (pixels) => x（画素）
#: y (pixels) => y（画素）
#: true box => 正解の矩形
#: predicted box => 予測した矩形
#: overlap => 重なり
#: shift right => 右へのずれ
#: shift down => 下へのずれ

# %% [markdown] lang="en"
# Two pixels each way is already too far.
#
# ### From boxes to mAP
#
# To get an AP, mark one class's boxes from the highest score down. Each true box can be claimed only once. Say that there is one dog, and two boxes have the scores 0.9 and 0.7 and the IoUs 0.6 and 0.8. The first is a hit, and the second a false positive, although it fits better.
#
# So detectors remove such duplicates by **non-maximum suppression** (非最大値抑制, NMS): keep the best-scored box, drop those with too high an IoU with it, and repeat. In code, the boxes come best first, and each is kept unless it overlaps one that is already kept. A [comprehension](A1_numpy_and_pandas.ipynb#python) lists its IoUs with those.

# %% [markdown] lang="ja"
# 縦横に 2 画素ずつずれただけで、もう基準を下回ります。
#
# ### 矩形を採点して mAP を求める
#
# AP を求めるには、1 つのクラスの矩形を、スコアの高い順に採点します。正解の矩形 1 つに対して、当たりにできる矩形は 1 つだけです。イヌが 1 匹いて、2 つの矩形のスコアが 0.9 と 0.7、IoU が 0.6 と 0.8 だとしましょう。1 つ目は真陽性ですが、2 つ目は、よりよく重なっていても偽陽性になります。
#
# そこで検出器は、あらかじめ**非最大値抑制**（non-maximum suppression, NMS）で重複を除きます。スコアが最も高い矩形を残し、それとの IoU が大きすぎる矩形を捨てる、という操作を繰り返すのです。次のコードは、矩形をスコアの高い順に受け取り、すでに残した矩形のどれとも大きく重ならないものだけを残します。`overlaps` は、それらとの IoU を[内包表記](A1_numpy_and_pandas.ipynb#python)で並べたリストです。


# %%
def suppress(boxes: Array, limit: float = 0.3) -> Array:
    kept = [boxes[0]]
    for box in boxes[1:]:
        overlaps = [iou(box, better) for better in kept]
        if max(overlaps) <= limit:
            kept.append(box)
    return np.array(kept)


# %% [markdown] lang="en"
# To mark a box, find the true box that it overlaps best. It is a hit if their IoU reaches the threshold, and no earlier box has claimed that true box. [`enumerate`](A1_numpy_and_pandas.ipynb#python) numbers the boxes, and `claimed` lists the true boxes that are taken. We try three boxes against one true box, $(0, 0, 8, 8)$.

# %% [markdown] lang="ja"
# 採点では、矩形ごとに、IoU が最大になる正解の矩形を探します。その IoU が閾値以上で、しかもその正解の矩形がまだ上位の矩形に割り当てられていなければ、真陽性です。[`enumerate`](A1_numpy_and_pandas.ipynb#python) で矩形に番号を付け、割り当て済みの正解は `claimed` に記録します。正解の矩形を $(0, 0, 8, 8)$ の 1 つとして、3 つの矩形で試しましょう。


# %%
def mark_hits(boxes: Array, true_boxes: Array, threshold: float) -> Array:
    hits = np.zeros(len(boxes), dtype=int)
    claimed = []
    for k, box in enumerate(boxes):
        overlaps = [iou(box, true_box) for true_box in true_boxes]
        best = np.argmax(overlaps)
        if overlaps[best] >= threshold and best not in claimed:
            hits[k] = 1
            claimed.append(best)
    return hits


# %%
three_boxes = np.array([[0, 0, 8, 8], [1, 1, 9, 9], [12, 12, 20, 20]])
print(mark_hits(three_boxes, np.array([[0, 0, 8, 8]]), 0.5))
print(suppress(three_boxes))

# %% [markdown] lang="en"
# The second box is a duplicate and the third a stray, so only the first is a hit. NMS removes the duplicate, and cannot know about the stray.
#
# Each class gets one list, pooled over all pictures, and the mAP is the mean over the classes. Quote its threshold: the PASCAL VOC benchmark uses 0.5, and COCO averages over ten from 0.5 to 0.95.

# %% [markdown] lang="ja"
# 2 つ目の矩形は重複、3 つ目は見当違いなので、真陽性は 1 つ目だけです。NMS は重複を除きますが、見当違いの矩形は除けません。
#
# 物体検出の mAP は、すべての画像の結果をクラスごとに 1 つのリストにまとめ、その AP をクラスについて平均したものです。必ず、IoU の閾値とあわせて示しましょう。性能の比較によく使われるデータセットのうち、PASCAL VOC では 0.5 を使い、COCO では 0.5 から 0.95 までの 10 通りについて平均します。

# %% [markdown] lang="en" tags=["deeper"]
# ### A detector for digits
#
# Let us score a real detector. One piece is missing, the interpolated AP, which takes the highest precision from each hit on.

# %% [markdown] lang="ja"
# ### 数字の検出器を作る
#
# 実際の検出器を作って、採点してみましょう。まず、補間ありの AP を関数にします。真陽性の順位ごとに、そこから先の適合率の最大値をとって足します。


# %%
def interpolated_ap(hits: Array, N: int) -> float:
    P = precision_at_ranks(hits)
    heights = [P[k:].max() for k in np.flatnonzero(hits)]
    return sum(heights) / N


# %% [markdown] lang="en"
# Now for the detector. The folded cell scatters 40 digits over a page, four of each, and notes them in `page_labels` and `page_boxes`. It then cuts out every 8 × 8 window of the page, as `windows` and `window_boxes`. We search those windows with each digit's mean image as the query. Windows one pixel apart look alike, so we pass the best 40 through NMS, and keep at most 8.

# %% [markdown] lang="ja"
# では、検出器を作ります。次の折りたたんだセルは、10 種類の数字を 4 個ずつ紙面に並べ、その数字と位置を `page_labels` と `page_boxes` に記録します。さらに、紙面から 8 × 8 の窓をすべて切り出して、中身を `windows`、位置を `window_boxes` に入れます。この窓を登録データ、数字ごとの平均画像をクエリとして検索すれば、検出器になります。1 画素ずれただけの窓はよく似ているので、上位 40 個を NMS にかけ、最大 8 個を残します。

# %% tags=["fold"]
# Make the page, and cut it into windows
rng = np.random.default_rng(6)
four_each = [np.flatnonzero(y_valid == d)[:4] for d in range(10)]
on_page = rng.permutation(np.concatenate(four_each))
page_labels = y_valid[on_page]
corners = 12 * np.argwhere(np.ones((10, 4))) + rng.integers(5, size=(40, 2))
page_boxes, page = np.column_stack([corners, corners + 8]), np.zeros((48, 120))
for (x1, y1, x2, y2), image in zip(page_boxes, X_valid[on_page]):
    page[y1:y2, x1:x2] = image.reshape(8, 8)

views = np.lib.stride_tricks.sliding_window_view(page, (8, 8))
tops, lefts = np.indices(views.shape[:2]).reshape(2, -1)
windows = views.reshape(-1, 64)
window_boxes = np.column_stack([lefts, tops, lefts + 8, tops + 8])
#: Make the page, and cut it into windows => 紙面を作り、窓を切り出す

# %%
detections = []
for digit in range(10):
    mean_image = X_stored[y_stored == digit].mean(axis=0)
    best_rows = rank(np.array([mean_image]), windows)[0, :40]
    detections.append(suppress(window_boxes[best_rows])[:8])

# %% [markdown] lang="en"
# The figure shows the boxes for one digit, numbered by rank. Each digit is on the page four times, so $N = 4$. Work out the interpolated AP from the numbers of the hits, and compare it with the title. Then try other digits, and find one that loses hits under a stricter threshold.

# %% [markdown] lang="ja"
# 次の図は、1 つの数字について検出された矩形を、順位とともに示しています。どの数字も紙面に 4 個ずつあるので、$N = 4$ です。真陽性の順位をもとに補間ありの AP を自分で計算し、タイトルの値と比べてみてください。ほかの数字も試して、閾値を厳しくすると真陽性が減るものを探してみましょう。


# %% tags=["fold"] alt_en="A page of forty handwritten digits, with ranked boxes that are solid where they hit the wanted digit and dashed where they do not." alt_ja="40 個の手書き数字が並ぶ紙面と、順位付きの矩形。目的の数字を捉えた矩形は実線、外れた矩形は破線で示す。"
# Figure: the boxes for one digit
sevens = mark_hits(detections[7], page_boxes[page_labels == 7], 0.5)
assert_array_equal(np.flatnonzero(sevens) + 1, [1, 2, 4, 5])
under_third = np.argmax([iou(detections[7][2], box) for box in page_boxes])
assert page_labels[under_third] == 3


def draw_detections(digit: int = 7, threshold: float = 0.5) -> None:
    true_boxes = page_boxes[page_labels == digit]
    hits = mark_hits(detections[digit], true_boxes, threshold)
    ap = interpolated_ap(hits, 4)
    title = f"Looking for {digit}s: AP = {ap:.2f} at IoU {threshold:.2f}"
    ax = helpers.figure(title, height=3.8)
    ax.imshow(page, cmap="gray_r", extent=(0, 120, 48, 0), vmax=24)
    for k, box in enumerate(detections[digit]):
        color = helpers.BLUE if hits[k] else helpers.ORANGE
        name = "hit" if hits[k] else "false positive"
        ax.plot(*outline(box), ["--", "-"][hits[k]], color=color, label=name)
        ax.text(box[2] + 0.4, box[1], str(k + 1), color=color, va="top")
    ax.set(xlim=(-1, 124), ylim=(49, -1))
    ax.set_axis_off()
    helpers.show()


helpers.sliders(
    draw_detections,
    {"digit": "digit to find", "threshold": "IoU threshold"},
    digit=range(10),
    threshold=[0.5, 0.6, 0.7, 0.8, 0.95],
)
#: Figure: the boxes for one digit => 図: 1 つの数字について検出した矩形
#: Looking for {digit}s: AP = {ap:.2f} at IoU {threshold:.2f} => {digit} を探した結果: IoU の閾値 {threshold:.2f} で AP = {ap:.2f}
#: hit => 真陽性
#: false positive => 偽陽性
#: digit to find => 探す数字
#: IoU threshold => IoU の閾値

# %% [markdown] lang="en"
# For the 7s at the starting threshold, the hits are at ranks 1, 2, 4 and 5. Box 3 may look like a hit, but that digit's label is 3. The precision $3/4$ is lifted to $4/5$, so the AP is $(1 + 1 + 4/5 + 4/5) / 4 = 0.9$. The false positives after the last hit cost nothing.
#
# The mAP is the mean over the ten digits, a macro average. Here it is at each of COCO's thresholds.

# %% [markdown] lang="ja"
# 閾値を初期値のままにして 7 を探した場合、真陽性は 1、2、4、5 位です。3 位の矩形の中の数字も 7 に見えるかもしれませんが、そのラベルは 3 です。4 位での適合率 $3/4$ は補間で $4/5$ になるので、AP は $(1 + 1 + 4/5 + 4/5) / 4 = 0.9$ になります。最後の真陽性より下位の偽陽性は、AP に影響しません。
#
# 10 種類の数字の AP を平均したものが mAP で、マクロ平均の一種です。COCO の 10 通りの閾値で求めてみましょう。

# %%
maps = []
for threshold in np.linspace(0.5, 0.95, 10):
    aps = []
    for digit in range(10):
        true_boxes = page_boxes[page_labels == digit]
        marks = mark_hits(detections[digit], true_boxes, threshold)
        aps.append(interpolated_ap(marks, N=4))
    maps.append(np.mean(aps))

# %%
print(f"0.5: {maps[0]:.2f}  0.95: {maps[-1]:.2f}  COCO: {np.mean(maps):.2f}")

# %% [markdown] lang="en"
# The same boxes earn three different scores. The drop at the strictest threshold comes from boxes that found the right digit and sit slightly off it.

# %% [markdown] lang="ja"
# 同じ検出結果でも、閾値の決め方によって mAP は 3 通りの値になりました。最も厳しい閾値で値が下がるのは、正しい数字を見つけてはいても、位置がわずかにずれた矩形があるからです。

# %% [markdown] lang="en" part="task" section="search"
# ## Worked task: a search engine for digits
#
# This task is not one of the report's. Which distance ranks the digits best? We want a good list, so we compare by mAP.
#
# The Mahalanobis distance needs two decisions. The ordinary variation is that among images of the same digit, so we subtract each digit's mean before taking the covariance; `D.T @ D` sums the products of those deviations for every pair of pixels.
#
# And some pixels are always blank, with a variance of zero that we cannot divide by. So we add a number $\lambda$, the average variance, to the diagonal (`np.eye` is the [identity matrix](A2_linear_algebra.ipynb#inverse)). `a or b` gives `b` when `a` is 0. We keep each distance's ranking in a [dictionary](A1_numpy_and_pandas.ipynb#python).

# %% [markdown] lang="ja"
# ## 総合例題: 数字の検索エンジンを作る
#
# この例題は、レポートの課題ではなく、この章のまとめです。手書き数字を最もうまく並べられるのは、どの距離でしょうか。並び順のよさを知りたいので、mAP で比べます。
#
# マハラノビス距離には、準備が 2 つ必要です。まず、割り引きたいのは同じ数字の中でのばらつきなので、数字ごとの平均画像を引いてから共分散を求めます。`D.T @ D` は、平均からのずれの積を、画素のすべての組について合計する計算です。
#
# 次に、常に白いままの画素は分散が 0 で、割り算ができません。そこで、対角成分に数 $\lambda$（ラムダ、`lam`）を足します。$\lambda$ には、分散の平均を使います。`np.eye` は、対角成分が 1 の[単位行列](A2_linear_algebra.ipynb#inverse)を作る関数です。`a or b` は、`a` が 0 のときに `b` を返します。距離ごとの検索結果は、[辞書](A1_numpy_and_pandas.ipynb#python) `orders` に入れます。


# %% tags=["definition"]
def learn_whitening(X: Array, y: Array) -> Array:
    D = X.astype(float)
    for c in np.unique(y):
        D[y == c] = X[y == c] - X[y == c].mean(axis=0)
    Sigma = D.T @ D / len(X)
    lam = np.diag(Sigma).mean() or 1.0  # 1 if nothing varies at all
    return whitening_matrix(Sigma + lam * np.eye(len(Sigma)))


#: 1 if nothing varies at all => 分散がすべて 0 なら 1 にする

# %%
W = learn_whitening(X_stored, y_stored)
orders = {"mahalanobis": rank(X_valid @ W, X_stored @ W)}
for name in ["cityblock", "euclidean", "chebyshev", "cosine"]:
    orders[name] = rank(X_valid, X_stored, name)

# %%
for name, order in orders.items():
    print(f"{name}: {query_aps(y_stored[order], y_valid).mean():.3f}")

# %% [markdown] lang="en"
# `cityblock` is SciPy's name for Manhattan. Mahalanobis wins, and Chebyshev, which reads only the worst pixel, comes last. The first result alone could not have decided: by that measure the other four are within 4 queries of each other. Having chosen, we score the test queries once, against the Euclidean baseline.

# %% [markdown] lang="ja"
# `cityblock` は、SciPy でのマンハッタン距離の名前です。最もよいのはマハラノビス距離で、最も食い違う 1 画素しか見ないチェビシェフ距離は最下位でした。1 位の結果だけで比べると、チェビシェフ距離以外の 4 つは正解数の差が 4 件以内で、優劣がつきません。距離が決まったので、テストデータで一度だけ評価します。ベースラインはユークリッド距離です。

# %%
new_aps = query_aps(y_stored[rank(X_unseen @ W, X_stored @ W)], y_unseen)
old_aps = query_aps(y_stored[rank(X_unseen, X_stored)], y_unseen)
practice.record(task_map=new_aps.mean(), task_euclidean_map=old_aps.mean())

# %% tags=["fold"]
# Checks of the text
contest = {
    name: query_aps(y_stored[o], y_valid).mean() for name, o in orders.items()
}
by_map = sorted(contest, key=lambda name: contest[name])
firsts = {n: sum(y_stored[o[:, 0]] == y_valid) for n, o in orders.items()}
assert np.ptp([firsts[name] for name in by_map[1:]]) == 4
assert (by_map[0], by_map[-1]) == ("chebyshev", "mahalanobis")
assert_allclose([new_aps.mean(), old_aps.mean()], [0.709, 0.674], atol=5e-4)
gain = new_aps - old_aps
assert gain.mean() > 5 * gain.std() / np.sqrt(len(gain))
#: Checks of the text => 本文の検算

# %% [markdown] lang="en"
# The choice holds up: 0.709 against 0.674. A query's writer may also have digits in the store, though, so expect less for new handwriting.

# %% [markdown] lang="ja"
# ベースラインの 0.674 に対して 0.709 で、テストデータでも上回りました。ただし、クエリと同じ人が書いた数字が、登録データに含まれている可能性があります。初めて見る筆跡では、これより低い値を見込んでおきましょう。

# %% [markdown] lang="en" tags=["deeper"]
# ### A fast mode, and the hard digits
#
# Suppose that we must also return the top 10 quickly, with a recall of at least 95%. We index the whitened images with `find_centers` from the deeper part of {ref:approximate}, take the fewest probes that reach that recall on the validation queries, and only then try the test queries.

# %% [markdown] lang="ja"
# ### 高速モードと、難しい数字
#
# さらに、上位 10 件を再現率 95% 以上ですばやく返したいとします。{ref:approximate} の発展で作った `find_centers` で、白色化した画像のインデックスを作り、検証データでこの再現率に届く最小のプローブ数を選びます。テストデータで試すのは、そのあとです。

# %%
Z_stored = X_stored @ W
Z_centers = find_centers(Z_stored)
enough = 1
while score_index(X_valid @ W, Z_stored, Z_centers, 10, enough)[0] < 0.95:
    enough += 1

# %%
recall, work = score_index(X_unseen @ W, Z_stored, Z_centers, 10, enough)
practice.record(task_probes=enough, task_recall=recall, task_work=work)

# %% [markdown] lang="en"
# The fast mode opens 3 cells, and finds 97% of the true top 10 for 14% of the work.
#
# Was the gain in mAP luck? Taken query by query, it is more than five times its [standard error](A4_probability.ipynb#standard-error), so no. But a mean hides who is being let down. Split the mAP by the digit of the query, and see which digits are hard, and whether the new distance helps them.

# %% [markdown] lang="ja"
# 高速モードは区画を 3 つ開き、全探索の 14% の計算量で、本当の上位 10 件の 97% を見つけます。
#
# ところで、mAP の改善は偶然ではないでしょうか。クエリごとに差をとると、その平均は[標準誤差](A4_probability.ipynb#standard-error)の 5 倍を超えるので、偶然とは考えられません。ただし、平均だけでは、どのクエリで失敗しているのかがわかりません。mAP をクエリの数字ごとに分けてみましょう。どの数字が難しいか、新しい距離がその数字に効いているかに注目してください。

# %% tags=["fold"] alt_en="Mean AP for each digit under the two distances. It is highest for 0 and 6, and much lower for 1, 8 and 9." alt_ja="2 つの距離について、数字ごとの AP の平均を示した図。0 と 6 で最も高く、1、8、9 ではかなり低い。"
# Figure: the mean AP of each digit
assert_allclose([enough, recall, work], [3, 0.971, 0.136], atol=5e-4)
new = pd.Series(new_aps).groupby(y_unseen).mean()
old = pd.Series(old_aps).groupby(y_unseen).mean()
assert set(old.nlargest(2).index) == {0, 6}
assert set(old.nsmallest(3).index) == {1, 8, 9}
assert set((new - old).nlargest(2).index) == {1, 5}
assert abs(new[8] - old[8]) < 0.01

title = "Some digits are much harder to search for than others"
ax = helpers.figure(title, "digit of the query", "mean AP")
ax.bar(np.arange(10) - 0.2, new, 0.4, label="Mahalanobis")
ax.bar(np.arange(10) + 0.2, old, 0.4, hatch="//", label="Euclidean")
ax.set_xticks(range(10))
helpers.show()
#: Figure: the mean AP of each digit => 図: 数字ごとの AP の平均
#: Some digits are much harder to search for than others => 検索の難しさは、数字によって大きく違う
#: digit of the query => クエリの数字
#: mean AP => AP の平均
#: Mahalanobis => マハラノビス距離
#: Euclidean => ユークリッド距離

# %% [markdown] lang="en"
# The digits 0 and 6 are easy, and 1, 8 and 9 are hard. Whitening helps 1 and 5 the most, and does almost nothing for 8. One covariance serves all ten digits here, although each varies in its own way, so a distance for each digit would be a natural next step.

# %% [markdown] lang="ja"
# 0 と 6 は易しく、1、8、9 は難しいことがわかります。白色化が最も効いたのは 1 と 5 で、8 にはほとんど効いていません。ばらつき方は数字ごとに違うのに、ここでは 1 つの分散共分散行列を 10 種類の数字で共有しています。数字ごとに距離を用意するのが、自然な次の一手でしょう。

# %% [markdown] lang="en" part="lesson" section="mistakes"
# ## Common mistakes
#
# ### Sorting a similarity as if it were a distance
#
# A small distance is good, and so is a large similarity. Keep the `argmin`, and you get the least similar image.

# %% [markdown] lang="ja"
# ## よくある間違い
#
# ### 類似度を距離と同じ向きに並べる
#
# 距離は小さいほど、類似度は大きいほど、近いことを表します。距離を類似度に差し替えたのに `argmin` をそのままにすると、最も似ていない画像が返ってきます。正しい数字が返る件数を数えてみましょう。

# %%
print(np.sum(y_stored[similarity.argmin(axis=1)] == y_valid))

# %% [markdown] lang="en"
# That is how many of the 400 answers are right, and no error tells you. Test a search with a stored image: it must find itself first.
#
# ### Computing macro F1 from the macro averages
#
# Macro F1 is the mean of the classes' F1 scores. It is tempting to put the macro precision and recall into the formula for F1 instead. Here are both, for the animals.

# %% [markdown] lang="ja"
# 400 件のうち、正解はこれだけです。エラーは出ません。登録済みの画像をクエリにして、それ自身が 1 位になるかを確かめれば、すぐに気づけます。
#
# ### 適合率と再現率のマクロ平均からマクロ F1 を求める
#
# マクロ F1 は、クラスごとの F1 の平均です。ところが、適合率と再現率のマクロ平均を、F1 の式に入れて求めたくなります。動物の例で、両方を計算してみましょう。

# %%
P = metrics.precision_score(y_small, y_said, average="macro")
R = metrics.recall_score(y_small, y_said, average="macro")
macro_f1 = metrics.f1_score(y_small, y_said, average="macro")
print(f"macro F1 {macro_f1:.3f}, F1 of the means {2 * P * R / (P + R):.3f}")
#: macro F1 {macro_f1:.3f}, F1 of the means {2 * P * R / (P + R):.3f} => マクロ F1 {macro_f1:.3f}、平均から求めた F1 {2 * P * R / (P + R):.3f}

# %% [markdown] lang="en"
# The second is kinder. F1 punishes a gap between precision and recall, but the cats' gap runs one way and the others' the other way, so averaging first cancels part of them. Some texts do call the second macro F1, so say which you report.
#
# ### Letting the overlap go negative
#
# The boxes $(0, 0, 8, 8)$ and $(16, 16, 24, 24)$ do not even touch. Leave out the `max(…, 0)`, and see what their IoU becomes.

# %% [markdown] lang="ja"
# 後者のほうが甘い値になります。F1 は、適合率と再現率の差が大きいと低くなる指標です。ところが、ネコは再現率のほうが高く、イヌとキツネは適合率のほうが高いので、先に平均すると差の一部が打ち消されてしまうのです。文献によっては後者もマクロ F1 と呼ぶので、どちらを使ったかを明記しましょう。
#
# ### 重なりの幅が負になるのを放置する
#
# 矩形 $(0, 0, 8, 8)$ と $(16, 16, 24, 24)$ は、接してさえいません。`max(…, 0)` を書き忘れると、IoU はどうなるでしょうか。

# %%
width = min(8, 24) - max(0, 16)
height = min(8, 24) - max(0, 16)
width * height / (64 + 64 - width * height)

# %% [markdown] lang="en"
# A perfect score: both sides are $-8$, and their product is positive. Cut each side off at zero before multiplying.
#
# ### Dividing AP by the hits that were found
#
# A detector returns two boxes, and the first finds one of four objects. `average_precision_score` sees only this list.

# %% [markdown] lang="ja"
# 満点が付いてしまいました。幅と高さがどちらも $-8$ で、掛けると正になるからです。幅と高さは、掛ける前に、負なら 0 に置き換えてください。
#
# ### AP を、見つかった正解の数で割る
#
# 物体が 4 個あるのに、検出器が返した矩形は 2 つで、当たりは 1 位だけだったとします。`average_precision_score` に渡るのは、このリストだけです。

# %%
print(metrics.average_precision_score([1, 0], [0.9, 0.8]))
print(average_precision(np.array([1, 0]), N=4))

# %% [markdown] lang="en"
# A detector that misses three objects out of four looks perfect, where it deserves 0.25. $N$ must come from the truth, not from the model's output.

# %% [markdown] lang="ja"
# 4 個のうち 3 個を見逃した検出器が、本当は 0.25 なのに、満点に見えてしまいます。$N$ は、モデルの出力からではなく、正解データから数えなければなりません。

# %% [markdown] lang="en" tags=["deeper"]
# ### Whitening with the wrong covariance
#
# The textbook formula says only "$\Sigma$", so it is tempting to take the covariance of all the images, and to add just enough to its diagonal to make the error message go away. Those are two changes to our recipe, so we try each alone as well, with this function.

# %% [markdown] lang="ja"
# ### 不適切な分散共分散行列で白色化する
#
# 教科書の式には $\Sigma$ としか書かれていません。そのため、全画像の分散共分散行列をそのまま使い、エラーが消える程度の小さな値を対角に足して済ませたくなります。本文の方法とは 2 か所が違うので、片方だけを変えた場合も、次の関数で試します。


# %%
def whitened_map(Sigma: Array, lam: float) -> float:
    W = whitening_matrix(Sigma + lam * np.eye(len(Sigma)))
    return query_aps(y_stored[rank(X_valid @ W, X_stored @ W)], y_valid).mean()


# %% tags=["fold"]
# Table: the mAP of five recipes
digit_means = pd.DataFrame(X_stored).groupby(y_stored).transform("mean")
within = np.cov(X_stored - digit_means.to_numpy(), rowvar=False)
total = np.cov(X_stored, rowvar=False)
recipes = {
    "all images, tiny λ": whitened_map(total, 1e-6),
    "all images, our λ": whitened_map(total, total.diagonal().mean()),
    "within digits, tiny λ": whitened_map(within, 1e-6),
    "no whitening": contest["euclidean"],
    "within digits, our λ": contest["mahalanobis"],
}
assert np.all(np.diff(list(recipes.values())) > 0)
assert min(recipes.values()) < contest["euclidean"] / 2
pd.Series(recipes).to_frame("mAP").round(2)
#: Table: the mAP of five recipes => 表: 5 通りの方法の mAP
#: all images, tiny λ => 全画像の共分散、ごく小さい λ
#: all images, our λ => 全画像の共分散、本文の λ
#: within digits, tiny λ => 同じ数字の中の共分散、ごく小さい λ
#: no whitening => 白色化なし
#: within digits, our λ => 同じ数字の中の共分散、本文の λ

# %% [markdown] lang="en"
# Together they halve the mAP, and either alone is worse than no whitening. The covariance does the more harm: the largest variations among all the images are the differences *between* the digits, and we have just discounted them. The tiny $\lambda$ magnifies a stray dot in an almost blank pixel. Ask which variation you mean to ignore.

# %% [markdown] lang="ja"
# 両方を変えると mAP は半分以下に落ち、片方だけでも、白色化しない場合を下回ります。影響が大きいのは、分散共分散行列の選び方のほうです。全画像を通して最も大きな変動は、数字の種類による違いなのに、それを割り引いてしまうからです。また、$\lambda$ が小さすぎると、ふだんは白い画素にたまたま付いたインクが、大きな違いとして扱われてしまいます。どの変動を無視したいのかを、まず考えましょう。

# %% [markdown] lang="en" section="recap"
# ## When to use which
#
# Choose a distance by what it should ignore. Start with the Euclidean distance on standardized features; try Manhattan when single features can be wildly off, the cosine when size means nothing, and Mahalanobis when features are correlated and there are enough rows to estimate $\Sigma$. Then let validation data decide.
#
# Search by brute force until that is too slow. After that, use a kd-tree in a few dimensions, and an approximate index in many, with its recall measured on your own queries. And choose the metric by the kind of answer that will be used, before you look at any score.
#
# | What | Formula | Note |
# |---|---|---|
# | Lp distance | $\left( \sum_j \lvert q_j - x_j \rvert^p \right)^{1/p}$ | Manhattan 1, Euclidean 2, Chebyshev $\infty$ |
# | Cosine distance | $1 - \mathbf{q}^\top \mathbf{x} / (\lVert \mathbf{q} \rVert \lVert \mathbf{x} \rVert)$ | From 0 to 2; ignores length |
# | Mahalanobis distance | $\sqrt{(\mathbf{q} - \mathbf{x})^\top \Sigma^{-1} (\mathbf{q} - \mathbf{x})}$ | Euclidean after whitening |
# | kd-tree | Prune if the wall is farther than the best point | Exact; about $\log n$ steps for small $d$ |
# | Inverted file | Work $m + b n / m$, with $m$ cells and $b$ probes | Approximate; report recall@k |
# | Macro average | Divide, then average | Classes count equally |
# | Micro average | Add up, then divide | The accuracy, with one label each |
# | Perplexity | $\exp \left( -\frac{1}{n} \sum_i \log p_i \right)$ | 1 is perfect; guessing gives $C$ |
# | AP | $\frac{1}{N} \sum_k h_k P_k$ | mAP is its mean over queries or classes |
# | IoU | $\lvert A \cap B \rvert / \lvert A \cup B \rvert$ | Decides which boxes are hits |

# %% [markdown] lang="ja"
# ## 使い分けとまとめ
#
# 距離は、何を無視したいかで選びます。まずは、標準化した説明変数のユークリッド距離から始めましょう。一部の説明変数だけが大きく外れることがあるならマンハッタン距離、大きさに意味がないならコサイン距離、説明変数に相関があり、$\Sigma$ を推定できるだけのデータがあるならマハラノビス距離を試します。最後は検証データで決めます。
#
# 探索は、間に合うかぎり全探索でかまいません。遅くなってきたら、低次元では kd 木を、高次元では近似探索を使い、後者の場合は実際のクエリで再現率を測ります。評価指標は、実際に使う答えの種類に合わせて、スコアを見る前に決めておきましょう。
#
# | 項目 | 式 | 要点 |
# |---|---|---|
# | Lp 距離 | $\left( \sum_j \lvert q_j - x_j \rvert^p \right)^{1/p}$ | $p$ はマンハッタンが 1、ユークリッドが 2、チェビシェフが $\infty$ |
# | コサイン距離 | $1 - \mathbf{q}^\top \mathbf{x} / (\lVert \mathbf{q} \rVert \lVert \mathbf{x} \rVert)$ | 0 以上 2 以下。長さを無視する |
# | マハラノビス距離 | $\sqrt{(\mathbf{q} - \mathbf{x})^\top \Sigma^{-1} (\mathbf{q} - \mathbf{x})}$ | 白色化後のユークリッド距離 |
# | kd 木 | 壁が暫定の最近傍より遠ければ枝刈り | 厳密。$d$ が小さければ計算は約 $\log n$ 回 |
# | 転置ファイル | $m$ 区画のうち $b$ 個を開くと、計算は $m + b n / m$ 回 | 近似。recall@k を併記する |
# | マクロ平均 | 割ってから平均する | どのクラスも同じ重み |
# | マイクロ平均 | 合計してから割る | ラベルが 1 つずつなら正解率に一致 |
# | パープレキシティ | $\exp \left( -\frac{1}{n} \sum_i \log p_i \right)$ | 完璧なら 1、当て推量なら $C$ |
# | AP | $\frac{1}{N} \sum_k h_k P_k$ | クエリやクラスについての平均が mAP |
# | IoU | $\lvert A \cap B \rvert / \lvert A \cup B \rvert$ | 検出した矩形が真陽性かどうかの判定に使う |

# %% [markdown] lang="en" section="takeaway"
# ## Take it with you
#
# This script needs nothing of the course. It chooses a distance by macro F1, for a table of numbers with no gaps. In the report, support is a class's number of rows, and weighted avg weights the classes by it.

# %% [markdown] lang="ja"
# ## 持ち帰り用のコード
#
# 次のコードは、この教材がなくても動きます。k近傍法に使う距離を、マクロ F1 で選びます。説明変数がすべて数値で、空欄のない表に使えます。`weights="distance"` は、近い点の票を重くする指定です。出力の列は、左から適合率、再現率、F1、件数です。accuracy は正解率、macro avg はマクロ平均、weighted avg は件数で重みを付けた平均です。図は混同行列で、縦軸（True label）が正解、横軸（Predicted label）が予測です。

# %% tags=["takeaway"] alt_en="The confusion matrix of three kinds of wine, with nearly all rows on the diagonal." alt_ja="3 種類のワインの混同行列。ほぼすべてのデータが対角線上にある。"
import matplotlib.pyplot as plt
import pandas as pd
from sklearn import datasets, metrics
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

df = datasets.load_wine(as_frame=True).frame
# df = pd.read_csv("your_file.csv")
X, y = df.drop(columns="target"), df["target"]
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)

model = make_pipeline(
    StandardScaler(), KNeighborsClassifier(weights="distance")
)
grid = {"kneighborsclassifier__metric": ["manhattan", "euclidean", "cosine"]}
search = GridSearchCV(model, grid, scoring="f1_macro").fit(X_train, y_train)
print(search.best_params_)
print(metrics.classification_report(y_test, search.predict(X_test)))
metrics.ConfusionMatrixDisplay.from_estimator(search, X_test, y_test)
plt.show()
#: df = pd.read_csv("your_file.csv") => df = pd.read_csv("自分のファイル.csv")

# %% [markdown] lang="en" section="reading"
# ## Further reading
#
# - [評価指標 mAP](https://dl.biopapyrus.jp/det/metrics.html) (in Japanese) works out a detector's AP on a medical example.
# - Hugging Face, [Perplexity of fixed-length models](https://huggingface.co/docs/transformers/main/perplexity), scores a real language model.

# %% [markdown] lang="ja"
# ## 次に読むもの
#
# - [biopapyrus「評価指標 mAP」](https://dl.biopapyrus.jp/det/metrics.html): ポリープの検出を例に、物体検出の AP の計算を説明しています。
# - Hugging Face「[Perplexity of fixed-length models](https://huggingface.co/docs/transformers/main/perplexity)」（英語）: 実際の言語モデルで、パープレキシティを求めています。


# %% [markdown] lang="en" part="experiment" section="experiment"
# ## Experiment
#
# Build the engine your own way, and curse it with features that are pure noise. Change the values in the next cell and run the cells from there on, or run `mlcourse run 7 -p metric cosine -p noise_features 200` in a terminal. The cell after it states the allowed range of each value.
#
# Guess before you run. Which gives way first as noise is added: the accuracy, the mAP or the index's recall? Which distance suffers most? Does the number of neighbors that is best for accuracy also give the best perplexity?

# %% [markdown] lang="ja"
# ## 実験
#
# 好きな設定で検索エンジンを作り、ノイズだけの説明変数を加えて、次元の呪いの影響を確かめてみましょう。次のセルの値を書き換えてそこから先を実行するか、ターミナルで `mlcourse run 7 --lang ja -p metric cosine -p noise_features 200` を実行します。指定できる値の範囲は、その次のセルに書いてあります。
#
# 実行する前に、結果を予想してみてください。ノイズを増やしていくと、正解率、mAP、インデックスの再現率のうち、どれが最初に悪化するでしょうか。最も影響を受ける距離はどれでしょうか。正解率が最もよくなる近傍数で、パープレキシティも最もよくなるでしょうか。

# %% tags=["parameters"]
metric = "euclidean"  # the distance to search by
n_neighbors = 10  # how many neighbors vote, and how many the index must find
noise_features = 0  # columns of random ink added to each image
probes = 2  # how many of the index's 32 cells a query opens
#: the distance to search by => 検索に使う距離
#: how many neighbors vote, and how many the index must find => 多数決に使う近傍の数（インデックスで探す件数）
#: columns of random ink added to each image => 各画像に加える、ノイズだけの説明変数の数
#: how many of the index's 32 cells a query opens => 32 個の区画のうち、開く数（プローブ数）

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
    metric=practice.Choice(
        ["manhattan", "euclidean", "chebyshev", "cosine", "mahalanobis"]
    ),
    n_neighbors=practice.Integer(1, 100),
    noise_features=practice.Integer(0, 500),
    probes=practice.Integer(1, 32),
)

# %% [markdown] lang="en"
# `images` and `labels` hold all 1,797 images and their digits, and `np.column_stack` attaches the columns of noise. The held-out images are the queries. For the Mahalanobis distance we whiten the rows, and for the cosine we normalize them. After that, the Euclidean distance gives the wanted order.

# %% [markdown] lang="ja"
# `images` と `labels` には、1,797 枚すべての画像とその数字が入っています。`np.column_stack` でノイズの列を横につなぎ、テスト用に取り分けた画像をクエリにします。マハラノビス距離なら白色化、コサイン距離なら正規化をしておきます。こうすると、あとはユークリッド距離で並べるだけで、目的の順位が得られます。

# %%
random_ink = np.random.default_rng(seed).uniform(0, 16, (1797, noise_features))
noisy = np.column_stack([images, random_ink])
Z_train, Z_test, y_train, y_test = train_test_split(
    noisy, labels, test_size=test_size, random_state=seed, stratify=labels
)

# %%
measure = "euclidean"
if metric == "mahalanobis":
    W_train = learn_whitening(Z_train, y_train)
    Z_train, Z_test = Z_train @ W_train, Z_test @ W_train
elif metric == "cosine":
    Z_train, Z_test = normalize(Z_train), normalize(Z_test)
elif metric == "manhattan":
    measure = "cityblock"
elif metric == "chebyshev":
    measure = "chebyshev"
ranked = y_train[rank(Z_test, Z_train, measure)]

# %% [markdown] lang="en"
# The nearest `n_neighbors` images vote, and `np.bincount` counts each digit's votes. The shares of the vote are the probabilities; every digit gets a hundredth of a vote extra, so that none is zero.

# %% [markdown] lang="ja"
# 近いほうから `n_neighbors` 枚で多数決をとり、得票率を確率とします。票数は `np.bincount` で数えます。確率が 0 にならないように、どの数字にも 100 分の 1 票を上乗せしておきます。

# %%
y_voted, p_right = [], []
for row, right in zip(ranked[:, :n_neighbors], y_test):
    tally = np.bincount(row, minlength=10) + 0.01  # the votes for each digit
    y_voted.append(tally.argmax())
    p_right.append(tally[right] / tally.sum())
#: the votes for each digit => 数字ごとの票数

# %% [markdown] lang="en"
# The labels, the probabilities and the mAP come from the exact search, and the index, whose centers are the first 32 stored images, is scored against it. The figure averages the queries' precision at each rank: the longer it stays high, the better the ranking. Among the results, `mean_ap` is the mAP, and `index_recall` and `index_work` are the index's recall and its work as a share of brute force's.

# %% [markdown] lang="ja"
# ラベル、確率、mAP は全探索の結果から求め、インデックスはその結果と比べて評価します。区画の中心は、本文と同じく登録データの先頭の 32 枚です。図は、各順位での適合率をクエリについて平均したものです。高い値が長く続くほど、よい順位付けです。結果の `mean_ap` は mAP、`index_recall` と `index_work` は、インデックスの再現率と、全探索を 1 とした計算量です。

# %% tags=["definition", "fold"]
# The names of the distances in the figures
distance_names = {
    "manhattan": "Manhattan",
    "euclidean": "Euclidean",
    "chebyshev": "Chebyshev",
    "cosine": "Cosine",
    "mahalanobis": "Mahalanobis",
}
#: The names of the distances in the figures => 図に表示する距離の名前
#: Manhattan => マンハッタン
#: Euclidean => ユークリッド
#: Chebyshev => チェビシェフ
#: Cosine => コサイン
#: Mahalanobis => マハラノビス

# %% tags=["fold"] alt_en="Mean precision against the rank at which the list is cut, with a line for a random order." alt_ja="リストを打ち切る順位に対する適合率の平均と、無作為に並べた場合の水準。"
# Figure and results of the experiment
relevant = ranked == y_test[:, np.newaxis]
name = distance_names[metric]
mean_precision = {name: precision_at_ranks(relevant.mean(axis=0))}
title = f"Search by {name} distance, with {noise_features} noise features"
ax = helpers.figure(title, "rank", "mean precision")
helpers.plot_curves(np.arange(1, len(Z_train) + 1), mean_precision, log_x=True)
ax.axhline(relevant.mean(), color=helpers.GRAY, ls=":", label="random order")
ax.set_ylim(0, 1.02)
helpers.show()

index_recall, index_work = score_index(
    Z_test, Z_train, Z_train[:32], n_neighbors, probes, measure
)
practice.record(
    micro_f1=metrics.f1_score(y_test, y_voted, average="micro"),
    macro_f1=metrics.f1_score(y_test, y_voted, average="macro"),
    perplexity=perplexity(np.array(p_right)),
    mean_ap=query_aps(ranked, y_test).mean(),
    index_recall=index_recall,
    index_work=index_work,
)
#: Figure and results of the experiment => 実験の図と結果
#: Search by {name} distance, with {noise_features} noise features => {name}距離での検索（ノイズの説明変数 {noise_features} 個）
#: rank => 順位
#: mean precision => 適合率の平均
#: random order => 無作為な順序

# %% [markdown] lang="en" part="own_data" section="own-data"
# ## Your own data
#
# This section finds out which distance suits a table whose target is a class, and scores the neighbors' vote with the chapter's metrics. Until you give it one, it tells malignant breast tumors from benign ones.

# %% [markdown] lang="ja"
# ## 自分のデータで試す
#
# この節では、目的変数がクラスである表について、どの距離が適しているかを調べ、近傍の多数決をこの章の指標で評価します。ファイルを指定しない場合は、乳房の腫瘍が悪性か良性かを判定します。

# %% include="your_file"

# %%
own = practice.prepare(
    data_path, target, features, task="classification", example="cancer",
    test_size=test_size, seed=seed, exclude=exclude, group=group, time=time,
    categorical=categorical, missing=missing, max_rows=10_000, tuning_rows=2_500,
)  # fmt: skip

# %% [markdown] lang="en"
# Our whitening learns from the labels, so it belongs in the [pipeline](00_modeling_process.ipynb#mistakes), where each fold fits it afresh. A step of a pipeline is an object with `fit`, which learns, and `transform`, which applies what was learned. `class` defines such an object, and `self` is where it keeps things. The two names in parentheses give it what else scikit-learn expects of a step.

# %% [markdown] lang="ja"
# 本文の白色化は、ラベルを使って学習します。そのため、[パイプライン](00_modeling_process.ipynb#mistakes)に入れて、交差検証の分割ごとに学習し直す必要があります。パイプラインの部品には、学習する `fit` と、学習した変換を適用する `transform` が必要です。このような部品は `class` で定義します。`self` は、学習した値をしまっておく場所です。括弧の中の 2 つの名前は、部品に必要なそのほかの機能を scikit-learn から引き継ぐ指定です。


# %%
class Whitener(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    def fit(self, X: Array, y: Array) -> "Whitener":
        self.W_ = learn_whitening(X, y)
        return self

    def transform(self, X: Array) -> Array:
        return X @ self.W_


# %% [markdown] lang="en"
# Each distance is a change of coordinates (`"passthrough"` changes nothing, and `Normalizer` normalizes each row) and a power $p$. [Grid search](00_modeling_process.ipynb#grid-search) tries each with a few numbers of neighbors, and chooses by macro F1, so that small classes have a say. A really rare class hardly ever wins a vote, so then the search chooses by AUC, which asks only whether its rows get *more* votes than other rows do, and it tries more neighbors. Nearer neighbors get a larger vote. Whitening needs a $d \times d$ matrix, so it sits out when the table is very wide. `own.width` is the number of columns after preprocessing, and `own.smallest_fold` the fewest rows that a fold trains on.

# %% [markdown] lang="ja"
# どの距離も、座標の変換と Lp 距離の $p$ の組で表せます（`"passthrough"` は変換なし、`Normalizer` は各行の正規化です）。それぞれを何通りかの近傍数と組み合わせて、[グリッドサーチ](00_modeling_process.ipynb#grid-search)で比べます。小さいクラスの成績も反映されるように、基準はマクロ F1 にします。ただし、ごくまれなクラスは多数決でほとんど勝てません。その場合は、そのクラスの行がほかの行より票を多く集めているかどうかを見る AUC を基準にし、近傍の数も増やします。多数決では、近い点の票ほど重く数えます。なお、白色化には $d \times d$ の行列が必要なので、列が非常に多い表では候補から外します。`own.width` は前処理のあとの列の数、`own.smallest_fold` は交差検証で学習に使う行の数の最小値です。

# %%
candidates: dict[str, Any] = {
    "manhattan": ("passthrough", 1),
    "euclidean": ("passthrough", 2),
    "chebyshev": ("passthrough", np.inf),
    "cosine": (Normalizer(), 2),
}
if own.width <= 1_000:
    candidates["mahalanobis"] = (Whitener(), 2)
scoring, ks = "f1_macro", [1, 5, 15]
if own.scoring.startswith("roc_auc"):
    scoring, ks = own.scoring, [5, 25, 125]
ks = [k for k in ks if k <= own.smallest_fold]
grids = []
for step, power in candidates.values():
    grids.append({"move": [step], "knn__p": [power], "knn__n_neighbors": ks})

# %%
knn = KNeighborsClassifier(weights="distance", algorithm="brute")
steps = [("prepare", own.preprocessor()), ("move", "passthrough"), ("knn", knn)]
search = GridSearchCV(Pipeline(steps), grids, cv=own.folds, scoring=scoring)
search.fit(own.X_train, own.y_train)
y_predicted = search.predict(own.X_test)

# %% tags=["fold"] alt_en="The cross-validated score against the number of neighbors, with one curve for each distance." alt_ja="近傍数に対する交差検証のスコア。距離ごとに 1 本の曲線がある。"
# Figure: the score of each distance
cv_means = search.cv_results_["mean_test_score"].reshape(-1, len(ks))
title = "Cross-validation compares the distances"
measure = "macro F1" if scoring == "f1_macro" else "AUC"
ax = helpers.figure(title, "neighbors", measure)
names = [distance_names[name] for name in candidates]
helpers.plot_curves(ks, dict(zip(names, cv_means)))
ax.set_xticks(ks)
helpers.show()
#: Figure: the score of each distance => 図: 距離ごとのスコア
#: Cross-validation compares the distances => 交差検証で距離を比べる
#: neighbors => 近傍の数
#: macro F1 => マクロ F1

# %% [markdown] lang="en"
# Curves that lie close together mean that the distance hardly matters for this table. The preprocessor subtracts each numeric column's mean, so here the cosine compares directions from the average row. If the classes differ in a small gap between two strongly correlated columns, try a smaller `lam` in `learn_whitening`.
#
# Now the test rows. The results that end in `_score` are accuracies, which is to say micro averages; a macro F1 far below them means that some class is being let down. With a rare class, look also at the **balanced accuracy** (バランス正解率), which is the macro recall: guessing among $C$ classes scores $1/C$. The baseline `y_usual` always answers the most common class, the `mode`. Each distance has `len(ks)` candidates, so dividing the winner's number by that tells its distance.

# %% [markdown] lang="ja"
# 曲線どうしが近ければ、この表では、距離の選び方はあまり重要ではありません。前処理で数値の列から平均を引くので、ここでのコサイン距離は、平均的な行から見た向きを比べています。相関の強い 2 列のわずかな差にクラスの違いが表れる表では、`learn_whitening` の `lam` を小さくしてみてください。
#
# では、テストデータで評価します。名前が `_score` で終わる値は正解率、つまりマイクロ平均です。マクロ F1 がそれより大幅に低ければ、うまく分類できていないクラスがあります。まれなクラスがあるときは、**バランス正解率**（balanced accuracy）も見てください。これは再現率のマクロ平均で、$C$ クラスの当て推量では $1/C$ になります。`y_usual` は、最も多いクラス（`mode`）を常に答えるベースラインです。候補は距離ごとに `len(ks)` 個ずつ並ぶので、最良の候補の番号をこの数で割った商（`//`）から、距離がわかります。

# %%
y_usual = np.full(len(own.y_test), pd.Series(own.y_train).mode()[0])
own.conclude(
    search,
    rows_tested=len(own.y_test),
    best_distance=list(candidates)[search.best_index_ // len(ks)],
    best_n_neighbors=search.best_params_["knn__n_neighbors"],
    baseline_macro_f1=metrics.f1_score(own.y_test, y_usual, average="macro"),
    test_macro_f1=metrics.f1_score(own.y_test, y_predicted, average="macro"),
)

# %% [markdown] lang="en"
# The confusion matrix shows where the errors go, and the bars show the classes that pull the macro average down. Check how many test rows a class has before you trust its bar.

# %% [markdown] lang="ja"
# 混同行列からは何を何と間違えたかが、棒グラフからはマクロ平均を押し下げているクラスがわかります。棒の長さを信用する前に、そのクラスのテストデータが何件あるかを確かめてください。

# %% tags=["fold"] alt_en="The confusion matrix of the test rows, and the F1 scores of the weakest classes." alt_ja="テストデータの混同行列と、成績の低いクラスの F1。"
# Figure: the confusion matrix, and the weakest classes
class_f1 = metrics.f1_score(own.y_test, y_predicted, average=None)
weakest = pd.Series(class_f1, np.union1d(own.y_test, y_predicted)).nsmallest(10)
title = "How the vote does on the test rows"
subtitles = ["confusion matrix", "weakest classes"]
matrix_ax, bars_ax = helpers.panels(title, subtitles, height=4.6)
helpers.plot_confusion(own.y_test, y_predicted, ax=matrix_ax)
helpers.plot_bars(weakest.index, weakest, digits=2, ax=bars_ax).set_xlabel("F1")
helpers.show()
#: Figure: the confusion matrix, and the weakest classes => 図: 混同行列と、成績の低いクラス
#: How the vote does on the test rows => テストデータでの多数決の成績
#: confusion matrix => 混同行列
#: weakest classes => 成績の低いクラス

# %% [markdown] lang="en" part="build" section="build"
# ## Build it yourself
#
# You will build a second approximate search, locality-sensitive hashing, and score it. Draw a random line through the origin. Two vectors at a small angle nearly always lie on the same side of it, and two at a wide angle often do not. So note each vector's side of many such lines (planes, in more dimensions) as a code of zeros and ones. Codes are cheap to compare, and only the rows with the most similar codes need a real cosine. You may use the lesson's `cosine_similarity`, but not `rank`.

# %% [markdown] lang="ja"
# ## 自分で作る
#
# もう 1 つの近似探索である局所性鋭敏型ハッシュ（LSH）を作り、その成績を測ります。原点を通る直線を、無作為に 1 本引いたとしましょう。なす角の小さい 2 つのベクトルは、たいてい直線の同じ側に来ます。角が大きいほど、別々の側に分かれやすくなります。そこで、このような直線（高次元では平面）を何本も用意し、ベクトルがどちら側にあるかを 0 と 1 の並び（ビット列）で記録します。ビット列どうしの比較は軽い計算なので、まずビット列で候補を絞り、その候補についてだけコサイン類似度を計算します。本文の `cosine_similarity` は使ってかまいませんが、`rank` は使えません。

# %% include="stages"

# %% [markdown] lang="en"
# ### Stage 1: the codes
#
# Each row of `planes` is a vector at right angles to one plane, so the sign of a dot product with it tells the side. Return a table with a row for each row of `X` and a column for each plane: 1 where the dot product is positive, and 0 elsewhere. With the planes $(1, 0)$ and $(1, -1)$, the point $(2, 3)$ has the dot products 2 and $-1$, and the code `[1, 0]`.

# %% [markdown] lang="ja"
# ### ステップ 1: ビット列を作る
#
# `planes` の各行は、1 枚の平面に垂直なベクトルです。これとの内積が正か負かで、平面のどちら側にあるかがわかります。内積が正なら 1、そうでなければ 0 を並べた表を返してください。`X` の 1 行につき 1 行、平面 1 枚につき 1 列です。たとえば `planes` の行が $(1, 0)$ と $(1, -1)$ なら、点 $(2, 3)$ との内積は 2 と $-1$ なので、ビット列は `[1, 0]` です。


# %% exercise="hash_codes" tags=["build"]
def hash_codes(X: Array, planes: Array) -> Array:
    """Return a row of zeros and ones for each row of X."""
    # BEGIN SOLUTION
    dots = X @ planes.T
    return (dots > 0).astype(int)
    # END SOLUTION


#: Return a row of zeros and ones for each row of X. => X の各行について、ビット列を返す。


# %% [markdown] lang="en" role="hint"
# `X @ planes.T` holds all the dot products. A comparison gives true and false, and `.astype(int)` turns those into 1 and 0.

# %% [markdown] lang="ja" role="hint"
# すべての組の内積は、`X @ planes.T` で求まります。比較の結果は True と False の配列で、`.astype(int)` で 1 と 0 に直せます。

# %% [markdown] lang="en" role="solution"
# Multiplying a row by a positive number changes no sign. So the code ignores a faint pen, just as the cosine does.

# %% [markdown] lang="ja" role="solution"
# 行に正の数を掛けても、内積の正負は変わりません。つまりこのビット列は、コサイン類似度と同じく、ペンの濃さを無視します。

# %% [markdown] lang="en"
# ### Stage 2: the shortlist
#
# The number of places in which two codes differ is their **Hamming distance** (ハミング距離). Measure it from one `code` to each row of `codes`. Take the `size`-th smallest of these distances as the limit, and return the numbers of all the rows within it, in increasing order of row number. Ties at the limit all stay: for the distances `[2, 0, 3, 2]` and `size=2`, the limit is 2 and the answer is `[0, 1, 3]`.

# %% [markdown] lang="ja"
# ### ステップ 2: 候補を絞る
#
# 2 つのビット列で、値が食い違っている位置の数を**ハミング距離**（Hamming distance）といいます。1 つのビット列 `code` から、`codes` の各行までのハミング距離を求めます。小さいほうから `size` 番目の距離を上限とし、距離が上限以下である行の番号を、番号の小さい順にすべて返してください。上限と同点の行は、すべて残します。距離が `[2, 0, 3, 2]` で `size=2` なら、上限は 2 で、答えは `[0, 1, 3]` です。


# %% exercise="shortlist" tags=["build"]
def shortlist(code: Array, codes: Array, size: int) -> Array:
    """Return the numbers of the rows with the most similar codes."""
    # BEGIN SOLUTION
    differences = (codes != code).sum(axis=1)
    limit = np.sort(differences)[size - 1]
    return np.flatnonzero(differences <= limit)
    # END SOLUTION


#: Return the numbers of the rows with the most similar codes. => ビット列がよく似ている行の番号を返す。


# %% [markdown] lang="en" role="hint"
# `codes != code` marks the differences, and a sum along each row counts them. After `np.sort`, the first is at position 0. `np.flatnonzero` lists the positions where a condition holds.

# %% [markdown] lang="ja" role="hint"
# `codes != code` で食い違う位置が True になり、行ごとに合計すると個数がわかります。`np.sort` で並べたとき、1 番目の値の添字は 0 です。`np.flatnonzero` は、条件が成り立つ位置の番号を返します。

# %% [markdown] lang="en" role="solution"
# For zeros and ones, the Hamming distance is the Manhattan distance. Real libraries pack 64 places into one integer and compare them all at once, which is where the speed comes from.

# %% [markdown] lang="ja" role="solution"
# 値が 0 と 1 だけなら、ハミング距離はマンハッタン距離と同じです。実用のライブラリは、64 ビットを 1 つの整数に詰めて一度に比べるので、とても高速です。

# %% [markdown] lang="en"
# ### Stage 3: the search
#
# Make the codes of the stored rows `X` and of the queries `Q`. For each query, get its `shortlist`, and among those rows pick the one with the highest cosine similarity to the query. Return one row number of `X` for each query.

# %% [markdown] lang="ja"
# ### ステップ 3: 検索する
#
# 登録データ `X` とクエリ `Q` のビット列を作ります。クエリごとに `shortlist` で候補を絞り、その中から、クエリとのコサイン類似度が最も高い行を選びます。クエリ 1 件につき 1 つ、`X` での行番号を返してください。


# %% exercise="hashed_search" tags=["build"]
def hashed_search(Q: Array, X: Array, planes: Array, size: int) -> Array:
    """Return the row of X that is found for each query."""
    # BEGIN SOLUTION
    codes = hash_codes(X, planes)
    found = []
    for q, code in zip(Q, hash_codes(Q, planes)):
        rows = shortlist(code, codes, size)
        cosines = cosine_similarity(np.array([q]), X[rows])[0]
        found.append(rows[cosines.argmax()])
    return np.array(found)
    # END SOLUTION


#: Return the row of X that is found for each query. => クエリごとに、見つけた行の X での番号を返す。


# %% [markdown] lang="en" role="hint"
# `cosine_similarity` wants two tables, so pass one query as `np.array([q])`. `argmax` gives a position in the shortlist `rows`; `rows[position]` is the row of `X`.

# %% [markdown] lang="ja" role="hint"
# `cosine_similarity` には表を 2 つ渡すので、クエリ 1 件は `np.array([q])` の形にします。`argmax` が返すのは、候補 `rows` の中での位置です。`X` での行番号は、`rows[位置]` で得られます。

# %% [markdown] lang="en" role="solution"
# A rough, cheap filter followed by an exact, costly ranking is how most large searches work. The search can miss only when the true neighbor fails to reach the shortlist.

# %% [markdown] lang="ja" role="solution"
# 粗くて軽い方法で候補を絞り、正確で重い方法で選び直すのは、大規模な検索の定石です。見落としが起きるのは、本当の最近傍が候補から漏れたときだけです。

# %% [markdown] lang="en"
# ### Stage 4: read the digits, and score them
#
# No pixel is negative, so all images point roughly the same way, and many planes would split none of them. So first subtract the mean row of `X` from both `X` and `Q`. Then search with `hashed_search`, and answer each query with the label `y` of the row that was found. Return the macro recall against `y_query`, over the classes that occur in `y_query`.

# %% [markdown] lang="ja"
# ### ステップ 4: 数字を読み取って採点する
#
# 画素の値はどれも 0 以上なので、画像のベクトルはどれも似た向きになり、そのままでは役に立たない平面が多くなります。そこで、まず `X` の列ごとの平均を、`X` と `Q` の両方から引きます。次に `hashed_search` で検索し、見つかった行のラベル `y` を、そのクエリの予測とします。これを正解 `y_query` と比べ、`y_query` に現れるクラスについて、再現率のマクロ平均を返してください。


# %% exercise="hashed_macro_recall" tags=["build"]
def hashed_macro_recall(
    Q: Array, y_query: Array, X: Array, y: Array, planes: Array, size: int
) -> float:
    """Return the macro recall of the labels that the search finds."""
    # BEGIN SOLUTION
    mean = X.mean(axis=0)
    predicted = y[hashed_search(Q - mean, X - mean, planes, size)]
    recalls = []
    for c in np.unique(y_query):
        recalls.append(np.mean(predicted[y_query == c] == c))
    return sum(recalls) / len(recalls)
    # END SOLUTION


#: Return the macro recall of the labels that the search finds. => 検索で予測したラベルの、再現率のマクロ平均を返す。


# %% [markdown] lang="en" role="hint"
# Use `X.mean(axis=0)` for both tables. Loop over `np.unique(y_query)`. The recall of class `c` is the share of `predicted[y_query == c]` that equals `c`.

# %% [markdown] lang="ja" role="hint"
# どちらの表からも `X.mean(axis=0)` を引きます。`np.unique(y_query)` の各クラスについてループしましょう。クラス `c` の再現率は、`predicted[y_query == c]` のうち、`c` に等しいものの割合です。

# %% [markdown] lang="en" role="solution"
# The queries are moved by the stored rows' mean, not their own, so that both stay in the same coordinates.

# %% [markdown] lang="ja" role="solution"
# クエリから引くのも、クエリ自身の平均ではなく、登録データの平均です。そうしないと、両者の座標がずれてしまいます。

# %% [markdown] lang="en"
# ### Yours beside scikit-learn's
#
# Once all four stages pass, the next cell reads the validation digits with 32 planes. With all 1,000 images on the shortlist, your search is exact, and must score what scikit-learn's does. How short can the list get before the score suffers?

# %% [markdown] lang="ja"
# ### scikit-learn と比べる
#
# 4 つのステップにすべて正解すると、次のセルが、平面を 32 枚使って検証データの数字を読み取ります。1,000 枚すべてを候補にすれば全探索と同じなので、成績は scikit-learn と一致するはずです。候補をどこまで減らすと、成績が落ち始めるでしょうか。

# %% tags=["build"]
if practice.solved(
    "07.hash_codes",
    "07.shortlist",
    "07.hashed_search",
    "07.hashed_macro_recall",
):
    center = X_stored.mean(axis=0)
    exact = KNeighborsClassifier(1, metric="cosine")
    exact.fit(X_stored - center, y_stored)
    y_exact = exact.predict(X_valid - center)
    wanted = metrics.recall_score(y_valid, y_exact, average="macro")
    print(f"scikit-learn: {wanted:.3f}")
    planes = np.random.default_rng(0).normal(size=(32, 64))
    for size in [1, 5, 20, 100, 1000]:
        mine = hashed_macro_recall(
            X_valid, y_valid, X_stored, y_stored, planes, size
        )
        print(f"yours, size = {size}: {mine:.3f}")
    assert_allclose(mine, wanted)
#: scikit-learn: {wanted:.3f}
#: yours, size = {size}: {mine:.3f} => 自作（size = {size}）: {mine:.3f}

# %% part="exercises" include="exercises"

# %% [markdown] lang="en"
# ### Exercise 1: a taxi's distance
#
# A warm-up. `a` and `b` are two points, as arrays of the same length. Return their Manhattan distance. For $(1, 5)$ and $(4, 1)$ it is 7.

# %% [markdown] lang="ja"
# ### 演習 1: タクシーの距離
#
# まずは準備運動です。2 つの点 `a` と `b` が、同じ長さの配列で与えられます。マンハッタン距離を返してください。$(1, 5)$ と $(4, 1)$ なら 7 です。


# %% exercise="taxi_distance"
def taxi_distance(a: Array, b: Array) -> float:
    """Return the Manhattan distance between a and b."""
    return np.abs(a - b).sum()  # SOLUTION


#: Return the Manhattan distance between a and b. => a と b のマンハッタン距離を返す。


# %% [markdown] lang="en" role="hint"
# `a - b` holds the differences, and `np.abs` drops their signs.

# %% [markdown] lang="ja" role="hint"
# `a - b` で成分ごとの差が、`np.abs` でその絶対値が求まります。

# %% [markdown] lang="en" role="solution"
# The absolute values come before the sum. Otherwise a step east and a step south would cancel.

# %% [markdown] lang="ja" role="solution"
# 絶対値は、足す前にとります。先に足すと、正の差と負の差が打ち消し合ってしまいます。

# %% [markdown] lang="en"
# ### Exercise 2: AP on paper
#
# Four items are relevant in all. A search returns five results, and only those at ranks 1, 2 and 5 are relevant. Work out the AP, without interpolation, and type it as a number or a fraction.

# %% [markdown] lang="ja"
# ### 演習 2: AP を手で計算する
#
# 正解は全部で 4 件あります。検索結果は 5 件で、そのうち正解は 1 位、2 位、5 位だけでした。補間なしの AP を紙の上で計算し、小数か分数で入力してください。

# %% exercise="ap_on_paper"
ap_on_paper = (1 / 1 + 2 / 2 + 3 / 5) / 4  # SOLUTION

# %% [markdown] lang="en" role="hint"
# At each hit, divide the hits so far by the rank. Add those up, and divide by $N$.

# %% [markdown] lang="ja" role="hint"
# 正解が現れた順位ごとに、そこまでの正解数を順位で割ります。それを合計して、$N$ で割ります。

# %% [markdown] lang="en" role="solution"
# The precisions add up to 2.6. The item that was never found still counts in $N = 4$, so the AP is 0.65.

# %% [markdown] lang="ja" role="solution"
# 適合率の合計は 2.6 です。見つからなかった 1 件も数えて $N = 4$ で割るので、AP は 0.65 です。

# %% [markdown] lang="en"
# ### Exercise 3: IoU of any shape
#
# Segmentation marks an object pixel by pixel, not with a box. `A` and `B` are Boolean images of the same size, and neither is empty. Return their IoU.

# %% [markdown] lang="ja"
# ### 演習 3: 任意の形の IoU
#
# セグメンテーションでは、物体を矩形ではなく画素単位で示します。`A` と `B` は同じ大きさの真偽値の画像で、どちらにも真の画素が 1 つ以上あります。両者の IoU を返してください。


# %% exercise="mask_iou"
def mask_iou(A: Array, B: Array) -> float:
    """Return the IoU of two Boolean masks."""
    return np.sum(A & B) / np.sum(A | B)  # SOLUTION


#: Return the IoU of two Boolean masks. => 2 つの真偽値の画像の IoU を返す。


# %% [markdown] lang="en" role="hint"
# `A & B` is true where both are, and `A | B` where at least one is. Summing a Boolean array counts its true entries.

# %% [markdown] lang="ja" role="hint"
# `A & B` は両方が真である位置だけが真になり、`A | B` は少なくとも一方が真である位置が真になります。真偽値の配列を合計すると、真の個数が得られます。

# %% [markdown] lang="en" role="solution"
# If `A` is the truth and `B` the prediction, this is TP / (TP + FP + FN). Pixels that both leave blank do not appear in it, so a large background cannot flatter the score, as it would flatter accuracy. The F1 of the pixels, 2 TP / (2 TP + FP + FN), is also used, under the name **Dice coefficient** (Dice 係数). It equals 2 IoU / (1 + IoU), so it is never the smaller of the two.

# %% [markdown] lang="ja" role="solution"
# `A` を正解、`B` を予測とすると、これは TP / (TP + FP + FN) です。両方とも背景である画素は式に現れないので、正解率と違って、背景が広いだけで値がよくなることはありません。画素についての F1 である 2 TP / (2 TP + FP + FN) もよく使われ、**Dice 係数**（Dice coefficient）と呼ばれます。これは 2 IoU / (1 + IoU) に等しく、常に IoU 以上です。

# %% [markdown] lang="en"
# ### Exercise 4: a third average
#
# scikit-learn also offers `average="weighted"`, in which each class's F1 counts in proportion to its number of *actual* examples. Compute it from a confusion matrix `M`, whose rows are the actual classes. Every class has at least one correctly classified example.

# %% [markdown] lang="ja"
# ### 演習 4: 3 つ目の平均
#
# scikit-learn には `average="weighted"` という平均もあります。クラスごとの F1 を、実際にそのクラスであるデータの件数に比例した重みで平均するものです。行が正解のクラスを表す混同行列 `M` から、この値を求めてください。どのクラスにも、正しく分類されたデータが 1 件以上あるものとします。


# %% exercise="weighted_f1"
def weighted_f1(M: Array) -> float:
    """Return the mean F1, weighted by the classes' sizes."""
    # BEGIN SOLUTION
    actual, predicted = M.sum(axis=1), M.sum(axis=0)
    f1 = 2 * np.diag(M) / (actual + predicted)
    return np.sum(f1 * actual) / M.sum()
    # END SOLUTION


#: Return the mean F1, weighted by the classes' sizes. => クラスの件数で重み付けした F1 の平均を返す。


# %% [markdown] lang="en" role="hint"
# A class's F1 is twice its diagonal entry, divided by its row's sum plus its column's sum. Which of those sums counts the actual examples?

# %% [markdown] lang="ja" role="hint"
# 各クラスの F1 は、対角成分の 2 倍を「行の和 + 列の和」で割った値です。正解の件数を表すのは、どちらの和でしょうか。

# %% [markdown] lang="en" role="solution"
# `axis=1` sums along each row and gives the actual counts. With these weights the large classes dominate again, so the weighted average hides rare classes much as the micro average does.

# %% [markdown] lang="ja" role="solution"
# `axis=1` で行ごとに合計すると、正解の件数が得られます。この重みでは件数の多いクラスがやはり支配的になるので、マイクロ平均と同じように、まれなクラスの成績は見えにくくなります。

# %% [markdown] lang="en"
# ### Exercise 5: all distances by one matrix product
#
# Brute force is fast in practice because it can be written as a matrix product. Return the *squared* Euclidean distance from each row of `Q` to each row of `X`, with a row for each query. Use NumPy only, with no loop and no three-dimensional array.

# %% [markdown] lang="ja"
# ### 演習 5: 行列の積 1 回で距離をすべて求める
#
# 全探索が実用上は速いのは、行列の積で書けるからです。`Q` の各行から `X` の各行までのユークリッド距離の二乗を、クエリ 1 件を 1 行とする表にして返してください。使ってよいのは NumPy だけで、ループと 3 次元の配列は使えません。


# %% exercise="squared_distances"
def squared_distances(Q: Array, X: Array) -> Array:
    """Return the table of squared distances."""
    # BEGIN SOLUTION
    q_squared = np.sum(Q**2, axis=1, keepdims=True)
    x_squared = np.sum(X**2, axis=1)
    return q_squared - 2 * Q @ X.T + x_squared
    # END SOLUTION


#: Return the table of squared distances. => 距離の二乗の表を返す。


# %% [markdown] lang="en" role="hint"
# Like $(q - x)^2$, the squared distance expands to $\lVert \mathbf{q} \rVert^2 - 2 \mathbf{q}^\top \mathbf{x} + \lVert \mathbf{x} \rVert^2$. `Q @ X.T` holds all the dot products, and [broadcasting](A1_numpy_and_pandas.ipynb#broadcasting) can add the rest.

# %% [markdown] lang="ja" role="hint"
# 距離の二乗は、$(q - x)^2$ と同じ要領で $\lVert \mathbf{q} \rVert^2 - 2 \mathbf{q}^\top \mathbf{x} + \lVert \mathbf{x} \rVert^2$ と展開できます。内積はすべて `Q @ X.T` に入っています。残りの項は、[ブロードキャスト](A1_numpy_and_pandas.ipynb#broadcasting)で足せます。

# %% [markdown] lang="en" role="solution"
# The queries' squared lengths form a column and the stored rows' form a row, and broadcasting spreads both over the table. Rounding can leave a tiny negative number where the distance is zero, so cut the result off at zero before taking a square root.

# %% [markdown] lang="ja" role="solution"
# クエリの長さの二乗を縦に、登録データの長さの二乗を横に並べると、ブロードキャストで表全体に足されます。距離が 0 の箇所では、丸め誤差でごく小さな負の値が出ることがあります。平方根をとる場合は、先に負の値を 0 に置き換えましょう。

# %% [markdown] lang="en"
# ### Exercise 6: the perplexity of a whole text
#
# A language model was scored one sentence at a time. Sentence $s$ has `lengths[s]` words and the perplexity `perplexities[s]`. Return the perplexity of all the words together.

# %% [markdown] lang="ja"
# ### 演習 6: 文章全体のパープレキシティ
#
# ある言語モデルを 1 文ずつ評価しました。文 $s$ の単語数は `lengths[s]`、パープレキシティは `perplexities[s]` です。すべての単語をまとめたときのパープレキシティを返してください。


# %% exercise="pooled_perplexity"
def pooled_perplexity(perplexities: Array, lengths: Array) -> float:
    """Return the perplexity per word over all the sentences."""
    # BEGIN SOLUTION
    total_loss = np.sum(lengths * np.log(perplexities))
    return np.exp(total_loss / lengths.sum())
    # END SOLUTION


#: Return the perplexity per word over all the sentences. => すべての文をまとめたパープレキシティを返す。


# %% [markdown] lang="en" role="hint"
# The logarithm of a sentence's perplexity is its mean loss per word. What is its total loss?

# %% [markdown] lang="ja" role="hint"
# 文のパープレキシティの対数は、1 単語あたりの損失の平均です。では、その文の損失の合計はいくつでしょうか。

# %% [markdown] lang="en" role="solution"
# Losses add up and perplexities do not. Go back to the losses, add them, divide by the number of words, and only then exponentiate. It is a micro average: every word counts the same, not every sentence.

# %% [markdown] lang="ja" role="solution"
# 損失は足し合わせられますが、パープレキシティは足せません。いったん損失に戻して合計し、単語数で割ってから、最後に指数関数で戻します。文ではなく単語を同じ重みで数えるので、これはマイクロ平均です。

# %% [markdown] lang="en"
# ### Exercise 7: the 11-point AP
#
# An older form of AP reads the curve at the 11 recalls $0, 0.1, \ldots, 1$. At each, it takes the highest precision among the ranks whose recall is at least that large, or 0 if there are none, and then it averages the 11 values. Compute it for a list of `hits` with `N` relevant items in all.

# %% [markdown] lang="ja"
# ### 演習 7: 11 点補間の AP
#
# AP には、再現率 $0, 0.1, \ldots, 1$ の 11 点で曲線を読み取る、古くからの定義もあります。各点について、再現率がその値以上になる順位だけを見て適合率の最大値をとり（該当する順位がなければ 0）、11 個の値を平均します。リスト `hits` と正解の総数 `N` から、この値を求めてください。


# %% exercise="eleven_point_ap"
def eleven_point_ap(hits: Array, N: int) -> float:
    """Return the mean interpolated precision at 11 recalls."""
    # BEGIN SOLUTION
    P = precision_at_ranks(hits)
    R = np.cumsum(hits) / N
    heights = []
    for level in np.arange(11) / 10:
        heights.append(P[level <= R].max(initial=0))
    return np.mean(heights)
    # END SOLUTION


#: Return the mean interpolated precision at 11 recalls. => 11 点での補間適合率の平均を返す。


# %% [markdown] lang="en" role="hint"
# Compute the precision and the recall at every rank, and select ranks with a Boolean mask. `.max(initial=0)` gives 0 for an empty selection.

# %% [markdown] lang="ja" role="hint"
# すべての順位で適合率と再現率を求め、真偽値のマスクで順位を選びます。`.max(initial=0)` とすれば、該当がないときに 0 が返ります。

# %% [markdown] lang="en" role="solution"
# This samples the interpolated curve where the lesson took its exact area, so the two differ a little, and scores computed by different rules should not be compared. Recalls that the list never reaches count as 0, which is how the missed items are paid for.

# %% [markdown] lang="ja" role="solution"
# 本文では補間した曲線の面積を厳密に求めましたが、こちらは 11 点で代表させるので、値が少し異なります。定義の違う AP どうしを比べてはいけません。リストが到達しなかった再現率は 0 として数えられ、これが見逃しに対するペナルティになります。

# %% [markdown] lang="en"
# ### Exercise 8: how many dimensions does the search need?
#
# [PCA](05_pca.ipynb) squeezes rows into a few new features, the components. `pca = PCA(n_components).fit(X)` learns how, and `pca.transform` applies it. Fit it to the stored images `X`, transform both them and the queries `Q`, and return the mAP of the Euclidean search; `y` and `y_query` are their digits. Then investigate in a cell of your own, with `X_stored`, `y_stored`, `X_valid` and `y_valid`: how few components keep the mAP of all 64 pixels? If you have run the deeper part of {ref:kd-tree}, ask `tree_work` how much a kd-tree then saves.

# %% [markdown] lang="ja"
# ### 演習 8: 検索には何次元必要か
#
# [主成分分析（PCA）](05_pca.ipynb)は、データを少数の新しい説明変数（主成分）に圧縮する方法です。`pca = PCA(n_components).fit(X)` で学習し、`pca.transform` で変換（射影）します。登録データ `X` で学習し、`X` とクエリ `Q` の両方を変換して、ユークリッド距離による検索の mAP を返してください。`y` と `y_query` は、それぞれの数字です。できたらセルを追加し、`X_stored`、`y_stored`、`X_valid`、`y_valid` で調べてみましょう。64 画素すべてを使った場合の mAP を保つには、主成分がいくつあれば足りるでしょうか。{ref:kd-tree} の発展の部分を実行してあれば、そのとき kd 木で計算をどれだけ省けるかも、`tree_work` で測れます。


# %% exercise="map_after_pca"
def map_after_pca(
    X: Array, y: Array, Q: Array, y_query: Array, n_components: int
) -> float:
    """Return the mAP of the search in the first components."""
    # BEGIN SOLUTION
    pca = PCA(n_components).fit(X)
    order = rank(pca.transform(Q), pca.transform(X))
    return query_aps(y[order], y_query).mean()
    # END SOLUTION


#: Return the mAP of the search in the first components. => 主成分に変換してから検索したときの mAP を返す。


# %% [markdown] lang="en" role="hint"
# Fit once and call `transform` twice. `rank` gives row numbers, and `query_aps` wants the labels of those rows.

# %% [markdown] lang="ja" role="hint"
# 学習は 1 回、`transform` は 2 回です。`rank` が返すのは行番号で、`query_aps` に渡すのはその行のラベルです。

# %% [markdown] lang="en" role="solution"
# The queries must go through the same projection as the stored rows; a PCA of their own would put them on different axes. The last components hold little of any distance, and you should find that most can go: a moderate number of components even beats all the pixels. And the first ones gather the spread into a few features, which is just what a kd-tree's pruning needs, so the tree now skips most of the points.

# %% [markdown] lang="ja" role="solution"
# クエリには、登録データと同じ射影を適用しなければなりません。クエリだけで PCA を学習し直すと、軸が変わってしまいます。後ろのほうの主成分は距離にほとんど寄与しないので、大半は捨てられます。ほどよい個数なら、全画素を使うよりも mAP がよくなるはずです。また、主成分に変換するとばらつきが少数の軸に集まり、枝刈りがよく効くので、kd 木は大半の点を省けるようになります。

# %% [markdown] lang="en" part="discussion"
# - The cosine ignores a faint pen. What else should a search for digits ignore, and does any distance in this chapter do so?
# - An index has a recall of only 80%, yet the vote of its neighbors is as accurate as that of the exact ones. How can that be, and in what application would the missing 20% matter?
# - Think of a prediction problem from your own work. Is the answer that gets used a label, a probability, a ranking or a place? Which metric would you report, and what would it hide?

# %% [markdown] lang="ja"
# - コサイン距離は、ペンのかすれを無視できました。数字の検索では、ほかに何を無視できるとよいでしょうか。この章の距離の中に、それができるものはあるでしょうか。
# - あるインデックスは再現率が 80% しかないのに、多数決の正解率は厳密な探索と変わりませんでした。なぜそのようなことが起こるのでしょうか。残りの 20% が問題になるのは、どんな用途でしょうか。
# - 自分の仕事や研究にある予測の問題を 1 つ考えてください。実際に使われる答えは、ラベル、確率、順位、位置のどれでしょうか。どの指標を報告しますか。その指標では、何が見えなくなるでしょうか。
