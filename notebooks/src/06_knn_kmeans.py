# %% [markdown] lang="en"
# # 6. Nearest neighbors and k-means
#
# A laboratory has analyzed 178 wines. A new bottle arrives: which grape is it made from? You could look up the wines that resemble it most, and go by their labels. And if all the labels had come off, could you still sort the bottles into their kinds? This chapter answers the first question with k-nearest neighbors and the second with k-means. Both rest on one idea, that things which are close together are alike, and both are only as good as the way you measure "close".
#
# By the end you will be able to
#
# - classify and predict by the k nearest neighbors, and explain what k does to the result,
# - derive both steps of k-means from one loss, and explain why it stops,
# - write both methods and k-means++ in NumPy, and get the same answers as scikit-learn, and
# - choose each method's k, and recognize data on which the method will mislead you.
#
# You need [cross-validation](00_modeling_process.ipynb#cross-validation) and [standardization](00_modeling_process.ipynb#standardization), and a little [NumPy](A1_numpy_and_pandas.ipynb#arrays). If you want a break, take it between the two methods.

# %% [markdown] lang="ja"
# # 6. k近傍法と k-means
#
# ある研究所に、178 本のワインの成分分析の結果があります。そこへ新しい 1 本が届きました。ブドウの品種は何でしょうか。成分のよく似たワインを探して、そのラベルを見れば見当がつきそうです。では、ラベルがすべてはがれてしまっていたら、ワインを種類ごとに仕分けられるでしょうか。この章では、1 つ目の問いに k近傍法で、2 つ目の問いに k-means で答えます。どちらも「近いものは似ている」という考えに基づいていて、結果の良し悪しは「近さ」の測り方で決まります。
#
# この章の目標は次のとおりです。
#
# - k近傍法で分類と回帰ができ、k が結果に与える影響を説明できる。
# - k-means の 2 つの手順を 1 つの損失から導き、反復が止まる理由を説明できる。
# - 2 つの手法と k-means++ を NumPy で実装し、scikit-learn と同じ結果を出せる。
# - 2 つの手法の k を適切に選べる。また、それぞれの手法が苦手とするデータを見分けられる。
#
# 前提となるのは、[交差検証](00_modeling_process.ipynb#cross-validation)と[標準化](00_modeling_process.ipynb#standardization)、それに [NumPy の基本](A1_numpy_and_pandas.ipynb#arrays)です。休憩するなら、k-means に入る前がよいでしょう。

# %% part="setup" include="setup"

# %%
import numpy as np
import pandas as pd
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics
from sklearn.cluster import KMeans
from sklearn.datasets import make_moons
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    GridSearchCV,
    StratifiedKFold,
    cross_val_score,
    train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

import helpers
from helpers import Array
from mlcourse import practice

helpers.set_up(language="en")

# %% [markdown] lang="en" part="lesson" section="knn"
# ## Let the neighbors vote
#
# We have six points, each with two features and a class, 0 or 1. Which class should we give to a new point, the query $\mathbf{q} = (3, 2)$?
#
# First we must say what "near" means. The **Euclidean distance** (ユークリッド距離) is the [length of the straight line](A2_linear_algebra.ipynb#dot) between two points. Square the difference in each of the $d$ features, add the squares up, and take the root. Here $q_m$ and $x_{im}$ are feature $m$ of the query and of row $i$:
#
# $$
# \lVert \mathbf{q} - \mathbf{x}_i \rVert = \sqrt{\sum_{m=1}^{d} (q_m - x_{im})^2}
# $$
#
# The root does not change which distance is smaller, so to rank the points we can skip it. For the point $(2, 1)$, the squared distance is $(3 - 2)^2 + (2 - 1)^2 = 2$. Here are all six:
#
# | row $i$ | 0 | 1 | 2 | 3 | 4 | 5 |
# |---|---|---|---|---|---|---|
# | $\mathbf{x}_i$ | (0, 0) | (1, 2) | (2, 1) | (4, 2) | (4, 4) | (6, 3) |
# | class $y_i$ | 0 | 0 | 0 | 1 | 1 | 1 |
# | squared distance | 13 | 4 | 2 | 1 | 5 | 10 |
#
# The method of **k-nearest neighbors** (k近傍法, kNN) takes the $k$ nearest rows and holds a **majority vote** (多数決). With $k = 1$, which is called the **nearest neighbor rule** (最近傍法), row 3 decides: class 1. With $k = 3$, rows 2 and 1 join in, and class 0 wins by two votes to one. The vote is a small poll of the neighborhood, so a class's share of it estimates that class's probability.
#
# In code, `X_six - q` subtracts `q` from every row, and `axis=1` [adds along each row](A1_numpy_and_pandas.ipynb#axis).

# %% [markdown] lang="ja"
# ## 近くの点で多数決をとる
#
# 6 個の点があり、それぞれについて、2 つの説明変数の値とクラス（0 または 1）がわかっているとします。新しい点 $\mathbf{q} = (3, 2)$ は、どちらのクラスに分類すべきでしょうか。このように予測の対象となる点を、クエリ（query）と呼びます。
#
# まず、「近い」の意味を決めます。[2 点を結ぶ線分の長さ](A2_linear_algebra.ipynb#dot)を**ユークリッド距離**（Euclidean distance）といいます。$d$ 個の説明変数それぞれの差を二乗して足し、平方根をとれば求まります。$q_m$ と $x_{im}$ は、クエリと $i$ 番の点の、$m$ 番目の説明変数の値です。
#
# $$
# \lVert \mathbf{q} - \mathbf{x}_i \rVert = \sqrt{\sum_{m=1}^{d} (q_m - x_{im})^2}
# $$
#
# 平方根をとっても大小関係は変わらないので、近い順に並べるだけなら二乗のままでかまいません。たとえば、点 $(2, 1)$ までの距離の二乗は $(3 - 2)^2 + (2 - 1)^2 = 2$ です。6 点すべてについて計算すると、次のようになります。
#
# | 行番号 $i$ | 0 | 1 | 2 | 3 | 4 | 5 |
# |---|---|---|---|---|---|---|
# | $\mathbf{x}_i$ | (0, 0) | (1, 2) | (2, 1) | (4, 2) | (4, 4) | (6, 3) |
# | クラス $y_i$ | 0 | 0 | 0 | 1 | 1 | 1 |
# | 距離の二乗 | 13 | 4 | 2 | 1 | 5 | 10 |
#
# 近いほうから $k$ 個の点を選び、**多数決**（majority vote）でクラスを決めるのが **k近傍法**（k-nearest neighbors, kNN）です。選ばれた点を近傍（きんぼう）と呼びます。$k = 1$ の場合は特に**最近傍法**（nearest neighbor rule）といい、この例では 3 番の点だけを見て、クラス 1 と答えます。$k = 3$ なら 2 番と 1 番も加わり、2 対 1 でクラス 0 になります。多数決は、近所での小さなアンケートのようなものです。ですから、各クラスの得票率は、そのクラスである確率の推定値として使えます。
#
# コードにしましょう。`X_six - q` ですべての行から `q` を引き、`axis=1` で[行ごとに合計](A1_numpy_and_pandas.ipynb#axis)します。

# %%
X_six = np.array([[0, 0], [1, 2], [2, 1], [4, 2], [4, 4], [6, 3]])
y_six = np.array([0, 0, 0, 1, 1, 1])
q = np.array([3, 2])
squares = np.sum((X_six - q) ** 2, axis=1)
print(squares)

# %% [markdown] lang="en"
# That is the last line of the table. Next, `np.argsort` lists the [row numbers from the smallest value up](A1_numpy_and_pandas.ipynb#indexing). `np.bincount` counts how often 0, 1, … occur, and `argmax` gives the position of the largest count.

# %% [markdown] lang="ja"
# 表の最後の行と同じ値です。次に、`np.argsort` で[値の小さい順に行番号を並べ](A1_numpy_and_pandas.ipynb#indexing)、先頭の 3 つを取り出します。`np.bincount` は 0, 1, … がそれぞれ何回現れるかを数え、`argmax` は最大値の位置を返します。

# %%
near = np.argsort(squares)[:3]
votes = np.bincount(y_six[near])
print("rows:", near, " votes:", votes, " class:", votes.argmax())
#: rows: => 近傍の行番号:
#: votes: => 票数:
#: class: => クラス:

# %% [markdown] lang="en"
# Class 0 wins, as it did by hand. For many queries we want a table of distances, with an entry for every pair of rows. We fill it one column at a time.

# %% [markdown] lang="ja"
# 手計算と同じく、クラス 0 になりました。クエリがたくさんあるときは、すべての組み合わせの距離を表にしておくと便利です。この表を 1 列ずつ埋める関数を作ります。


# %% tags=["definition"]
def squared_distances(A: Array, B: Array) -> Array:
    """D[i, j] is the squared distance from A[i] to B[j]."""
    D = np.zeros((len(A), len(B)))
    for j in range(len(B)):
        D[:, j] = np.sum((A - B[j]) ** 2, axis=1)
    return D


#: D[i, j] is the squared distance from A[i] to B[j]. => D[i, j] は、A[i] から B[j] までの距離の二乗。


# %% [markdown] lang="en"
# You will often see this written without a loop. Let `Q` be a table with a query in each row. For 5 queries, `Q[:, np.newaxis]` has shape (5, 1, 2). Subtracting `X_six`, of shape (6, 2), [broadcasts](A1_numpy_and_pandas.ipynb#broadcasting) it to (5, 6, 2), the differences of all pairs, and `axis=2` adds over the features.

# %% [markdown] lang="ja"
# 同じ計算をループなしで書いたコードも、よく見かけます。クエリを 1 行に 1 個ずつ並べた表を `Q` とします。クエリが 5 個なら、`Q[:, np.newaxis]` の形状は (5, 1, 2) です。ここから形状 (6, 2) の `X_six` を引くと、[ブロードキャスト](A1_numpy_and_pandas.ipynb#broadcasting)によって、すべての組の差が形状 (5, 6, 2) で得られます。これを二乗し、`axis=2` で説明変数について合計します。

# %%
Q = np.array([[3, 2]])  # a table with one query
D = np.sum((Q[:, np.newaxis] - X_six) ** 2, axis=2)
assert_allclose(D, squared_distances(Q, X_six))
#: a table with one query => クエリが 1 個だけの表

# %% [markdown] lang="en"
# The two agree. The classifier sorts each row of that table, and holds one vote for each query.

# %% [markdown] lang="ja"
# 2 つの書き方は一致しました。あとは、この表を行ごとに並べ替えて近傍を求め、クエリごとに多数決をとれば、分類器の完成です。


# %% tags=["definition"]
def neighbors(X: Array, Q: Array, k: int) -> Array:
    """For each query, the row numbers of its k nearest rows of X."""
    return np.argsort(squared_distances(Q, X), axis=1)[:, :k]


def knn_classify(X: Array, y: Array, Q: Array, k: int) -> Array:
    answers = []
    for near in neighbors(X, Q, k):
        votes = np.bincount(y[near])
        answers.append(votes.argmax())
    return np.array(answers)


#: For each query, the row numbers of its k nearest rows of X. => 各クエリに近い X の行を k 個選び、その行番号を返す。


# %% [markdown] lang="en"
# Think of a circle that grows around the query until it holds $k$ points. Move the slider, and watch the answer change as each voter comes in.

# %% [markdown] lang="ja"
# クエリを中心とする円を、$k$ 個の点が入るまで広げていくと考えてください。スライダーを動かして、投票する点が 1 つ増えるたびに、答えがどう変わるかを見てみましょう。

# %% tags=["fold"] alt_en="Six points of two classes around a query. A circle centered on the query holds its three nearest points, two of class 0 and one of class 1." alt_ja="クエリのまわりにある 2 クラス 6 個の点。クエリを中心とする円に近傍の 3 点が入り、うち 2 点がクラス 0、1 点がクラス 1。"
# Figure: the vote
from matplotlib.patches import Circle

class_names = ["class 0", "class 1"]


def draw_vote(k: int = 3) -> None:
    near, winner = (
        neighbors(X_six, Q, k)[0],
        knn_classify(X_six, y_six, Q, k)[0],
    )
    zeros, ones = np.bincount(y_six[near], minlength=2)
    title = f"k = {k}: the vote is {zeros} to {ones}, so class {winner}"
    ax = helpers.figure(title, "x1", "x2")
    helpers.plot_classes(X_six, y_six, class_names)
    ax.plot(3, 2, "*", color="black", markersize=13, label="query")
    radius = np.sqrt(squared_distances(Q, X_six[near]).max())
    ax.add_patch(Circle((3, 2), radius, color=helpers.GRAY, alpha=0.15))
    x1, x2 = X_six[near].T
    ax.plot(x1, x2, "o", color="black", fillstyle="none", ms=13, label="voters")
    ax.set(xlim=(-2, 8), ylim=(-1, 5), xticks=range(-2, 9), aspect="equal")
    helpers.show()


helpers.sliders(draw_vote, {"k": "neighbors k"}, k=range(1, 7))
for k, winner in [(1, 1), (2, 0), (3, 0), (5, 1)]:
    assert knn_classify(X_six, y_six, Q, k) == winner
    assert KNeighborsClassifier(k).fit(X_six, y_six).predict(Q) == winner
weighted = KNeighborsClassifier(2, weights="distance").fit(X_six, y_six)
assert weighted.predict(Q) == 1
#: Figure: the vote => 図: 多数決
#: class 0 => クラス 0
#: class 1 => クラス 1
#: k = {k}: the vote is {zeros} to {ones}, so class {winner} => k = {k}: {zeros} 対 {ones} で、答えはクラス {winner}
#: query => クエリ
#: voters => 投票する点
#: neighbors k => 近傍の数 k

# %% [markdown] lang="en"
# At $k = 2$ the vote is tied. `argmax` returns the first of the largest values, so class 0 wins, and scikit-learn has the same arbitrary rule. With two classes an odd $k$ prevents ties; with three it does not, since three voters can name three classes. A better tie-breaker is scikit-learn's `weights="distance"`, which gives nearer points a vote of one over their distance. At $k = 2$ that is $1$ against $1 / \sqrt{2}$, so class 1 wins. Distances can tie too, and then the order of the rows can decide who votes.

# %% [markdown] lang="ja"
# $k = 2$ では、1 対 1 の同数です。`argmax` は最大値のうち最初のものを返すので、番号の小さいクラス 0 が選ばれます。深い理由のない決め方ですが、scikit-learn も同じです。2 クラスなら、$k$ を奇数にすれば同数を避けられます。3 クラスでは、3 票が 3 つに割れることがあるので、奇数でも避けられません。もっとよいのは、近い点の票ほど重く数える方法です。scikit-learn で `weights="distance"` と指定すると、距離の逆数が票の重みになります。$k = 2$ なら $1$ 対 $1 / \sqrt{2}$ で、クラス 1 の勝ちです。なお、距離が等しい点があるときは、どちらが近傍に入るかが、行の並び順で変わることもあります。

# %% [markdown] lang="en" tags=["deeper"]
# ### Why a vote is the right thing to do
#
# Write $N_k(\mathbf{q})$ for the set of the $k$ nearest rows. If the mix of classes changes slowly from place to place, these rows are a sample of what happens at $\mathbf{q}$ itself. So the share of class $t$ among them estimates the [probability of that class given $\mathbf{q}$](A4_probability.ipynb#conditional):
#
# $$
# \begin{aligned}
# \hat{P}(y = t \mid \mathbf{q}) &= \frac{1}{k} \sum_{i \in N_k(\mathbf{q})} [y_i = t] \\
# \hat{y} &= \arg\max_{t} \hat{P}(y = t \mid \mathbf{q})
# \end{aligned}
# $$
#
# $i \in N_k(\mathbf{q})$ says that the sum runs over the rows in that set. The square bracket is 1 when the statement in it is true and 0 otherwise, so the sum counts the votes. $\arg\max$ means "the $t$ that makes this largest". If we answer $t$, we are wrong with probability $1 - P(y = t \mid \mathbf{q})$, and the most probable class makes that smallest. `predict_proba` returns these shares, here $2/3$ and $1/3$ for the vote of two to one.

# %% [markdown] lang="ja"
# ### なぜ多数決でよいのか
#
# $\mathbf{q}$ に近い $k$ 個のデータの集合を、$N_k(\mathbf{q})$ と書きます。クラスの混ざり具合が場所によってゆるやかにしか変わらないなら、この $k$ 個は、$\mathbf{q}$ の位置で集めた標本とみなせます。そこで、クラス $t$ の得票率を、[$\mathbf{q}$ がそのクラスである確率](A4_probability.ipynb#conditional)の推定値とします。
#
# $$
# \begin{aligned}
# \hat{P}(y = t \mid \mathbf{q}) &= \frac{1}{k} \sum_{i \in N_k(\mathbf{q})} [y_i = t] \\
# \hat{y} &= \arg\max_{t} \hat{P}(y = t \mid \mathbf{q})
# \end{aligned}
# $$
#
# $i \in N_k(\mathbf{q})$ は、この集合に属する $i$ について足すという意味です。角括弧は、中の条件が成り立てば 1、成り立たなければ 0 を表すので、その和は票数です。$\arg\max$ は「この値を最大にする $t$」という意味です。$t$ と答えて間違える確率は $1 - P(y = t \mid \mathbf{q})$ ですから、最も確率の高いクラスを答えれば、誤りが最も少なくなります。`predict_proba` が返すのは、この得票率です。先ほどの 2 対 1 の例なら、$2/3$ と $1/3$ になります。

# %%
KNeighborsClassifier(n_neighbors=3).fit(X_six, y_six).predict_proba(Q)

# %% [markdown] lang="en" part="task" section="regions"
# ## Course task: the regions of a kNN classifier
#
# Draw 25 points around $(-1, -1)$ and 25 around $(1, 1)$, with a standard deviation of 1, and classify with $k = 3$. [`rng.normal`](A1_numpy_and_pandas.ipynb#random) makes the scatter around a center. `np.vstack` stacks the clouds into one table, and `np.repeat` makes the labels 0, …, 0, 1, …, 1. The square brackets are a [list comprehension](A1_numpy_and_pandas.ipynb#python).

# %% [markdown] lang="ja"
# ## 課題: k近傍法の決定領域
#
# $(-1, -1)$ のまわりに 25 点、$(1, 1)$ のまわりに 25 点を標準偏差 1 で生成し、$k = 3$ で分類します。中心からのずれは、[乱数](A1_numpy_and_pandas.ipynb#random) `rng.normal` で作ります。`np.vstack` は、点のかたまりを縦につないで 1 つの表にします。`np.repeat` は、0, …, 0, 1, …, 1 というラベルを作ります。角括弧の行は、[リスト内包表記](A1_numpy_and_pandas.ipynb#python)です。


# %%
def make_clouds(centers: Array, size: int, seed: int) -> tuple[Array, Array]:
    rng = np.random.default_rng(seed)
    clouds = [center + rng.normal(size=(size, 2)) for center in centers]
    return np.vstack(clouds), np.repeat(range(len(centers)), size)


# %% [markdown] lang="en"
# We draw 1,000 more points as a test set, and compare our answers with scikit-learn's on all of them. `assert_array_equal` checks that two arrays are exactly the same.

# %% [markdown] lang="ja"
# 同じ方法でテストデータを 1,000 点生成し、そのすべてについて、自作の関数と scikit-learn の予測を比べます。`assert_array_equal` は、2 つの配列が完全に等しいことを確かめます。

# %%
two_centers = np.array([[-1, -1], [1, 1]])
X_two, y_two = make_clouds(two_centers, size=25, seed=2)
X_new, y_new = make_clouds(two_centers, size=500, seed=5)

# %%
predicted = knn_classify(X_two, y_two, X_new, k=3)
library = KNeighborsClassifier(n_neighbors=3).fit(X_two, y_two)
assert_array_equal(predicted, library.predict(X_new))
practice.record(task_knn_accuracy=np.mean(predicted == y_new))

# %% [markdown] lang="en"
# They agree, and about 0.9 of the answers are right. To see the whole classifier, we use every point of a fine grid as a query, and color it by the answer. Each color is one class's region. The color changes at the **decision boundary** (決定境界). Look at its shape, and then slide $k$ down to 1 and up to 49.

# %% [markdown] lang="ja"
# 予測はすべて一致し、正解率は約 0.9 です。分類器の全体像を見るために、細かい格子の各点をクエリにして、予測したクラスで塗り分けましょう。同じ色の範囲がそのクラスの決定領域で、色が切り替わる線が**決定境界**（decision boundary）です。その形を見たあと、スライダーで $k$ を 1 まで下げたり、49 まで上げたりしてみてください。


# %% tags=["fold"] alt_en="Two overlapping clouds of 25 points, over the regions that kNN gives to each class. The boundary runs diagonally between them and is jagged." alt_ja="一部が重なる 25 点ずつのかたまりと、k近傍法による決定領域。境界は 2 つのかたまりの間を斜めに走り、ぎざぎざしている。"
# Figure: the regions of the two classes
def draw_regions(k: int = 3) -> None:
    def predict(Q: Array) -> Array:
        return knn_classify(X_two, y_two, Q, k)

    train = np.mean(predict(X_two) == y_two)
    test = np.mean(predict(X_new) == y_new)
    title = f"k = {k}: training accuracy {train:.3f}, test accuracy {test:.3f}"
    helpers.figure(title, "x1", "x2")
    helpers.plot_regions(predict, X_two, y_two, class_names, resolution=100)
    helpers.show()


helpers.sliders(draw_regions, {"k": "neighbors k"}, k=range(1, 50, 2))
assert_allclose(np.mean(predicted == y_new), 0.9, atol=0.02)
for answers in [X_new.sum(axis=1) > 0, knn_classify(X_two, y_two, X_new, 49)]:
    assert_allclose(np.mean(answers == y_new), 0.92, atol=0.005)
#: Figure: the regions of the two classes => 図: 2 つのクラスの決定領域
#: k = {k}: training accuracy {train:.3f}, test accuracy {test:.3f} => k = {k}: 正解率は訓練データで {train:.3f}、テストデータで {test:.3f}
#: neighbors k => 近傍の数 k

# %% [markdown] lang="en"
# The boundary roughly follows the line $x_1 + x_2 = 0$, halfway between the two centers. Even that ideal line is right only 92% of the time, because the clouds overlap. The kinks merely follow the chance positions of 50 points. Here $k = 49$ does as well as the ideal line, but only because the classes are equally large and a straight boundary has no detail to lose.

# %% [markdown] lang="ja"
# 境界は、2 つの中心のちょうど中間を通る直線 $x_1 + x_2 = 0$ に、おおむね沿っています。かたまりが重なっているので、この理想的な直線でも正解率は 92% です。境界の細かな凹凸は、50 点がたまたまその位置にあったためにできたもので、意味はありません。この例では、$k = 49$ でも理想的な直線と同じくらい当たります。ただしそれは、2 クラスの件数が等しく、最良の境界が単純な直線だからです。

# %% [markdown] lang="en" part="lesson" section="choosing-neighbors"
# ## How many neighbors
#
# Start with $k = 1$. Give each training point the part of the plane to which it is the nearest. These cells form a **Voronoi diagram** (ボロノイ図). Here it is for our six points. Look at where the edge between two points runs.

# %% [markdown] lang="ja"
# ## 近傍の数をどう決めるか
#
# まず $k = 1$ の場合を考えます。どの訓練データに最も近いかで平面を区切ると、各点のまわりに、その点の縄張りのような領域ができます。この区切り方を**ボロノイ図**（Voronoi diagram）といいます。最初の 6 点で描いてみましょう。隣り合う 2 点の間で、境目がどこを通るかに注目してください。


# %% tags=["fold"] alt_en="The plane cut into six cells with straight edges, one around each point. The cells take their point's class, and the query lies in a cell of class 1." alt_ja="平面を直線で区切った 6 つの領域。各領域に点が 1 つずつあり、その点のクラスの色で塗られている。クエリはクラス 1 の領域にある。"
# Figure: the Voronoi cells of the six points
from matplotlib.axes import Axes
from scipy.spatial import Voronoi


def draw_cells(ax: Axes, points: Array, colors: Array) -> None:
    far = 1000 * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    diagram = Voronoi(np.vstack([points, far]))
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
    for region, color in zip(diagram.point_region, colors):
        x1, x2 = diagram.vertices[diagram.regions[region]].T
        fill = (helpers.COLORS[color], 0.12)
        ax.fill(x1, x2, facecolor=fill, edgecolor=helpers.GRAY, zorder=0)


ax = helpers.figure("With k = 1, each point decides its own cell", "x1", "x2")
helpers.plot_classes(X_six, y_six, class_names)
ax.plot(3, 2, "*", color="black", markersize=13, label="query")
ax.set(xlim=(-2, 8), ylim=(-1, 5), xticks=range(-2, 9), aspect="equal")
draw_cells(ax, X_six, y_six)
helpers.show()
#: Figure: the Voronoi cells of the six points => 図: 6 点のボロノイ図
#: With k = 1, each point decides its own cell => k = 1 では、各点が自分の領域のクラスを決める
#: query => クエリ

# %% [markdown] lang="en"
# Each edge is straight, and lies halfway between two points: it is their perpendicular bisector. Every point is in its own cell, so the training accuracy is 1, unless identical rows have different classes. At the other extreme, $k = n$, everyone votes on every query, and the largest class always wins.
#
# To see what lies in between, take 200 noisy points on two interlocking half moons. Look for islands on the left, and for the lost curve on the right.

# %% [markdown] lang="ja"
# 境目はどれも直線で、2 点のちょうど真ん中を通ります。2 点を結ぶ線分の垂直二等分線です。どの点も自分の領域の中にあるので、訓練データでの正解率は 1 になります（同じ位置にクラスの違う点がある場合を除きます）。反対の極端は $k = n$ です。毎回すべての点が投票するので、どこでも、件数の最も多いクラスが答えになります。
#
# その中間を見るために、かみ合った 2 つの三日月にノイズを加えた 200 点を使います。左の図では飛び地に、右の図では境界のカーブが失われる様子に注目してください。

# %%
X_moon, y_moon = make_moons(200, noise=0.3, random_state=3)

# %% tags=["fold"] alt_en="Three kNN boundaries on two half moons: ragged with islands at k = 1, a smooth S at k = 15, and almost straight at k = 127." alt_ja="2 つの三日月形のデータに対する k近傍法の境界。k = 1 では飛び地があり、k = 15 では滑らかな S 字、k = 127 ではほぼ直線。"
# Figure: three values of k
title = "A larger k gives a smoother boundary"
subtitles = ["k = 1", "k = 15", "k = 127"]
axes = helpers.panels(title, subtitles, "x1", "x2", height=4.6, share=True)
for ax, k in zip(axes, [1, 15, 127]):
    predict = (
        KNeighborsClassifier(k, algorithm="brute").fit(X_moon, y_moon).predict
    )
    helpers.plot_regions(
        predict, X_moon, y_moon, class_names, resolution=80, ax=ax
    )
helpers.show()
#: Figure: three values of k => 図: 3 通りの k
#: A larger k gives a smoother boundary => k が大きいほど、境界は滑らかになる

# %% [markdown] lang="en"
# With $k = 1$, each stray point claims an island or an inlet, which is **overfitting** (過学習): the [variance](02_nonlinear_regression.ipynb#bias-variance) is high. With $k = 127$, the vote reaches across both moons and flattens them, which is **underfitting** (未学習): the bias is high. Note that the *small* $k$ gives the complex model.
#
# The training accuracy cannot choose $k$, since it is best at $k = 1$. So we use a [grid search](00_modeling_process.ipynb#grid-search), with **cross-validation** (交差検証). Compare the two curves at the far left.

# %% [markdown] lang="ja"
# $k = 1$ では、相手の側に紛れ込んだ点が、それぞれ飛び地や入り江を作っています。[バリアンス](02_nonlinear_regression.ipynb#bias-variance)の大きい、**過学習**（overfitting）の状態です。$k = 127$ では、投票の範囲が両方の三日月にまたがり、形がならされてしまいます。こちらはバイアスの大きい、**未学習**（underfitting）の状態です。$k$ が小さいほどモデルが複雑になる、という向きに注意してください。
#
# 訓練データでの正解率は $k = 1$ で最高になるので、$k$ を選ぶのには使えません。そこで、**交差検証**（cross-validation）による[グリッドサーチ](00_modeling_process.ipynb#grid-search)を使います。図の左端で、2 本の曲線を比べてください。

# %%
ks = [1, 3, 7, 15, 31, 63, 127]
folds = StratifiedKFold(5, shuffle=True, random_state=0)
search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": ks}, cv=folds)
search.fit(X_moon, y_moon).best_params_

# %% tags=["fold"] alt_en="Accuracy against k on a log axis. Training accuracy starts at 1 and falls; cross-validated accuracy rises to a peak at k = 15 and then falls." alt_ja="横軸を k（対数）にした正解率。訓練データでは 1 から下がっていき、交差検証では k = 15 で最大になったあと下がる。"
# Figure: accuracy against k
trained = [
    np.mean(knn_classify(X_moon, y_moon, X_moon, k) == y_moon) for k in ks
]
validated = search.cv_results_["mean_test_score"]
assert trained[0] == 1 and search.best_params_ == {"n_neighbors": 15}
assert np.ptp(validated[1:5]) < 0.02

title = "Training accuracy prefers k = 1; cross-validation does not"
helpers.figure(title, "neighbors k", "accuracy", height=3.6)
curves = {"training rows": trained, "cross-validation": validated}
helpers.plot_curves(ks, curves, log_x=True).set_xticks(ks)
helpers.show()
#: Figure: accuracy against k => 図: k と正解率
#: Training accuracy prefers k = 1; cross-validation does not => k = 1 が最良に見えるのは、訓練データだけ
#: neighbors k => 近傍の数 k
#: accuracy => 正解率
#: training rows => 訓練データ
#: cross-validation => 交差検証

# %% [markdown] lang="en"
# Cross-validation picks $k = 15$, and 3, 7 and 31 are nearly as good. That is typical, so a grid that doubles at each step is enough.
#
# ### What non-parametric means
#
# Did you notice that we never wrote a `fit` function? Linear regression boils any amount of data down to $d + 1$ weights. kNN keeps every row, and puts off the work until a query arrives, which is called **lazy learning** (怠惰学習).
#
# A model that is not described by a fixed number of weights is **non-parametric** (ノンパラメトリック). The word does not mean that there is nothing to set, but that the model can grow more detailed as the data grows. The price is paid at prediction time, when each query is compared with all $n$ rows. [Chapter 7](07_metrics_and_distances.ipynb) shows how to search faster, and why "near" loses its meaning when $d$ is large.

# %% [markdown] lang="ja"
# 交差検証では $k = 15$ が選ばれました。3、7、31 でも大差ありません。これはよくあることで、$k$ の候補は、およそ 2 倍ずつの粗い刻みで十分です。
#
# ### ノンパラメトリックとは
#
# ここまで、学習にあたる `fit` 関数を書いていないことに気づいたでしょうか。線形回帰は、どれだけデータがあっても、$d + 1$ 個の重みに要約します。k近傍法はすべてのデータを覚えておき、クエリが来るまで計算を先延ばしにします。これを**怠惰学習**（たいだがくしゅう、lazy learning）といいます。
#
# 決まった個数の重みでは表されないモデルを、**ノンパラメトリック**（non-parametric）なモデルといいます。設定する値が何もない、という意味ではありません。データが増えるほど、細かい形を表せるようになるという意味です。その代わり、クエリごとに $n$ 件すべてと比べるので、予測に時間がかかります。探索を速くする方法と、$d$ が大きいと距離が当てにならなくなる理由は、[第 7 章](07_metrics_and_distances.ipynb)で扱います。

# %% [markdown] lang="en" tags=["deeper"]
# ### What more data does for each model
#
# Compare kNN with the straight boundary of [logistic regression](03_logistic_regression.ipynb), on more and more points of the moons. We let $k$ grow slowly with $n$.

# %% [markdown] lang="ja"
# ### データを増やすとどうなるか
#
# 三日月のデータを増やしながら、k近傍法と、境界が直線の[ロジスティック回帰](03_logistic_regression.ipynb)を比べてみましょう。$k$ は、$n$ とともにゆっくり増やします。

# %%
X_fresh, y_fresh = make_moons(2000, noise=0.2, random_state=99)
for n, k in [(10, 3), (100, 7), (1000, 15)]:
    X_n, y_n = make_moons(n, noise=0.2, random_state=0)
    line = LogisticRegression().fit(X_n, y_n).score(X_fresh, y_fresh)
    vote = KNeighborsClassifier(k).fit(X_n, y_n).score(X_fresh, y_fresh)
    print(f"n = {n:4}: straight line {line:.4f}, kNN {vote:.4f}")
#: n = {n:4}: straight line {line:.4f}, kNN {vote:.4f} => n = {n:4}: 直線 {line:.4f}、k近傍法 {vote:.4f}

# %% [markdown] lang="en"
# The line's accuracy soon stops improving, because no amount of data can bend it. kNN learns the curve, without our ever saying what shape to look for.

# %% [markdown] lang="ja"
# 直線は、いくらデータを増やしても曲がらないので、正解率がすぐに頭打ちになります。k近傍法は、境界の形をあらかじめ教えなくても、曲がった境界を学習できます。

# %% [markdown] lang="en" tags=["deeper"]
# ### Why the edges of the cells are straight
#
# On the edge between two points $\mathbf{a}$ and $\mathbf{b}$, a query is equally far from both. Expand each squared distance as you would $(q - a)^2 = q^2 - 2aq + a^2$, with [dot products](A2_linear_algebra.ipynb#dot) for the products, and subtract:
#
# $$
# \begin{aligned}
# \lVert \mathbf{q} - \mathbf{a} \rVert^2 &= \lVert \mathbf{q} \rVert^2 - 2 \mathbf{a}^\top \mathbf{q} + \lVert \mathbf{a} \rVert^2 \\
# \lVert \mathbf{q} - \mathbf{b} \rVert^2 &= \lVert \mathbf{q} \rVert^2 - 2 \mathbf{b}^\top \mathbf{q} + \lVert \mathbf{b} \rVert^2 \\
# 0 &= 2 (\mathbf{b} - \mathbf{a})^\top \mathbf{q} + \lVert \mathbf{a} \rVert^2 - \lVert \mathbf{b} \rVert^2
# \end{aligned}
# $$
#
# The $\lVert \mathbf{q} \rVert^2$ cancels, and what is left is linear in $\mathbf{q}$: a straight line, or with more features a flat plane. For $\mathbf{a} = (4, 2)$ and $\mathbf{b} = (4, 4)$ it says $0 = 4 q_2 + 20 - 32$, or $q_2 = 3$. Find that horizontal edge in the Voronoi diagram.

# %% [markdown] lang="ja"
# ### ボロノイ図の境目が直線になる理由
#
# 2 点 $\mathbf{a}$、$\mathbf{b}$ の境目では、クエリから両方までの距離が等しくなります。距離の二乗を、$(q - a)^2 = q^2 - 2aq + a^2$ と同じ要領で展開しましょう。掛け算は[内積](A2_linear_algebra.ipynb#dot)になります。そして、1 行目から 2 行目を引きます。
#
# $$
# \begin{aligned}
# \lVert \mathbf{q} - \mathbf{a} \rVert^2 &= \lVert \mathbf{q} \rVert^2 - 2 \mathbf{a}^\top \mathbf{q} + \lVert \mathbf{a} \rVert^2 \\
# \lVert \mathbf{q} - \mathbf{b} \rVert^2 &= \lVert \mathbf{q} \rVert^2 - 2 \mathbf{b}^\top \mathbf{q} + \lVert \mathbf{b} \rVert^2 \\
# 0 &= 2 (\mathbf{b} - \mathbf{a})^\top \mathbf{q} + \lVert \mathbf{a} \rVert^2 - \lVert \mathbf{b} \rVert^2
# \end{aligned}
# $$
#
# $\lVert \mathbf{q} \rVert^2$ が消えて、$\mathbf{q}$ の一次方程式が残りました。これは直線（説明変数が 3 つなら平面）を表します。たとえば $\mathbf{a} = (4, 2)$、$\mathbf{b} = (4, 4)$ なら、$0 = 4 q_2 + 20 - 32$ より $q_2 = 3$ です。この水平な境目を、先ほどのボロノイ図で探してみてください。

# %% [markdown] lang="en" section="regression"
# ## Neighbors for regression
#
# When the target is a number, the neighbors cannot vote. Say that their targets are 1, 2 and 6. Which single number $\mu$ represents them best? Guessing 2 gives the squared errors $1 + 0 + 16 = 17$, and guessing 3 gives $4 + 1 + 9 = 14$. To find the best, number the $k$ targets $y_1, \ldots, y_k$, and [set the slope to zero](A3_derivatives.ipynb#slope). By the [chain rule](A3_derivatives.ipynb#rules), each $(y_i - \mu)^2$ has the derivative $-2 (y_i - \mu)$. Adding $k$ of them subtracts $\mu$ $k$ times:
#
# $$
# \begin{aligned}
# \frac{d}{d\mu} \sum_{i=1}^{k} (y_i - \mu)^2 &= -2 \left( \sum_{i=1}^{k} y_i - k \mu \right) = 0 \\
# \mu &= \frac{1}{k} \sum_{i=1}^{k} y_i
# \end{aligned}
# $$
#
# It is their mean, here 3. The sum is a parabola in $\mu$, so this is its only minimum. Remember that *the mean minimizes the sum of squared distances*, because k-means is built on it.

# %% [markdown] lang="ja"
# ## k近傍法による回帰
#
# 目的変数が数値のときは、多数決ができません。近傍の目的変数が 1, 2, 6 だったとして、これを 1 つの値 $\mu$（ミュー）で代表させるなら、いくつがよいでしょうか。2 と答えると誤差の二乗和は $1 + 0 + 16 = 17$、3 と答えると $4 + 1 + 9 = 14$ です。最良の値を求めるために、$k$ 個の近傍の目的変数を $y_1, \ldots, y_k$ として、[二乗和の傾きを 0 と置きます](A3_derivatives.ipynb#slope)。各項 $(y_i - \mu)^2$ の微分は、[連鎖律](A3_derivatives.ipynb#rules)により $-2 (y_i - \mu)$ です。これを $k$ 個足すと、$\mu$ は $k$ 回引かれるので、$k \mu$ が現れます。
#
# $$
# \begin{aligned}
# \frac{d}{d\mu} \sum_{i=1}^{k} (y_i - \mu)^2 &= -2 \left( \sum_{i=1}^{k} y_i - k \mu \right) = 0 \\
# \mu &= \frac{1}{k} \sum_{i=1}^{k} y_i
# \end{aligned}
# $$
#
# 答えは近傍の平均で、この例では 3 です。二乗和は $\mu$ について下に凸の放物線なので、最小になるのはこの 1 点だけです。距離の二乗和を最小にするのは平均である、というこの事実は、k-means の土台にもなります。


# %%
def knn_regress(X: Array, y: Array, Q: Array, k: int) -> Array:
    return y[neighbors(X, Q, k)].mean(axis=1)


# %% [markdown] lang="en"
# `y[neighbors(X, Q, k)]` replaces each row number in the table by its target, so it holds the neighbors' targets, one row for each query. We try it on 60 noisy points of a sine wave, and compare with scikit-learn. In the figure, also look beyond the ends of the data.

# %% [markdown] lang="ja"
# `y[neighbors(X, Q, k)]` は、行番号の表を、その行の目的変数の表に置き換えたものです。クエリごとに 1 行ずつ、近傍の目的変数が並ぶので、行ごとに平均しています。波の形の曲線（正弦波、`np.sin`）にノイズを加えた 60 点で試し、scikit-learn と比べましょう。図では、データの範囲の外側にも注目してください。

# %%
rng = np.random.default_rng(0)
X_wave = rng.uniform(0, 2 * np.pi, size=(60, 1))
y_wave = np.sin(X_wave[:, 0]) + rng.normal(scale=0.3, size=60)
library = KNeighborsRegressor(n_neighbors=7).fit(X_wave, y_wave)
assert_allclose(knn_regress(X_wave, y_wave, X_wave, 7), library.predict(X_wave))

# %% tags=["fold"] alt_en="kNN regression on a noisy sine wave: it jumps to every point at k = 1, follows the wave at k = 7, and flattens it at k = 40. All three are flat outside the data." alt_ja="ノイズのある正弦波に対する k近傍回帰。k = 1 ではすべての点を追い、k = 7 では波に沿い、k = 40 では波がつぶれる。データの範囲外ではどれも水平。"
# Figure: regression with three values of k
Q_wave = np.linspace(-1, 7.3, 400)[:, np.newaxis]
title = "Few neighbors copy the noise; many flatten the wave"
subtitles = ["k = 1", "k = 7", "k = 40"]
axes = helpers.panels(title, subtitles, "x", "y", height=3.4, share=True)
for ax, k in zip(axes, [1, 7, 40]):
    helpers.plot_fit(X_wave, y_wave, label="training rows", ax=ax)
    y_hat = knn_regress(X_wave, y_wave, Q_wave, k)
    curves = {"prediction": y_hat, "true curve": np.sin(Q_wave)}
    helpers.plot_curves(Q_wave, curves, ax=ax)
helpers.show()
#: Figure: regression with three values of k => 図: 3 通りの k での回帰
#: Few neighbors copy the noise; many flatten the wave => 近傍が少ないとノイズを拾い、多すぎると波がつぶれる
#: training rows => 訓練データ
#: prediction => 予測
#: true curve => 真の曲線

# %% [markdown] lang="en"
# Our predictions match scikit-learn's. They form a staircase, since they change only when a neighbor is swapped for another. Beyond the data the neighbors stay the same, so the curve is flat. A mean of known targets can never exceed the largest of them: kNN does not extrapolate a trend.

# %% [markdown] lang="ja"
# 予測は scikit-learn と一致しました。予測値は近傍が入れ替わったときにしか変わらないので、グラフは階段状になります。データの範囲の外では、近傍がもう入れ替わらないため、水平のままです。訓練データの目的変数を平均しているだけなので、その最大値を超えることもありません。k近傍法は、傾向を範囲の外へ延ばすこと（外挿、がいそう）ができないのです。

# %% [markdown] lang="en" tags=["deeper"]
# ### What k trades
#
# Suppose that each target has independent noise of variance $\sigma^2$. The [variance of their sum](A4_probability.ipynb#covariance) is $k \sigma^2$, and dividing a number by $k$ divides its variance by $k^2$. The prediction's variance is thus $\sigma^2 / k$: more neighbors mean less noise. But they come from further away, where the true value is different, and that adds bias. The left panel above shows the variance, and the right one the bias.

# %% [markdown] lang="ja"
# ### k とバイアス、バリアンス
#
# 各目的変数に、分散 $\sigma^2$ の独立なノイズがあるとします。$k$ 個の[和の分散](A4_probability.ipynb#covariance)は $k \sigma^2$ です。値を $k$ で割ると分散は $k^2$ 分の 1 になるので、予測値の分散（バリアンス）は $\sigma^2 / k$ です。つまり、近傍が多いほどノイズは減ります。一方で、真の値が異なる遠くの点まで混ざるため、バイアスは増えます。上の図では、左にバリアンスが、右にバイアスが表れています。

# %% [markdown] lang="en" section="kmeans"
# ## Groups without labels: k-means
#
# Now take the labels away. Finding groups of similar rows from the features alone is **clustering** (クラスタリング), a kind of **unsupervised learning** (教師なし学習). With no right answers, we must say ourselves what a good grouping is.
#
# The **k-means** (k平均法) method asks for $k$ groups, called clusters, each gathered tightly around one point, the **cluster center** (クラスタ中心). This $k$ has nothing to do with the $k$ of kNN. Let $c_i$ be the number of the cluster that row $i$ belongs to, and $\boldsymbol{\mu}_j$ the center of cluster $j$. So $\boldsymbol{\mu}_{c_i}$ is row $i$'s own center: if $c_5 = 2$, that of row 5 is $\boldsymbol{\mu}_2$. The loss is the sum of the squared distances from each row to its own center:
#
# $$
# L = \sum_{i=1}^{n} \lVert \mathbf{x}_i - \boldsymbol{\mu}_{c_i} \rVert^2
# $$
#
# This is the **within-cluster sum of squares** (クラスタ内誤差平方和, SSE), which scikit-learn calls the inertia. By custom it is a sum, and not a mean.
#
# With $k$ choices for each of $n$ rows there are $k^n$ groupings, far too many to try. But there are two kinds of unknowns, the $c_i$ and the centers, and each is easy if the other is held fixed.
#
# With the centers fixed, each row changes only its own term, so it does best to join the nearest center. This is the *assignment step*; $\arg\min$ means "the $j$ that makes this smallest":
#
# $$
# c_i = \arg\min_{j} \lVert \mathbf{x}_i - \boldsymbol{\mu}_j \rVert^2
# $$
#
# With the assignment fixed, each center should make the sum of squared distances to its members smallest. We solved that in {ref:regression}, and the answer holds for each feature separately: take the mean. Let $C_j$ be the set of members and $n_j$ their number. Under the sum, $i \in C_j$ means "over the rows $i$ in $C_j$":
#
# $$
# \boldsymbol{\mu}_j = \frac{1}{n_j} \sum_{i \in C_j} \mathbf{x}_i
# $$
#
# Each center moves to the mean of its members, their **centroid** (重心). This is the *update step*, and the $k$ means give the method its name. The whole procedure, also known as Lloyd's algorithm, is:
#
# 1. Choose $k$ starting centers, such as $k$ rows picked at random.
# 2. Assign each row to its nearest center.
# 3. Move each center to the mean of its rows.
# 4. Repeat steps 2 and 3 until no row changes cluster.
#
# Try it by hand on the four numbers 1, 3, 8 and 10, starting from the poor centers 1 and 3:
#
# | Step | Clusters | Centers | $L$ |
# |---|---|---|---|
# | assign | {1}, {3, 8, 10} | 1, 3 | 0 + 0 + 25 + 49 = 74 |
# | update | {1}, {3, 8, 10} | 1, 7 | 0 + 16 + 1 + 9 = 26 |
# | assign | {1, 3}, {8, 10} | 1, 7 | 0 + 4 + 1 + 9 = 14 |
# | update | {1, 3}, {8, 10} | 2, 9 | 1 + 1 + 1 + 1 = 4 |
#
# One more assignment changes nothing, so we stop.

# %% [markdown] lang="ja"
# ## ラベルなしでグループに分ける: k-means
#
# ここからは、ラベルがないものとします。説明変数だけを手がかりに、似たデータのまとまりを見つけることを**クラスタリング**（clustering）といいます。**教師なし学習**（unsupervised learning）の一種です。照らし合わせる正解がないので、何がよい分け方なのかは、自分で決めなければなりません。
#
# **k平均法**（k-means）は、データを $k$ 個のまとまり（クラスタ）に分け、各クラスタのデータが**クラスタ中心**（cluster center）と呼ばれる 1 点のまわりに集まるようにする手法です。この $k$ はクラスタの数で、k近傍法の $k$ とは別のものです。$i$ 番目のデータが属するクラスタの番号を $c_i$、クラスタ $j$ の中心を $\boldsymbol{\mu}_j$ とします。すると、$\boldsymbol{\mu}_{c_i}$ は、$i$ 番目のデータが属するクラスタの中心です。たとえば $c_5 = 2$ なら、5 番目のデータの中心は $\boldsymbol{\mu}_2$ です。損失は、各データから自分の属するクラスタの中心までの距離の二乗和です。
#
# $$
# L = \sum_{i=1}^{n} \lVert \mathbf{x}_i - \boldsymbol{\mu}_{c_i} \rVert^2
# $$
#
# これを**クラスタ内誤差平方和**（within-cluster sum of squares, SSE）といい、scikit-learn では inertia（イナーシャ）と呼びます。平均ではなく、合計で表すのが慣例です。
#
# $n$ 件のそれぞれに $k$ 通りの選び方があり、分け方は $k^n$ 通りにもなるので、すべてを試すことはできません。そこで、決めたいものを、割り当て $c_i$ と中心の 2 種類に分けて考えます。片方を固定すれば、もう片方は簡単に求まります。
#
# まず中心を固定します。あるデータの所属を変えても、変わるのはそのデータの項だけです。ですから、それぞれが最も近い中心を選べば、$L$ は最小になります。これが割り当ての手順です。$\arg\min$ は「この値を最小にする $j$」という意味です。
#
# $$
# c_i = \arg\min_{j} \lVert \mathbf{x}_i - \boldsymbol{\mu}_j \rVert^2
# $$
#
# 次に割り当てを固定します。各中心は、所属するデータまでの距離の二乗和が最小になる位置に置きたいところです。これは {ref:regression} で解いた問題で、答えは平均でした。説明変数が複数あっても、それぞれについて平均をとるだけです。クラスタ $j$ に属するデータの集合を $C_j$、件数を $n_j$ とすると、次のように書けます。$i \in C_j$ は、$C_j$ に属する $i$ についてだけ足すという意味です。
#
# $$
# \boldsymbol{\mu}_j = \frac{1}{n_j} \sum_{i \in C_j} \mathbf{x}_i
# $$
#
# つまり各中心を、所属するデータの平均、すなわち**重心**（centroid）に移します。これが更新の手順で、$k$ 個の平均（means）を求めることが、手法の名前の由来です。全体の流れは次のとおりで、Lloyd（ロイド）のアルゴリズムとも呼ばれます。
#
# 1. 中心の初期値を $k$ 個決める（たとえば、データから無作為に $k$ 件選ぶ）。
# 2. 各データを、最も近い中心のクラスタに割り当てる。
# 3. 各中心を、所属するデータの平均に移す。
# 4. 割り当てが変わらなくなるまで、2 と 3 を繰り返す。
#
# 1, 3, 8, 10 の 4 つの数で手計算してみましょう。中心の初期値は、わざと偏らせて 1 と 3 にします。
#
# | 手順 | クラスタ | 中心 | $L$ |
# |---|---|---|---|
# | 割り当て | {1}, {3, 8, 10} | 1, 3 | 0 + 0 + 25 + 49 = 74 |
# | 更新 | {1}, {3, 8, 10} | 1, 7 | 0 + 16 + 1 + 9 = 26 |
# | 割り当て | {1, 3}, {8, 10} | 1, 7 | 0 + 4 + 1 + 9 = 14 |
# | 更新 | {1, 3}, {8, 10} | 2, 9 | 1 + 1 + 1 + 1 = 4 |
#
# もう一度割り当てても何も変わらないので、ここで終了です。

# %% [markdown] lang="en"
# Now the code, one step at a time. In the table of distances from the rows to the centers, `argmin(axis=1)` finds each row's nearest center.

# %% [markdown] lang="ja"
# この手順を、1 つずつコードにします。まず割り当てです。データから中心までの距離の表を作り、`argmin(axis=1)` で、各行の最小値がある列の番号を求めます。


# %% tags=["definition"]
def assign(X: Array, mu: Array) -> Array:
    return squared_distances(X, mu).argmin(axis=1)


# %%
X_four = np.array([[1], [3], [8], [10]])
mu_four = np.array([[1], [3]])
c_four = assign(X_four, mu_four)
print(c_four)

# %% [markdown] lang="en"
# The number 1 joins cluster 0, and the others join cluster 1: the first line of our table.
#
# In the update, the [mask](A1_numpy_and_pandas.ipynb#indexing) `c == j` picks the members of cluster `j`. A cluster can end up empty. It then has no mean, so its center stays where it is.

# %% [markdown] lang="ja"
# 1 だけがクラスタ 0、残りはクラスタ 1 です。手計算の表の 1 行目と一致しました。
#
# 次は更新です。[マスク](A1_numpy_and_pandas.ipynb#indexing) `c == j` で、クラスタ `j` に属する行を取り出します。データが 1 件もないクラスタでは平均が求まらないので、その中心は動かしません。


# %% tags=["definition"]
def update(X: Array, c: Array, mu: Array) -> Array:
    new_mu = mu.astype(float)  # a copy that can hold fractions
    for j in range(len(mu)):
        members = X[c == j]
        if len(members) > 0:
            new_mu[j] = members.mean(axis=0)
    return new_mu


#: a copy that can hold fractions => 小数も入るコピーを作る


# %%
update(X_four, c_four, mu_four)

# %% [markdown] lang="en"
# The centers move to 1 and 7, as in the second line.
#
# The loop alternates the two steps until `np.array_equal` finds the assignment unchanged. In the loss, `mu[c]` lists each row's own center, so it has the shape of `X`.

# %% [markdown] lang="ja"
# 表の 2 行目のとおり、中心は 1 と 7 になりました。
#
# あとは、この 2 つを交互に繰り返します。`np.array_equal` で割り当てを前回と比べ、まったく同じなら終了です。損失の計算も関数にしておきましょう。`mu[c]` は、各データが属するクラスタの中心を並べたもので、形状は `X` と同じです。


# %% tags=["definition"]
def lloyd(X: Array, mu: Array) -> tuple[Array, Array]:
    c = assign(X, mu)
    while True:
        mu = update(X, c, mu)
        new_c = assign(X, mu)
        if np.array_equal(new_c, c):
            return c, mu
        c = new_c


def inertia(X: Array, c: Array, mu: Array) -> float:
    return np.sum((X - mu[c]) ** 2)


# %%
c, mu = lloyd(X_four, mu_four)
print("c =", c, " mu =", mu[:, 0], " L =", inertia(X_four, c, mu))

# %% [markdown] lang="en"
# The centers are 2 and 9 and the loss is 4, as in the table.

# %% [markdown] lang="ja"
# 手計算の表と同じく、中心は 2 と 9、損失は 4 になりました。

# %% [markdown] lang="en" tags=["deeper"]
# ### Rescuing an empty cluster
#
# A center that stays far from all the rows is wasted, and we get fewer clusters than we asked for. scikit-learn moves such a center onto the row that is furthest from its own center, where it is needed most. An empty cluster has no terms in $L$, so the move costs nothing, and at the next assignment that row's term drops to zero. Try it with a center at 100.

# %% [markdown] lang="ja"
# ### 空になったクラスタを立て直す
#
# どのデータからも遠い中心をそのままにしておくと、クラスタの数が、指定したより少なくなってしまいます。scikit-learn は、所属するクラスタの中心から最も離れているデータを探し、余った中心をその位置に移します。中心がいちばん足りていない場所だからです。$L$ には空のクラスタの項がないので、その中心を動かしても損失は増えません。しかも次の割り当てで、移動先にあるデータの項は 0 になります。中心の 1 つを 100 に置いて試しましょう。

# %%
c, mu = lloyd(X_four, np.array([[2], [100]]))
print("before:", c, " L =", inertia(X_four, c, mu))

furthest = np.sum((X_four - mu[c]) ** 2, axis=1).argmax()
mu[1] = X_four[furthest]
c, mu = lloyd(X_four, mu)
print("after:", c, " L =", inertia(X_four, c, mu))
#: before: => 移す前:
#: after: => 移した後:

# %% [markdown] lang="en"
# At first all four rows share one cluster. After the move we reach the loss of 4 again.

# %% [markdown] lang="ja"
# 初めは 4 件すべてが同じクラスタでしたが、中心を移すと、損失 4 の分け方にたどり着きました。

# %% [markdown] lang="en" part="task" section="steps"
# ## Course task: k-means step by step
#
# Draw 100 points around each of $(-5, -5)$, $(5, -5)$ and $(0, 5)$, forget where each came from, and run k-means from three rows that `choice` picks at random. `replace=False` keeps it from picking a row twice.

# %% [markdown] lang="ja"
# ## 課題: k-means を 1 ステップずつ追う
#
# $(-5, -5)$、$(5, -5)$、$(0, 5)$ のまわりに、100 点ずつ生成します。どの点がどのかたまりのものかは伏せて、k-means を実行しましょう。初期値は、`choice` で無作為に選んだ 3 点です。`replace=False` は、同じ点を 2 回選ばないという指定です。

# %%
three_centers = np.array([[-5, -5], [5, -5], [0, 5]])
X_three, y_three = make_clouds(three_centers, size=100, seed=0)
mu_start = np.random.default_rng(63).choice(X_three, size=3, replace=False)
c_three, mu_three = lloyd(X_three, mu_start)

# %% [markdown] lang="en"
# Given the same start, scikit-learn must end at the same place. In `KMeans`, `init` is the start and `n_init` the number of runs. The assignment ends up in `labels_`, and the centers in `cluster_centers_`.

# %% [markdown] lang="ja"
# 同じ初期値を与えれば、scikit-learn も同じ結果になるはずです。`KMeans` の `init` は初期値、`n_init` は実行する回数です。割り当ては `labels_` に、中心は `cluster_centers_` に入ります。

# %%
library = KMeans(n_clusters=3, init=mu_start, n_init=1).fit(X_three)
assert_array_equal(c_three, library.labels_)
assert_allclose(mu_three, library.cluster_centers_)

# %% [markdown] lang="en"
# It does. Read the panels in order: an assignment changes only the colors, and an update moves only the crosses. The last panel skips ahead to the end.

# %% [markdown] lang="ja"
# 割り当ても中心も一致しました。途中の様子を、左上から順に見てください。割り当てで変わるのは色だけ、更新で動くのは × 印の中心だけです。最後のコマは、途中を飛ばして最終結果を示しています。

# %% tags=["fold"] alt_en="Six panels of k-means on three clouds. Two centers start in the same cloud; assignments and updates alternate until each cloud has its own center." alt_ja="3 つのかたまりに対する k-means の 6 コマの図。初めは 2 つの中心が同じかたまりにあるが、割り当てと更新を繰り返すうちに、各かたまりに 1 つずつ落ち着く。"
# Figure: every step of the run
cluster_names = [f"cluster {j}" for j in range(4)]


def all_steps(X: Array, mu: Array) -> list[tuple[Array, Array]]:
    steps: list[tuple[Array, Array]] = []
    c = assign(X, mu)
    while not steps or not np.array_equal(c, steps[-1][0]):
        steps += [(c, mu), (c, update(X, c, mu))]
        mu = steps[-1][1]
        c = assign(X, mu)
    return steps


def step_name(step: int) -> str:
    n = step // 2 + 1
    return f"update {n}" if step % 2 else f"assignment {n}"


def draw_centers(ax: Axes, mu: Array) -> None:
    ax.plot(*mu.T, "X", color="black", mec="white", ms=11, label="centers")


def draw_state(ax: Axes, run: list[tuple[Array, Array]], step: int) -> None:
    c, mu = run[step]
    helpers.plot_classes(X_three, c, cluster_names, ax=ax)
    draw_centers(ax, mu)
    ax.set(xlim=(-10, 10), ylim=(-9, 9), aspect="equal")
    draw_cells(ax, run[step - step % 2][1], np.arange(3))


steps = all_steps(X_three, mu_start)
shown = [0, 1, 2, 3, len(steps) - 1]
subtitles = ["starting centers"]
for s in shown:
    subtitles.append(f"{step_name(s)}: L = {inertia(X_three, *steps[s]):,.0f}")
title = "Assigning and averaging in turn finds the three clouds"
first, *axes = helpers.panels(title, subtitles, "x1", "x2", rows=2, share=True)
draw_centers(helpers.plot_fit(*X_three.T, ax=first), mu_start)
first.set_aspect("equal")
for ax, s in zip(axes, shown):
    draw_state(ax, steps, s)
helpers.show()

best_loss = inertia(X_three, c_three, mu_three)
assert_allclose(best_loss, library.inertia_)
assert_allclose(mu_three[c_three], three_centers[y_three], atol=0.2)
assert len(steps) == 6 and abs(best_loss - 600) < 30
practice.record(
    task_clouds_inertia=best_loss, task_clouds_rounds=len(steps) // 2
)
#: Figure: every step of the run => 図: k-means の途中経過
#: cluster {j} => クラスタ {j}
#: update {n} => 更新 {n}
#: assignment {n} => 割り当て {n}
#: centers => 中心
#: starting centers => 初期値
#: Assigning and averaging in turn finds the three clouds => 割り当てと更新を繰り返すと、3 つのかたまりが見つかる

# %% [markdown] lang="en"
# Each assignment draws the Voronoi cells of the centers. Two centers began in the same cloud, and one cloud had none. The center that got most of that cloud was pulled toward it, and after three rounds every cloud has its own. The final $L$ is near 600, as it should be. With a variance of 1 in each of 2 directions, a point's squared distance averages $1 + 1 = 2$, and there are 300 points.

# %% [markdown] lang="ja"
# 背景の色分けは、割り当てに使った、中心のボロノイ図です。初めは 2 つの中心が同じかたまりにあり、中心のないかたまりが 1 つありました。その大半を受け持った中心がそちらへ引き寄せられ、3 回の反復で、どのかたまりにも中心が 1 つずつ収まります。最後の $L$ が 600 に近いのも理屈どおりです。縦と横の分散がどちらも 1 なので、中心までの距離の二乗は平均で $1 + 1 = 2$ になり、それが 300 点分あるからです。

# %% [markdown] lang="en" part="lesson" section="convergence"
# ## Why it stops, and where
#
# Could our `while True` run forever? Neither step can raise $L$, because each picks the best value for its unknowns, and keeping the old value was one of the options. As long as a center moves, $L$ falls, so no earlier grouping can come back. And there are only so many groupings. That guarantees **convergence** (収束), usually within a few dozen rounds.
#
# It does not guarantee the *best* grouping. Take the corners of a rectangle: $(0, 0)$, $(0, 2)$, $(4, 0)$ and $(4, 2)$. Splitting them into left and right puts each corner 1 from its center, $(0, 1)$ or $(4, 1)$, so $L = 4 \times 1^2 = 4$. But start from the two left corners, and the split is into top and bottom, with each corner 2 from its center, $(2, 0)$ or $(2, 2)$, and $L = 4 \times 2^2 = 16$. Every corner is already with its nearest center, and each center is already a mean. Neither step can help: this is a **local optimum** (局所解).
#
# Even our three clouds have local optima. The figure shows the end of an unlucky run. Slide the step back to 0 and walk forward, and then try other starts; once a run has ended, later steps show the same picture. Can you tell from step 0 whether a run will succeed?

# %% [markdown] lang="ja"
# ## なぜ止まるのか、どこで止まるのか
#
# `while True` のループが、いつまでも終わらないことはないのでしょうか。割り当てでも更新でも、$L$ が増えることはありません。どちらも、元の値を含む候補の中から、最良の値を選んでいるからです。中心が動くかぎり $L$ は減るので、以前の分け方に戻ることはありません。そして、分け方の数には限りがあります。したがって、必ず**収束**（convergence）します。実際には、たいてい数十回以内で止まります。
#
# ただし、最良の分け方で止まるとは限りません。幅 4、高さ 2 の長方形の 4 頂点 $(0, 0)$、$(0, 2)$、$(4, 0)$、$(4, 2)$ を考えましょう。左右に分ければ、中心は $(0, 1)$ と $(4, 1)$ です。各頂点から中心までの距離は 1 で、$L = 4 \times 1^2 = 4$ です。ところが、左側の 2 頂点を初期値にすると上下に分かれ、中心は $(2, 0)$ と $(2, 2)$ になります。距離は 2 で、$L = 4 \times 2^2 = 16$ です。どの頂点もすでに最も近い中心に属し、どの中心もすでに平均の位置にあるので、これ以上は改善できません。これが**局所解**（local optimum）です。
#
# 先ほどの 3 つのかたまりにも、局所解はあります。次の図は、運の悪い初期値から始めた場合の最終結果です。ステップを 0 に戻して 1 つずつ進め、行き詰まる様子を見てください。別の初期値も試しましょう（収束したあとは、ステップを進めても図は変わりません）。ステップ 0 を見ただけで、成功するかどうかを当てられるでしょうか。


# %% tags=["fold"] alt_en="Left: two centers share one cloud while the third sits between the other two clouds. Right: the loss falls at every step but levels off far above the best value." alt_ja="左: 2 つの中心が 1 つのかたまりを分け合い、残りの中心が 2 つのかたまりの間にある。右: 損失は下がり続けるが、最良の値よりはるかに高いところで止まる。"
# Figure: runs from other starts
def draw_step(step: int = 9, start: int = 7) -> None:
    mu = np.random.default_rng(start).choice(X_three, size=3, replace=False)
    run = all_steps(X_three, mu)[: step + 1]
    losses = [inertia(X_three, c, mu) for c, mu in run]
    name = step_name(len(run) - 1)
    title = f"Start {start}, after {name}: L = {losses[-1]:,.0f}"
    left, right = helpers.panels(title, ["clusters", "the loss"], "x1", "x2")
    draw_state(left, run, len(run) - 1)
    right.plot(losses, "o-", color="black")
    right.axhline(best_loss, color=helpers.GRAY, ls=":", label="best L")
    right.set(xlabel="steps taken", ylabel="L", xlim=(-1, 10), ylim=(0, None))
    helpers.show()


helpers.sliders(
    draw_step,
    {"step": "steps taken", "start": "which start"},
    step=range(10),
    start=range(5, 15),
)
unlucky = np.random.default_rng(7).choice(X_three, size=3, replace=False)
assert len(all_steps(X_three, unlucky)) <= 10
assert len(set(assign(unlucky, three_centers))) < 3
corners = np.array([[0, 0], [0, 2], [4, 0], [4, 2]])
for other, end in [(1, 16), (2, 4), (3, 4)]:
    assert inertia(corners, *lloyd(corners, corners[[0, other]])) == end
by_hand = all_steps(X_four, mu_four)
assert [inertia(X_four, c, mu) for c, mu in by_hand] == [74, 26, 14, 4]
#: Figure: runs from other starts => 図: 初期値を変えたときの経過
#: Start {start}, after {name}: L = {losses[-1]:,.0f} => 初期値 {start} 番、{name} のあと: L = {losses[-1]:,.0f}
#: clusters => クラスタ
#: the loss => 損失
#: best L => 最良の L
#: steps taken => ステップ
#: which start => 初期値の番号

# %% [markdown] lang="en"
# The loss never rises, yet the unlucky run stops far above the best. Two centers share one cloud, and the third is stranded between the other two.

# %% [markdown] lang="ja"
# 損失は一度も増えていません。それでも、運が悪いと、最良の値よりずっと高いところで止まります。2 つの中心が 1 つのかたまりを分け合い、残りの中心は、ほかの 2 つのかたまりの間に取り残されています。

# %% [markdown] lang="en" tags=["deeper"]
# ### The proof that it stops, in full
#
# The argument has three parts. First, as we saw, neither step can raise $L$.
#
# Second, the mean is the *only* best place for a center. Only the members of cluster $j$ have terms with $\boldsymbol{\mu}_j$ in them, so the [partial derivative](A3_derivatives.ipynb#gradient) for its coordinate $m$ is
#
# $$
# \frac{\partial L}{\partial \mu_{jm}} = -2 \sum_{i \in C_j} (x_{im} - \mu_{jm})
# $$
#
# which is zero at the members' mean and nowhere else. So in each round, either some center moves and $L$ strictly falls, or no center moves, the next assignment is the same, and we stop.
#
# Falling is not yet stopping: 1, 1/2, 1/4, … falls forever. So, third, note that after an update $L$ is determined by the assignment alone. An assignment that came back would bring its old, higher $L$ back with it. Hence none comes back, and there are only $k^n$ of them. Each round takes about $n k d$ operations.

# %% [markdown] lang="ja"
# ### 必ず止まることの証明
#
# 3 段階に分けて示します。第一に、本文で見たとおり、どちらの手順でも $L$ は増えません。
#
# 第二に、中心の最良の位置は、平均の 1 点だけです。$\boldsymbol{\mu}_j$ が現れるのは、クラスタ $j$ に属するデータの項だけなので、その第 $m$ 成分についての[偏微分](A3_derivatives.ipynb#gradient)は次のようになります。
#
# $$
# \frac{\partial L}{\partial \mu_{jm}} = -2 \sum_{i \in C_j} (x_{im} - \mu_{jm})
# $$
#
# これが 0 になるのは、中心が平均に一致するときだけです。したがって、中心が 1 つでも動けば、$L$ は必ず減ります。どの中心も動かなければ、次の割り当ては同じになり、そこで終了します。
#
# ただし、減り続けるだけでは、止まるとはいえません。1, 1/2, 1/4, … は永遠に減り続けます。そこで第三に、更新の直後の $L$ が、割り当てだけで決まることに注目します。もし以前の割り当てに戻ったとすると、$L$ も以前の大きい値に戻ることになり、減り続けることと矛盾します。つまり、同じ割り当ては二度と現れず、しかも割り当ては $k^n$ 通りしかないので、有限回で止まります。なお、反復 1 回あたりの演算は、およそ $n k d$ 回です。

# %% [markdown] lang="en" section="plus-plus"
# ## Better starts: k-means++ and restarts
#
# The trouble began with starting centers that were too close together. Always picking the row furthest from the centers so far would cure that, but it would pick the outliers too. The compromise is **k-means++** (k-means++法). Pick the first center at random. Then let $D_i$ be the distance from row $i$ to the nearest center chosen so far, and pick row $i$ next with probability
#
# $$
# p_i = \frac{D_i^2}{\sum_{l=1}^{n} D_l^2}
# $$
#
# Repeat until there are $k$ centers. A lone outlier has a large chance for one row, but a whole distant cloud usually outweighs it.
#
# On the rectangle, the other three corners have $D^2 = 4, 16, 20$, and only the first leads to the bad split. A uniform choice picks it one time in 3, and k-means++ only $4 / (4 + 16 + 20)$, one time in 10.

# %% [markdown] lang="ja"
# ## 初期値の工夫: k-means++ と再実行
#
# 失敗の原因は、初期値どうしが近すぎたことでした。選んだ中心から最も遠い点を毎回選べばこれは防げますが、今度は外れ値を選んでしまいます。そこで、遠い点ほど当たりやすいくじを引くことにします。これが **k-means++法**（k-means++）です。最初の中心は、データから等確率で選びます。次に、$i$ 番目のデータから、すでに選んだ中心のうち最も近いものまでの距離を $D_i$ とし、次の確率で、そのデータを新しい中心に選びます。
#
# $$
# p_i = \frac{D_i^2}{\sum_{l=1}^{n} D_l^2}
# $$
#
# これを、中心が $k$ 個になるまで繰り返します。外れ値は、1 点あたりで見れば選ばれやすい点です。しかし、遠くにあるかたまり全体の確率を合計すれば、たいていはそちらのほうが大きくなります。
#
# 長方形の例では、どの頂点を最初の中心にしても、残りの 3 頂点までの距離の二乗は $D^2 = 4, 16, 20$ です。悪い分け方になるのは、このうち 1 つ目の頂点を選んだときだけです。等確率で選ぶと 3 回に 1 回これを引きますが、k-means++ なら $4 / (4 + 16 + 20)$、つまり 10 回に 1 回で済みます。


# %%
def plus_plus(X: Array, k: int, rng: np.random.Generator) -> Array:
    mu = rng.choice(X, size=1)
    while len(mu) < k:
        D2 = squared_distances(X, mu).min(axis=1)
        row = rng.choice(X, p=D2 / D2.sum())
        mu = np.vstack([mu, row])
    return mu


# %% [markdown] lang="en"
# `D2` holds each row's $D_i^2$. `rng.choice` draws one row, with the probabilities `p`, and `np.vstack` adds it to the centers. In the figure, the area of each dot is its chance of being picked next. Watch a cloud fade once it has a center. The cell also counts how many of 100 runs get stuck.

# %% [markdown] lang="ja"
# `D2` は、各データの $D_i^2$ です。`rng.choice` は、`p=` で渡した確率に従って 1 行を選びます。それを `np.vstack` で中心の表に加えます。次の図では、その確率を点の面積で表します。中心が置かれたかたまりの点が、小さくなることに注目してください。図の下には、100 回実行して局所解にはまった回数も表示します。

# %% tags=["fold"] alt_en="Three clouds with dots sized by their chance of being picked. After one center, the two other clouds are large; after two, only the remaining cloud is." alt_ja="選ばれる確率を点の大きさで表した 3 つのかたまり。中心が 1 つのときは残り 2 つのかたまりの点が大きく、2 つになると最後のかたまりの点だけが大きい。"
# Figure: the chances of k-means++, and a count of stuck runs
assert_allclose(squared_distances(corners[:1], corners), [[0, 4, 16, 20]])
mu_plus = plus_plus(X_three, 3, np.random.default_rng(0))
title = "k-means++ favors rows that are far from every center so far"
subtitles = ["picking the second", "picking the third"]
axes = helpers.panels(title, subtitles, "x1", "x2", share=True)
for ax, chosen in zip(axes, [mu_plus[:1], mu_plus[:2]]):
    D2 = squared_distances(X_three, chosen).min(axis=1)
    areas = 3000 * D2 / D2.sum()
    x1, x2 = X_three.T
    ax.scatter(x1, x2, s=areas, color=helpers.GRAY, alpha=0.6, linewidths=0)
    draw_centers(ax, chosen)
helpers.show()

stuck = np.zeros(2, dtype=int)
rng = np.random.default_rng(0)
for trial in range(100):
    starts = [rng.choice(X_three, 3, replace=False), plus_plus(X_three, 3, rng)]
    for method, start in enumerate(starts):
        curve = [inertia(X_three, c, mu) for c, mu in all_steps(X_three, start)]
        assert np.all(np.diff(curve) <= 1e-9)
        stuck[method] += curve[-1] > 2 * best_loss
assert 0 < stuck[1] < stuck[0] / 2
print(f"stuck, out of 100: random rows {stuck[0]}, k-means++ {stuck[1]}")
#: Figure: the chances of k-means++, and a count of stuck runs => 図: k-means++ で選ばれる確率と、局所解にはまった回数
#: k-means++ favors rows that are far from every center so far => k-means++ は、どの中心からも遠い点を選びやすい
#: picking the second => 2 個目を選ぶとき
#: picking the third => 3 個目を選ぶとき
#: stuck, out of 100: random rows {stuck[0]}, k-means++ {stuck[1]} => 100 回中の失敗: 無作為に選ぶと {stuck[0]} 回、k-means++ では {stuck[1]} 回

# %% [markdown] lang="en"
# k-means++ fails much less often, but it still fails. The second remedy is to run the whole thing `n_init` times, and keep the run with the smallest $L$. This needs no labels. Even if half of all runs fail, ten fail together with the probability $(1/2)^{10} = 1/1024$. In the code, `lowest` starts at infinity, `np.inf`, so that the first run always beats it.

# %% [markdown] lang="ja"
# k-means++ で失敗は大きく減りましたが、なくなりはしません。そこで、もう 1 つの対策です。初期値を変えて `n_init` 回実行し、$L$ が最小だった結果を採用します。この選択にラベルは要りません。仮に 2 回に 1 回失敗するとしても、10 回すべてが失敗する確率は $(1/2)^{10} = 1/1024$ です。コードでは、1 回目の結果が必ず記録されるように、損失の最小値 `lowest` を無限大（`np.inf`）から始めます。


# %%
def kmeans(X: Array, k: int, n_init: int = 10) -> tuple[Array, Array]:
    rng = np.random.default_rng(0)
    lowest = np.inf
    for run in range(n_init):
        c, mu = lloyd(X, plus_plus(X, k, rng))
        if inertia(X, c, mu) < lowest:
            lowest = inertia(X, c, mu)
            best_c, best_mu = c, mu
    return best_c, best_mu


# %% [markdown] lang="en"
# scikit-learn's `KMeans` does the same, with a k-means++ that tries a few candidates for each center. It reaches the same loss.

# %% [markdown] lang="ja"
# scikit-learn の `KMeans` も同じ仕組みです（中心ごとに複数の候補を試す、改良版の k-means++ を使います）。損失が一致することを確かめましょう。

# %%
c, mu = kmeans(X_three, 3)
best_of_ten = KMeans(n_clusters=3, n_init=10, random_state=0).fit(X_three)
assert_allclose(inertia(X_three, c, mu), best_of_ten.inertia_)


# %% [markdown] lang="en" section="choosing-clusters"
# ## How many clusters
#
# k-means returns $k$ clusters whether or not the data has any. $L$ is no judge of $k$, because one more center can only lower the best $L$. But we can ask *how much* it helps. Separating two real groups saves a lot, and cutting one group in half saves little. The **elbow method** (エルボー法) plots $L$ against $k$, and looks for the bend where the large drops end. Here is $L$ for the three clouds.

# %% [markdown] lang="ja"
# ## クラスタの数をどう決めるか
#
# k-means は、データにまとまりがあってもなくても、$k$ 個のクラスタを返します。$L$ の小ささで $k$ を選ぶことはできません。中心を増やせば、$L$ の最小値は下がる一方だからです。そこで、中心を 1 つ増やしたときの、$L$ の減り方に注目します。本当に別々のまとまりを分けたときは大きく減り、1 つのまとまりを半分に割っただけなら、少ししか減りません。$k$ に対する $L$ のグラフを描き、大きな減少が終わって、ひじのように折れ曲がる点を探すのが**エルボー法**（elbow method）です。3 つのかたまりで、$L$ を計算してみましょう。

# %%
for k in range(1, 7):
    fit = KMeans(n_clusters=k, n_init=10, random_state=0).fit(X_three)
    print(f"k = {k}: L = {fit.inertia_:.0f}")

# %% [markdown] lang="en"
# The loss falls by thousands up to $k = 3$, and by less than a hundred after that. The elbow is at 3.
#
# The **silhouette coefficient** (シルエット係数) asks a different question: is each row closer to its own cluster than to the next best? Let $a_i$ be the mean distance from row $i$ to the other members of its cluster. Take its mean distance to the members of each other cluster too, and let $b_i$ be the smallest of those. Then
#
# $$
# s_i = \frac{b_i - a_i}{\max(a_i, b_i)}
# $$
#
# Dividing by the larger keeps $s_i$ between $-1$ and $1$. It is near 1 deep inside a well-separated cluster, near 0 on a border, and negative for a row that is closer to another cluster. In our clusters {1, 3} and {8, 10}, the point 3 has $a = 2$ and $b = (5 + 7) / 2 = 6$, so $s = 4 / 6 \approx 0.667$.

# %% [markdown] lang="ja"
# $k = 3$ までは数千ずつ減りますが、その先の減り方は 100 未満です。ひじの位置は 3 だとわかります。
#
# **シルエット係数**（silhouette coefficient）は別の観点からの指標で、各データが隣のクラスタよりも自分のクラスタにどれだけ近いかを測ります。$i$ 番目のデータから、同じクラスタのほかのデータまでの平均距離を $a_i$ とします。ほかの各クラスタについても所属するデータまでの平均距離を求め、その最小値を $b_i$ とします。
#
# $$
# s_i = \frac{b_i - a_i}{\max(a_i, b_i)}
# $$
#
# $a_i$ と $b_i$ の大きいほうで割るので、$s_i$ は $-1$ 以上 $1$ 以下に収まります。ほかからよく離れたクラスタの内部では 1 に近く、境界では 0 に近く、ほかのクラスタのほうが近いデータでは負になります。先ほどのクラスタ {1, 3} と {8, 10} では、点 3 は $a = 2$、$b = (5 + 7) / 2 = 6$ なので、$s = 4 / 6 \approx 0.667$ です。

# %%
metrics.silhouette_samples(X_four, [0, 0, 1, 1]).round(3)

# %% [markdown] lang="en"
# The second value is ours. The points 1 and 10, further from the border, score higher.
#
# A **silhouette plot** (シルエット図) draws every row's $s_i$ as a thin bar, sorted within its cluster. Below each clustering, look for clusters whose bars are short.

# %% [markdown] lang="ja"
# 2 番目の値が、手計算と一致しています。境界から遠い 1 と 10 は、もう少し高い値です。
#
# 各データの $s_i$ を細い横棒にして、クラスタごとに長い順に並べた図を、**シルエット図**（silhouette plot）といいます。次の図は、上の段がクラスタリングの結果、下の段がそのシルエット図です。棒の短いクラスタを探してください。

# %% tags=["fold"] alt_en="The three clouds in 2, 3 and 4 clusters, each above its silhouette plot. With 3, all clusters have long bars. With 2 the merged cluster has short bars, and with 4 the two halves of a cloud do." alt_ja="3 つのかたまりを 2、3、4 個のクラスタに分けた結果と、そのシルエット図。3 個ではどのクラスタも棒が長い。2 個ではまとめられたクラスタの棒が、4 個では半分に割られた 2 つのクラスタの棒が短い。"
# Figure: silhouette plots
title = "Only with k = 3 are the bars long in every cluster"
axes = helpers.panels(title, ["k = 2", "k = 3", "k = 4", "", "", ""], rows=2)
for top, bottom, k in zip(axes[:3], axes[3:], [2, 3, 4]):
    c, mu = kmeans(X_three, k)
    s_rows = metrics.silhouette_samples(X_three, c)
    helpers.plot_classes(X_three, c, cluster_names, ax=top)
    top.set(xlabel="x1", ylabel="x2")
    for j in range(k):
        bars = np.sort(s_rows[c == j])[::-1]
        places = np.sum(c < j) + 10 * j + np.arange(len(bars))
        bottom.fill_betweenx(places, 0, bars, color=helpers.COLORS[j], lw=0)
    bottom.axvline(s_rows.mean(), color="black", ls="--", label="mean of s")
    bottom.set(xlim=(-0.1, 1), yticks=[], xlabel="s", ylabel="one bar a row")
    bottom.set_title(f"mean {s_rows.mean():.2f}")
    bottom.invert_yaxis()
    short = [j for j in range(k) if s_rows[c == j].mean() < 0.6]
    assert sum(np.sum(c == j) for j in short) == {2: 200, 3: 0, 4: 100}[k]
helpers.show()
#: Figure: silhouette plots => 図: シルエット図
#: Only with k = 3 are the bars long in every cluster => どのクラスタも棒が長いのは、k = 3 のときだけ
#: mean of s => s の平均
#: one bar a row => 1 件につき棒 1 本
#: mean {s_rows.mean():.2f} => 平均 {s_rows.mean():.2f}

# %% [markdown] lang="en"
# With $k = 2$, the cluster that joins two clouds has short bars, and with $k = 4$, so do the halves of the cloud that was cut. The mean over all rows, `metrics.silhouette_score`, sums this up in one number.
#
# Now plot both the loss and that mean against $k$. For contrast, we add 300 points spread evenly over a square, which has no clusters at all.

# %% [markdown] lang="ja"
# $k = 2$ では、2 つのかたまりを 1 つにまとめたクラスタの棒が短くなります。$k = 4$ では、半分に割られたかたまりの棒が短くなります。全データの $s_i$ を平均すれば、分け方の良し悪しを 1 つの数で表せます。この平均は、`metrics.silhouette_score` で求まります。
#
# では、$k$ を変えながら、損失とこの平均をグラフにしましょう。比較のため、正方形の中に一様に散らばった 300 点、つまりクラスタがまったくないデータでも、同じ計算をします。

# %% tags=["fold"] alt_en="Loss and mean silhouette against k. For the three clouds the loss has a sharp elbow and the silhouette a high peak at k = 3; for uniform points both curves are featureless." alt_ja="k に対する損失と平均シルエット係数。3 つのかたまりでは k = 3 に明確な折れ曲がりと高い山がある。一様な点では、どちらの曲線にも目立った特徴がない。"
# Figure: the elbow and the mean silhouette
X_flat = np.random.default_rng(0).uniform(-8, 8, size=(300, 2))
loss_by_k, s_by_k = {}, {}
for name, X in {"three clouds": X_three, "uniform square": X_flat}.items():
    fits = [KMeans(k, n_init=5, random_state=0).fit(X) for k in range(1, 8)]
    loss_by_k[name] = [fit.inertia_ for fit in fits]
    s_by_k[name] = [metrics.silhouette_score(X, f.labels_) for f in fits[1:]]
assert np.argmax(s_by_k["three clouds"]) + 2 == 3
assert_allclose(s_by_k["uniform square"], 0.4, atol=0.06)

title = "Real clusters show an elbow and a peak"
left, right = helpers.panels(title, ["elbow", "silhouette"], "clusters k")
helpers.plot_curves(np.arange(1, 8), loss_by_k, ax=left).set_ylabel("L")
helpers.plot_curves(np.arange(2, 8), s_by_k, ax=right)
right.set(ylabel="mean of s", ylim=(0, 1))
helpers.show()
#: Figure: the elbow and the mean silhouette => 図: エルボー法とシルエット係数の平均
#: three clouds => 3 つのかたまり
#: uniform square => 一様な点
#: Real clusters show an elbow and a peak => 本当にクラスタがあれば、折れ曲がりと山が現れる
#: elbow => エルボー法
#: silhouette => シルエット係数
#: clusters k => クラスタの数 k
#: mean of s => s の平均

# %% [markdown] lang="en"
# For the clouds, both say $k = 3$. For the square, $L$ has no sharp bend, and the silhouette stays near 0.4. So a positive silhouette does not prove that there are clusters. Look for a value that stands out, and if none does, choose $k$ by what the clusters are for.

# %% [markdown] lang="ja"
# 3 つのかたまりでは、どちらも $k = 3$ を示しています。一様な点では、$L$ にはっきりした折れ曲がりがなく、シルエット係数はどの $k$ でも 0.4 前後です。つまり、シルエット係数が正でも、クラスタがあるとは限りません。際立った値があるかどうかを見てください。なければ、クラスタを何に使うかという目的から、$k$ を決めます。

# %% [markdown] lang="en" tags=["deeper"]
# ### The silhouette from scratch
#
# The code follows the definition, for one row. The mean $a$ leaves out the row itself, whose distance is 0. A row that is alone in its cluster has no $a$, and gets $s = 0$ by convention.

# %% [markdown] lang="ja"
# ### シルエット係数を自分で計算する
#
# 1 件のデータのシルエット係数を、定義どおりに計算します。$a$ を求めるときは、距離が 0 である自分自身を、件数から除きます。クラスタにデータが 1 件しかないときは $a$ が求まらないので、$s = 0$ と定めます。


# %%
def silhouette(X: Array, c: Array, i: int) -> float:
    distances = np.sqrt(np.sum((X - X[i]) ** 2, axis=1))
    own_cluster = distances[c == c[i]]
    if len(own_cluster) == 1:
        return 0.0
    a = own_cluster.sum() / (len(own_cluster) - 1)
    b = np.inf
    for j in np.unique(c):
        if j != c[i]:
            b = min(b, distances[c == j].mean())
    return (b - a) / max(a, b)


# %%
ours = [silhouette(X_three, c_three, i) for i in range(300)]
assert_allclose(ours, metrics.silhouette_samples(X_three, c_three))

# %% [markdown] lang="en"
# All 300 values match scikit-learn's. Every row is compared with every other, so the cost grows with $n^2$, much faster than that of k-means itself. On a large table, use a random sample.

# %% [markdown] lang="ja"
# 300 件すべてで、scikit-learn と一致しました。すべてのデータの組を比べるので、計算量は $n^2$ に比例し、k-means 本体よりもずっと速く増えます。データが多いときは、無作為に抜き出した一部だけで計算します。

# %% [markdown] lang="en" section="shapes"
# ## Shapes that defeat k-means
#
# Clusters are Voronoi cells, so the border between two is always straight, and halfway between their centers. In each panel, decide which two groups you see before you look at the colors. The true groups, from which the data was made, are two moons, two bands, and a wide cloud with a tiny one to its right.
#
# Each panel also shows the **adjusted Rand index** (調整ランド指数, ARI), which compares the clusters with the true groups. It asks of each *pair* of rows whether the two are together, so the clusters' numbers do not matter. A perfect match scores 1, and chance about 0.

# %% [markdown] lang="ja"
# ## k-means が苦手な形
#
# k-means のクラスタは、ボロノイ図の領域です。したがって、2 つのクラスタの境界は必ず直線で、2 つの中心の真ん中を通ります。次の 3 枚の図では、色を見る前に、自分なら点をどう 2 つに分けるかを考えてみてください。データを作ったときの真のグループは、左から順に、2 つの三日月、2 本の帯、広がったかたまりとその右の小さなかたまりです。
#
# 図の上の数値は**調整ランド指数**（adjusted Rand index, ARI）で、クラスタが真のグループとどれだけ一致しているかを表します。データを 2 件ずつ取り出し、同じ組に入っているかどうかを比べるので、クラスタの番号の付け方には左右されません。完全に一致すれば 1、でたらめな分け方ならほぼ 0 になります。

# %% tags=["fold"] alt_en="k-means with two clusters cuts across two half moons, cuts across two long bands, and gives part of a wide cloud to a small tight one." alt_ja="k = 2 の k-means は、2 つの三日月を横切り、2 本の細長い帯を横切り、広がったかたまりの一部を小さなかたまりの側に入れてしまう。"
# Figure: three shapes, and the loss of their true groups
noise = np.random.default_rng(0).normal(size=(300, 2))
band = np.repeat([0, 1], 150)
tilt = np.array([[1, 1], [-1, 1]])  # so that standardizing would not help
wide_and_small = np.vstack([noise[:270] * 1.5, noise[270:] * 0.2 + [5, 0]])
shapes = {
    "curved": make_moons(300, noise=0.06, random_state=0),
    "stretched": ((noise * [3, 0.25] + np.outer(band, [0, 3])) @ tilt, band),
    "unequal": (wide_and_small, np.repeat([0, 1], [270, 30])),
}
title = "k-means cuts straight, halfway between its centers"
for ax, name in zip(helpers.panels(title, list(shapes), "x1", "x2"), shapes):
    X, y = shapes[name]
    c, mu = kmeans(X, 2)
    true_loss = inertia(X, y, update(X, y, mu))
    assert inertia(X, c, mu) < true_loss
    draw_centers(helpers.plot_classes(X, c, cluster_names, ax=ax), mu)
    middle = (X.max(axis=0) + X.min(axis=0)) / 2
    reach = 0.55 * np.ptp(X, axis=0).max() * np.array([-1, 1])
    ax.set(xlim=middle[0] + reach, ylim=middle[1] + reach, aspect="equal")
    draw_cells(ax, mu, np.arange(2))
    ax.set_title(f"{name}: ARI = {metrics.adjusted_rand_score(y, c):z.2f}")
    print(f"{name}: L is {inertia(X, c, mu):.0f}; true groups {true_loss:.0f}")
helpers.show()
#: Figure: three shapes, and the loss of their true groups => 図: 3 つの形と、真のグループの損失
#: so that standardizing would not help => 標準化では直らないように、斜めにする
#: curved => 曲がった形
#: stretched => 細長い形
#: unequal => 大小の差
#: k-means cuts straight, halfway between its centers => k-means は、中心どうしの真ん中をまっすぐに切る
#: {name}: ARI = {metrics.adjusted_rand_score(y, c):z.2f}
#: {name}: L is {inertia(X, c, mu):.0f}; true groups {true_loss:.0f} => {name}: k-means の L は {inertia(X, c, mu):.0f}、真のグループの L は {true_loss:.0f}

# %% [markdown] lang="en"
# k-means cuts across the moons, cuts across the bands, and hands part of the wide cloud to the small one. Unlucky starts are not to blame. In all three, the split that it found has a *smaller* $L$ than the true groups, so more restarts will not help. It is the loss that is wrong for this data: it wants round clusters of similar spread. A **Gaussian mixture model** (混合ガウスモデル) gives each cluster its own shape and size, and methods that follow chains of close neighbors, such as DBSCAN, can trace curves.

# %% [markdown] lang="ja"
# 三日月も帯も途中で切られ、広がったかたまりは、一部が小さなかたまりの側に入ってしまいました。これは初期値のせいではありません。3 つの例のどれでも、k-means が見つけた分け方のほうが、真のグループよりも $L$ が小さいのです。ですから、実行の回数を増やしても直りません。この損失は、どのクラスタも丸く、広がりが同じくらいであることを前提にしています。その前提が、データに合っていないのです。クラスタごとに形と大きさを変えたいなら**混合ガウスモデル**（Gaussian mixture model）が、曲がった形をたどりたいなら、近い点どうしをつないでいく DBSCAN などが向いています。

# %% [markdown] lang="en" tags=["deeper"]
# ### How the ARI is computed
#
# The Rand index is the share of pairs on which two groupings agree: together in both, or apart in both. Compare {1, 3}, {8, 10} with {1}, {3, 8, 10}. Of the six pairs, 8 and 10 are together in both, and 1 is apart from 8 and from 10 in both, so the index is $R = 3 / 6$.
#
# Half sounds like something, but dealing the four numbers at random into groups of these sizes does as well on average. The ARI subtracts that average, $R_0$, and rescales so that a perfect match is still 1: $(R - R_0) / (1 - R_0)$. `permutations` lists every order of a list, and so every way to deal.

# %% [markdown] lang="ja"
# ### ARI の計算方法
#
# 2 通りの分け方で、「どちらでも同じ組」または「どちらでも別の組」になるペアの割合を、ランド指数（Rand index）といいます。{1, 3}, {8, 10} と {1}, {3, 8, 10} を比べてみましょう。6 つのペアのうち、8 と 10 はどちらでも同じ組、1 と 8、1 と 10 はどちらでも別の組なので、ランド指数は $R = 3 / 6$ です。
#
# 半分も合っていれば悪くないように思えますが、4 つの数をでたらめに 1 個と 3 個の組に分けても、平均すれば同じ値になります。この偶然による平均値 $R_0$ を差し引き、完全な一致が 1 のままになるように $(R - R_0) / (1 - R_0)$ と補正したものが ARI です。リストの並べ替えをすべて作る `permutations` を使って、$R_0$ を求めてみましょう。

# %%
from itertools import permutations

halves, lopsided = [0, 0, 1, 1], [0, 1, 1, 1]
R = metrics.rand_score(halves, lopsided)
R_0 = np.mean([metrics.rand_score(halves, c) for c in permutations(lopsided)])
ari = (R - R_0) / (1 - R_0)
assert ari == metrics.adjusted_rand_score(halves, lopsided)
print(f"R = {R}, R_0 = {R_0}, ARI = {ari}")

# %% [markdown] lang="en"
# The ARI is 0: these two groupings agree no more than chance would have them.

# %% [markdown] lang="ja"
# ARI は 0 です。この 2 つの分け方は、偶然と同じ程度にしか一致していません。

# %% [markdown] lang="en" part="task" section="wine"
# ## Course task: clustering wines
#
# Back to the bottles. The data has 13 chemical measurements of 178 wines, made from three grape varieties, or cultivars. We hide the cultivar from k-means, ask for $k = 3$, and only then compare. First, look at the sizes of a few measurements; `agg` computes the summaries that we name.

# %% [markdown] lang="ja"
# ## 課題: ワインのクラスタリング
#
# 冒頭のワインに戻りましょう。3 品種のブドウから造られた 178 本について、13 項目を測定したデータです。品種（cultivar）を伏せたまま $k = 3$ で k-means を実行し、そのあとで品種と照らし合わせます。まず、いくつかの測定値について、平均（mean）と標準偏差（std）を、`agg` でまとめて求めます。alcohol はアルコール度数、flavanoids（フラボノイド）と proline（プロリン）は成分の量、hue は色相です。

# %% tags=["definition"]
wine = helpers.load_dataset("wine")
X_wine = wine.drop(columns="cultivar").to_numpy()
y_wine = wine["cultivar"].to_numpy()
wine[["alcohol", "flavanoids", "hue", "proline"]].agg(["mean", "std"]).round(2)

# %% [markdown] lang="en"
# Proline varies by hundreds, and hue by fractions of one, yet a distance adds their squares as if they were in the same unit. Cluster the raw numbers first. `pd.crosstab` counts the wines by cluster and cultivar; a perfect result would have one nonzero count in each row and column.

# %% [markdown] lang="ja"
# プロリン（proline）は数百の幅で、色相（hue）は 1 未満の幅でばらついています。それなのに距離の計算では、どちらも同じ単位であるかのように、二乗して足されます。まずは、このままクラスタリングしてみましょう。`pd.crosstab` は、クラスタと品種の組ごとに本数を数えて、クロス集計表を作ります。完全に一致していれば、0 でないマスは、各行・各列に 1 つだけになります。

# %%
raw = KMeans(n_clusters=3, n_init=10, random_state=0).fit(X_wine)
pd.crosstab(raw.labels_, y_wine, rownames=["cluster"], colnames=["cultivar"])
#: cluster => クラスタ
#: cultivar => 品種

# %% [markdown] lang="en"
# The last row's cluster mixes all three cultivars, with 13, 20 and 29 wines. Try again after **standardization** (標準化), which gives every column a standard deviation of 1.

# %% [markdown] lang="ja"
# 表のいちばん下の行を見てください。13 本、20 本、29 本と、3 品種すべてが混ざったクラスタができてしまいました。今度は、**標準化**（standardization）で各列の標準偏差を 1 にそろえてから試します。

# %%
Z_wine = StandardScaler().fit_transform(X_wine)
scaled = KMeans(n_clusters=3, n_init=10, random_state=0).fit(Z_wine)
pd.crosstab(scaled.labels_, y_wine, rownames=["cluster"], colnames=["cultivar"])
#: cluster => クラスタ
#: cultivar => 品種

# %% tags=["fold"]
# The inertia, ARI and silhouette of both, and checks of the text
assert X_wine.shape == (178, 13)
assert_allclose(raw.inertia_, 2370689.69, atol=0.005, rtol=0)
assert_allclose(scaled.inertia_, 1277.93, atol=0.005, rtol=0)
for X, fit, counts in [
    (X_wine, raw, [[0, 50, 19], [13, 20, 29], [46, 1, 0]]),
    (Z_wine, scaled, [[0, 3, 48], [0, 65, 0], [59, 3, 0]]),
]:
    assert (
        sorted(pd.crosstab(fit.labels_, y_wine).to_numpy().tolist()) == counts
    )
    c, mu = kmeans(X, 3)
    assert_allclose(mu[c], fit.cluster_centers_[fit.labels_])

practice.record(
    task_raw_inertia=raw.inertia_,
    task_standardized_inertia=scaled.inertia_,
    task_raw_ari=metrics.adjusted_rand_score(y_wine, raw.labels_),
    task_standardized_ari=metrics.adjusted_rand_score(y_wine, scaled.labels_),
    task_raw_silhouette=metrics.silhouette_score(X_wine, raw.labels_),
    task_standardized_silhouette=metrics.silhouette_score(
        Z_wine, scaled.labels_
    ),
)
#: The inertia, ARI and silhouette of both, and checks of the text => 両方の inertia、ARI、シルエット係数（本文の検算も含む）

# %% [markdown] lang="en"
# Each cluster is now mostly one cultivar. Only the two 3s in the table, 6 of the 178 wines, are in the wrong group, although k-means never saw a label. The ARI rises from 0.37 to 0.90. Our own `kmeans` finds the same clusters.
#
# Do not read that improvement from the inertia: 2370689.69 and 1277.93 are in different units. The silhouette even prefers the raw clustering, 0.57 to 0.28, because it judges by the same distorted distance. Neither can tell you which distance is right.
#
# We were also lucky that the cultivar is the strongest pattern here. Had the wines differed more by vintage, k-means would have found the vintages.

# %% [markdown] lang="ja"
# 今度は、どのクラスタもほぼ 1 つの品種からなります。違うグループに入ったのは、表の 2 か所の 3、つまり 178 本中 6 本だけになりました。ラベルをまったく使わずに、ここまで品種を分けられたのです。ARI は、そのまま（raw）の 0.37 から、標準化後（standardized）の 0.90 に上がりました。自作の `kmeans` でも、同じクラスタが得られます。
#
# この改善を、inertia の値から読み取ってはいけません。2370689.69 と 1277.93 は、単位が違うからです。シルエット係数にいたっては 0.57 対 0.28 で、標準化しないほうが高くなっています。クラスタリングに使ったのと同じ、ゆがんだ距離で評価しているためです。どの距離の測り方が正しいかは、どちらの指標からもわかりません。
#
# また、測定値に最も強く表れていたのが品種の違いだったという点では、運もよかったといえます。もし収穫年による違いのほうが大きければ、k-means は収穫年ごとに分けたでしょう。

# %% [markdown] lang="en" part="lesson" section="mistakes"
# ## Common mistakes
#
# ### Measuring distance in mixed units
#
# What went wrong with the raw wines? Look at where the clusters have their borders. The panels are separate clusterings, so their colors do not correspond.

# %% [markdown] lang="ja"
# ## よくある間違い
#
# ### 単位がばらばらのまま距離を測る
#
# 標準化しなかったとき、何が起きていたのでしょうか。クラスタの境界がどこにあるかを見てみましょう。左右は別々のクラスタリングの結果なので、色は対応していません。

# %% tags=["fold"] alt_en="Flavanoids against proline. The raw clusters are three vertical stripes of proline; the standardized clusters also differ in flavanoids." alt_ja="横軸がプロリン、縦軸がフラボノイドの散布図。元の値でのクラスタはプロリンで区切った 3 本の縦縞になり、標準化後のクラスタはフラボノイドでも分かれる。"
# Figure: the wine clusters by proline
by_proline = raw.labels_[wine["proline"].argsort()]
assert np.count_nonzero(np.diff(by_proline)) == 2

title = "Without scaling, the clusters are just ranges of proline"
subtitles = ["raw", "standardized"]
axes = helpers.panels(
    title, subtitles, "proline level", "flavanoid level", share=True
)
for ax, fit in zip(axes, [raw, scaled]):
    points = wine[["proline", "flavanoids"]]
    helpers.plot_classes(points, fit.labels_, cluster_names, ax=ax)
helpers.show()
#: Figure: the wine clusters by proline => 図: ワインのクラスタとプロリン
#: Without scaling, the clusters are just ranges of proline => 標準化しないと、プロリンの値で区切っただけになる
#: raw => そのまま
#: standardized => 標準化
#: proline level => プロリン
#: flavanoid level => フラボノイド

# %% [markdown] lang="en"
# The raw clusters are three stripes of proline. We gave k-means 13 measurements, and in effect it used one. kNN relies on the same distances, so it suffers too. The scaler goes inside a [pipeline](00_modeling_process.ipynb#mistakes), so that it learns from the training rows only.

# %% [markdown] lang="ja"
# 標準化しないときのクラスタは、プロリンの値だけで区切った、3 本の縦縞になっています。13 項目の測定値を渡したのに、k-means は実質的に 1 項目しか使っていませんでした。k近傍法も同じ距離を使うので、同じ影響を受けます。標準化は、平均と標準偏差を訓練データだけから求めるように、[パイプライン](00_modeling_process.ipynb#mistakes)の中で行います。

# %%
knn = KNeighborsClassifier(n_neighbors=5)
scaled_knn = make_pipeline(StandardScaler(), knn)
before = cross_val_score(knn, X_wine, y_wine, cv=folds).mean()
after = cross_val_score(scaled_knn, X_wine, y_wine, cv=folds).mean()
print(f"raw {before:.2f}, standardized {after:.2f}")
#: raw {before:.2f}, standardized {after:.2f} => そのまま {before:.2f}、標準化 {after:.2f}

# %% [markdown] lang="en"
# The accuracy rises from 0.66 to 0.96. But standardizing declares all features equally important, the useless ones included. When they already share a meaningful unit, as pixels or map coordinates do, leave them as they are.
#
# ### Trusting a single start
#
# `KMeans` makes only one run unless you set `n_init`. Fixing `random_state` makes that run repeatable, which is not the same as making it good. Here are 20 seeds on the raw wines.

# %% [markdown] lang="ja"
# 正解率が 0.66 から 0.96 に上がりました。ただし、いつでも標準化すればよいわけではありません。標準化すると、役に立たないものも含めて、すべての説明変数を同じ重要度で扱うことになるからです。画素値や地図上の座標のように、もともと共通の単位をもつ説明変数は、そのまま使いましょう。
#
# ### 1 回の実行結果をうのみにする
#
# `KMeans` は、`n_init` を指定しないと 1 回しか実行しません。`random_state` を固定すれば結果は再現できますが、再現できることと、よい結果であることは別です。標準化していないワインのデータで、20 通りのシードを試します。

# %%
found = []
for state in range(20):
    found.append(KMeans(3, random_state=state).fit(X_wine).inertia_)
np.round(found).astype(int)

# %% [markdown] lang="en"
# A quarter of them miss the best loss, 2370690, with no warning. With `n_init=10`, none does.
#
# ### Choosing k by the smallest inertia
#
# For kNN we kept the $k$ with the best score. It is tempting to do the same with the inertia.

# %% [markdown] lang="ja"
# 4 分の 1 のシードが、最良の損失 2370690 に届いていません。それでも、警告は何も出ません。`n_init=10` にすれば、20 通りすべてで最良の解が得られます。
#
# ### inertia が最小になる k を選ぶ
#
# k近傍法では、$k$ をいくつか試してスコアが最もよいものを選びました。inertia でも同じことをしたくなります。

# %%
for k in [2, 3, 4, 10, 30]:
    fit = KMeans(k, n_init=10, random_state=0).fit(Z_wine)
    score = metrics.silhouette_score(Z_wine, fit.labels_)
    print(f"k = {k:2}: inertia {fit.inertia_:4.0f}, silhouette {score:.2f}")
#: k = {k:2}: inertia {fit.inertia_:4.0f}, silhouette {score:.2f} => k = {k:2}: inertia {fit.inertia_:4.0f}、シルエット係数 {score:.2f}

# %% [markdown] lang="en"
# The largest $k$ on offer wins, up to the useless clustering in which every wine is alone and $L = 0$. Held-out rows are no cure, since more centers are closer to them too. The silhouette peaks, gently, at $k = 3$.
#
# ### Comparing cluster numbers with class labels
#
# "Cluster 0" has nothing to do with "cultivar 0". Here is one and the same clustering, numbered in three ways. `% 3` is the remainder after dividing by 3, so 3 wraps around to 0.

# %% [markdown] lang="ja"
# inertia で選ぶと、候補の中で最大の $k$ が勝ちます。行き着く先は、ワイン 1 本ごとに 1 クラスタで $L = 0$ という、無意味な分け方です。検証データで評価しても解決しません。中心が多いほど、新しいデータから最も近い中心までの距離も短くなるからです。シルエット係数のほうは、わずかな差ながら $k = 3$ で最大になります。
#
# ### クラスタの番号をクラスのラベルと比べる
#
# 「クラスタ 0」と「品種 0」の間には、何の関係もありません。まったく同じ分け方のまま、番号だけを 1 つずつずらして評価してみます。`% 3` は 3 で割った余りで、3 になった番号を 0 に戻します。

# %%
for shift in range(3):
    c = (scaled.labels_ + shift) % 3
    ari = metrics.adjusted_rand_score(y_wine, c)
    print(f"accuracy {np.mean(c == y_wine):.2f}, ARI {ari:.2f}")
#: accuracy {np.mean(c == y_wine):.2f}, ARI {ari:.2f} => 正解率 {np.mean(c == y_wine):.2f}、ARI {ari:.2f}

# %% tags=["fold"]
# Checks of the numbers in this section
assert (round(before, 2), round(after, 2)) == (0.66, 0.96)
assert np.sum(~np.isclose(found, raw.inertia_)) == 5
for state in range(20):
    fit = KMeans(3, n_init=10, random_state=state).fit(X_wine)
    assert_allclose(fit.inertia_, raw.inertia_)
assert inertia(Z_wine, *lloyd(Z_wine, Z_wine)) == 0
assert_array_equal(
    best_of_ten.predict(X_flat),
    knn_classify(best_of_ten.cluster_centers_, np.arange(3), X_flat, k=1),
)
#: Checks of the numbers in this section => この節の数値の検算

# %% [markdown] lang="en"
# The accuracy depends on the luck of the numbering, and the ARI does not. Use a cross table or the ARI.

# %% [markdown] lang="ja"
# 正解率は番号の付き方しだいで大きく変わりますが、ARI は変わりません。クラスタリングの評価には、クロス集計表か ARI を使いましょう。

# %% [markdown] lang="en" tags=["deeper"]
# ### Each feature's share of the distance
#
# Why did proline decide everything? Take one feature, and let $u$ and $v$ be its deviations from the mean in two rows drawn at random. Their squared difference is $u^2 - 2uv + v^2$. On average $u^2$ and $v^2$ are each the [variance](A4_probability.ipynb#expectation), and $uv$ is 0, because the draws are independent and deviations average 0. A feature thus adds twice its variance to the average squared distance. Its share of the total variance is its share of the squared distances.

# %% [markdown] lang="ja"
# ### 各説明変数が距離に占める割合
#
# なぜ、プロリンだけですべてが決まったのでしょうか。説明変数を 1 つ決め、無作為に選んだ 2 件のデータについて、平均からのずれを $u$、$v$ とします。差の二乗は $u^2 - 2uv + v^2$ です。平均すると、$u^2$ と $v^2$ はどちらも[分散](A4_probability.ipynb#expectation)になります。2 件は独立に選んでいて、ずれの平均は 0 なので、$uv$ の平均は 0 です。つまり、差の二乗の平均は、分散の 2 倍です。したがって、分散の合計に占める割合が、そのまま距離の二乗に占める割合になります。

# %%
variances = X_wine.var(axis=0)
assert_allclose(squared_distances(X_wine, X_wine).mean(), 2 * variances.sum())
share = variances[-1] / variances.sum()  # proline is the last column
print(f"proline's share: {share:.1%}")
#: proline is the last column => プロリンは最後の列
#: proline's share: {share:.1%} => プロリンの割合: {share:.1%}

# %% [markdown] lang="en"
# The other twelve measurements together have less than 1% of the say.

# %% [markdown] lang="ja"
# 残りの 12 項目は、すべて合わせても、距離の二乗の 1% に届きません。

# %% [markdown] lang="en" section="two-ks"
# ## The two k's side by side
#
# The names are so alike that they are easily mixed up, especially in a four-choice question.
#
# | | k-nearest neighbors | k-means |
# |---|---|---|
# | Kind of learning | supervised: needs a target | unsupervised: needs none |
# | $k$ counts | the neighbors that are asked | the clusters |
# | A larger $k$ gives | a smoother, simpler model | a finer, more complex model |
# | $k$ is chosen by | cross-validation | elbow, silhouette, purpose |
# | Fitting | stores the rows | repeats two steps, from a random start |
# | What is kept | all $n$ rows | $k$ centers |
# | Cost of one new row | $n$ distances | $k$ distances |
#
# Both depend on a distance, and so on scaling, and both leave $k$ to you. Putting a new row into a cluster is the nearest neighbor rule, with the centers as the training set.

# %% [markdown] lang="ja"
# ## k近傍法の k と k-means の k
#
# 名前がよく似ているため、2 つの手法の性質は取り違えやすいものです。四択問題では特に注意しましょう。
#
# | | k近傍法 | k-means |
# |---|---|---|
# | 学習の種類 | 教師あり（目的変数が必要） | 教師なし（目的変数は不要） |
# | $k$ の意味 | 参照する近傍の数 | クラスタの数 |
# | $k$ を大きくすると | 滑らかで単純なモデルになる | 細かく複雑なモデルになる |
# | $k$ の決め方 | 交差検証 | エルボー法、シルエット係数、用途 |
# | 学習時の処理 | データを記憶する | ランダムな初期値から、割り当てと更新を繰り返す |
# | 保持するもの | $n$ 件のデータすべて | $k$ 個の中心 |
# | 新しいデータ 1 件あたりの計算量 | 距離の計算 $n$ 回 | 距離の計算 $k$ 回 |
#
# 共通するのは、距離を使うこと、そのために尺度をそろえる必要があること、そして $k$ を人が与えることです。両者には接点も 1 つあります。新しいデータをクラスタに振り分ける操作は、クラスタ中心を訓練データとする最近傍法そのものです。

# %% [markdown] lang="en" section="recap"
# ## When to use them
#
# Try kNN when you have a modest number of relevant features, plenty of rows, and no idea what shape the answer has. It can also justify a prediction by showing the similar cases. Avoid it when many features are irrelevant, when you need to extrapolate, or when predictions must be fast on a huge training set.
#
# Try k-means to summarize many rows by a few typical ones: customers by segment, or an image's pixels by a small palette. It is fast even on very large tables. Distrust it when groups are curved, stretched or very unequal, and when there are outliers, which drag a mean. With many correlated features, it can help to apply [chapter 5](05_pca.ipynb) first.
#
# | What | Formula |
# |---|---|
# | Euclidean distance | $\lVert \mathbf{q} - \mathbf{x}_i \rVert = \sqrt{\sum_m (q_m - x_{im})^2}$ |
# | kNN classification | $\hat{y}$ is the most common class among the $k$ nearest rows |
# | kNN regression | $\hat{y} = \frac{1}{k} \sum_i y_i$, over the $k$ nearest rows |
# | k-means loss (inertia) | $L = \sum_i \lVert \mathbf{x}_i - \boldsymbol{\mu}_{c_i} \rVert^2$ |
# | Assignment step | $c_i = \arg\min_j \lVert \mathbf{x}_i - \boldsymbol{\mu}_j \rVert^2$ |
# | Update step | $\boldsymbol{\mu}_j = \frac{1}{n_j} \sum_{i \in C_j} \mathbf{x}_i$ |
# | k-means++ | $p_i = D_i^2 / \sum_l D_l^2$ |
# | Silhouette coefficient | $s_i = (b_i - a_i) / \max(a_i, b_i)$ |

# %% [markdown] lang="ja"
# ## 使いどころとまとめ
#
# k近傍法は、説明変数が予測に役立つものに絞られていて、データの件数も十分にあるときに向いています。目的変数との関係がどんな形か、見当がつかなくてもかまいません。似た事例を示して、予測の根拠を説明することもできます。無関係な説明変数が多いとき、外挿が必要なとき、巨大な訓練データで高速に予測したいときには向きません。
#
# k-means は、大量のデータを少数の代表で要約したいときに使います。顧客をセグメントに分ける、画像の画素を少数の色にまとめる、といった用途です。データが非常に多くても高速に動きます。まとまりが曲がっている、細長い、大きさが極端に違うといった場合や、平均を引っぱる外れ値がある場合には、結果をうのみにしないでください。相関のある説明変数が多いときは、先に[第 5 章](05_pca.ipynb)の方法で次元を減らすのも有効です。
#
# | 項目 | 式 |
# |---|---|
# | ユークリッド距離 | $\lVert \mathbf{q} - \mathbf{x}_i \rVert = \sqrt{\sum_m (q_m - x_{im})^2}$ |
# | k近傍法（分類） | $\hat{y}$ は、$k$ 個の近傍で最も多いクラス |
# | k近傍法（回帰） | $\hat{y} = \frac{1}{k} \sum_i y_i$（和は $k$ 個の近傍についてとる） |
# | k-means の損失（inertia） | $L = \sum_i \lVert \mathbf{x}_i - \boldsymbol{\mu}_{c_i} \rVert^2$ |
# | 割り当て | $c_i = \arg\min_j \lVert \mathbf{x}_i - \boldsymbol{\mu}_j \rVert^2$ |
# | 更新 | $\boldsymbol{\mu}_j = \frac{1}{n_j} \sum_{i \in C_j} \mathbf{x}_i$ |
# | k-means++ | $p_i = D_i^2 / \sum_l D_l^2$ |
# | シルエット係数 | $s_i = (b_i - a_i) / \max(a_i, b_i)$ |

# %% [markdown] lang="en" section="takeaway"
# ## Take it with you
#
# This script needs nothing of the course. Copy it, and put in your own file and columns. It suits a table of numbers with no gaps. Without a target, use `X = df` and drop the last three lines. `fit_predict` clusters the rows and returns their numbers, and [`groupby`](A1_numpy_and_pandas.ipynb#pandas) gives each cluster's column means.

# %% [markdown] lang="ja"
# ## 持ち帰り用のコード
#
# 次のコードは、この教材がなくても動きます。コピーして、ファイル名と列名を自分のものに書き換えてください。すべて数値で、空欄のない表に使えます。目的変数がなければ、`X = df` として、最後の 3 行を削除します。`fit_predict` は、クラスタリングをして、各行のクラスタの番号を返します。出力の表は、[`groupby`](A1_numpy_and_pandas.ipynb#pandas) で求めた、クラスタごとの各列の平均です。図の横軸はアルコール度数（alcohol）、縦軸はフラボノイド（flavanoids）で、色がクラスタを表します。

# %% tags=["takeaway"] alt_en="The wines by alcohol and flavanoids, colored by their three clusters." alt_ja="アルコール度数とフラボノイドの散布図。ワインが 3 つのクラスタに色分けされている。"
import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns
from sklearn.cluster import KMeans
from sklearn.datasets import load_wine
from sklearn.metrics import silhouette_score
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

df = load_wine(as_frame=True).frame
# df = pd.read_csv("your_file.csv")
X = df.drop(columns="target")

Z = StandardScaler().fit_transform(X)
c = KMeans(n_clusters=3, n_init=10, random_state=0).fit_predict(Z)
print(X.groupby(c).mean().round(2).T)
print(f"silhouette: {silhouette_score(Z, c):.2f}")
sns.scatterplot(X, x="alcohol", y="flavanoids", hue=c, style=c, palette="Dark2")
plt.show()

knn = make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=5))
accuracy = cross_val_score(knn, X, df["target"]).mean()
print(f"kNN accuracy: {accuracy:.2f}")
#: df = pd.read_csv("your_file.csv") => df = pd.read_csv("自分のファイル.csv")
#: silhouette: {silhouette_score(Z, c):.2f} => シルエット係数: {silhouette_score(Z, c):.2f}
#: kNN accuracy: {accuracy:.2f} => k近傍法の正解率: {accuracy:.2f}

# %% [markdown] lang="en" section="reading"
# ## Further reading
#
# - [機械学習帳, 非階層的クラスタリング](https://chokkan.github.io/mlnote/unsupervised/01kmeans.html) (in Japanese) builds k-means up from a few points.
# - [scikit-learn's silhouette analysis](https://scikit-learn.org/stable/auto_examples/cluster/plot_kmeans_silhouette_analysis.html) reads silhouette plots where the choice of $k$ is less clear.
# - [The reference of `KNeighborsClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.neighbors.KNeighborsClassifier.html) lists its options for weighted votes, other distances and faster searches.

# %% [markdown] lang="ja"
# ## 次に読むもの
#
# - [機械学習帳「非階層的クラスタリング」](https://chokkan.github.io/mlnote/unsupervised/01kmeans.html): クラスタリングの使い道から始めて、少数の点の例で k-means を説明しています。
# - [scikit-learn のシルエット分析の例](https://scikit-learn.org/stable/auto_examples/cluster/plot_kmeans_silhouette_analysis.html)（英語）: $k$ を決めにくいデータで、シルエット図を読み比べます。
# - [`KNeighborsClassifier` のリファレンス](https://scikit-learn.org/stable/modules/generated/sklearn.neighbors.KNeighborsClassifier.html)（英語）: 重み付きの投票、距離の種類、高速な探索の指定方法が載っています。

# %% [markdown] lang="en" part="experiment" section="experiment"
# ## Experiment
#
# Run both methods on the wines with settings of your own. Change the values in the next cell and run the cells from there on, or run `mlcourse run 6 -p n_neighbors 15 -p standardize false` in a terminal. The cell after it states the allowed range of each value.
#
# Guess before you run. Is there a number of neighbors that makes up for not standardizing? Which cultivar does k-means split first when you give it a cluster too many? Which results depend on `seed`, and why?

# %% [markdown] lang="ja"
# ## 実験
#
# 設定を変えながら、ワインのデータで 2 つの手法を試してみましょう。次のセルの値を書き換えてそこから先を実行するか、ターミナルで `mlcourse run 6 --lang ja -p n_neighbors 15 -p standardize false` を実行します。指定できる値の範囲は、その次のセルに書いてあります。
#
# 実行する前に、結果を予想してみてください。近傍の数をうまく選べば、標準化しなくても同じ正解率に届くでしょうか。クラスタを 1 つ多くすると、最初に分割されるのはどの品種でしょうか。`seed` によって変わるのはどの結果で、それはなぜでしょうか。

# %% tags=["parameters"]
n_neighbors = 5  # the k of kNN: how many neighbors vote on a wine
n_clusters = 3  # the k of k-means, for the wines and for your own data
standardize = True  # whether to standardize before measuring distances
#: the k of kNN: how many neighbors vote on a wine => k近傍法の k（投票する近傍の数）
#: the k of k-means, for the wines and for your own data => k-means の k（ワインと自分のデータの両方に使う）
#: whether to standardize before measuring distances => 距離を測る前に標準化するかどうか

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
    n_neighbors=practice.Integer(1, 80),
    n_clusters=practice.Integer(2, 10),
    standardize=practice.Flag(),
)

# %% [markdown] lang="en"
# kNN is scored on wines that it has not seen, by its accuracy and by the share of the votes that go to the right cultivar, which shows how narrowly it wins. k-means never sees a label, so it uses all the wines, as in the course task. The left panel is kNN's confusion matrix, and the right one the cross table. The results that start with `knn_` are kNN's, and the other three are k-means'.

# %% [markdown] lang="ja"
# k近傍法は、学習に使っていないワインで評価します。正解率のほかに、正しい品種の得票率も求めます。これで、どのくらい際どい多数決だったかがわかります。k-means はラベルを見ないので、課題と同じくすべてのワインを使います。左の図は k近傍法の混同行列、右の図はクロス集計表です。結果は上から、訓練データとテストデータでの正解率、得票率の平均、k-means の損失、シルエット係数、ARI です。

# %%
X_train, X_test, y_train, y_test = train_test_split(
    X_wine, y_wine, test_size=test_size, stratify=y_wine, random_state=seed
)
scaler = StandardScaler(with_std=standardize)  # False: only subtract the mean
voter = make_pipeline(scaler, KNeighborsClassifier(n_neighbors))
y_voted = voter.fit(X_train, y_train).predict(X_test)
#: False: only subtract the mean => False なら平均を引くだけ

# %%
X_measured = StandardScaler(with_std=standardize).fit_transform(X_wine)
grouper = KMeans(n_clusters, n_init=10, random_state=seed).fit(X_measured)

# %% tags=["fold"] alt_en="The confusion matrix of kNN on the test wines, and a table of k-means clusters against cultivars." alt_ja="テストデータのワインに対する k近傍法の混同行列と、k-means のクラスタと品種のクロス集計表。"
# Figure and results of the experiment
title = "Standardized features" if standardize else "Raw features"
subtitles = [
    f"kNN with k = {n_neighbors}, test wines",
    f"k-means with k = {n_clusters}, all wines",
]
left, right = helpers.panels(title, subtitles, "cultivar", "cluster")
helpers.plot_confusion(y_test, y_voted, ax=left)
helpers.plot_matrix(pd.crosstab(grouper.labels_, y_wine), digits=0, ax=right)
helpers.show()
vote_shares = voter.predict_proba(X_test)
practice.record(
    knn_train_accuracy=voter.score(X_train, y_train),
    knn_test_accuracy=voter.score(X_test, y_test),
    knn_right_vote_share=vote_shares[np.arange(len(y_test)), y_test].mean(),
    inertia=grouper.inertia_,
    silhouette=metrics.silhouette_score(X_measured, grouper.labels_),
    ari=metrics.adjusted_rand_score(y_wine, grouper.labels_),
)
#: Figure and results of the experiment => 実験の図と結果
#: Standardized features => 標準化した場合の結果
#: Raw features => 標準化しない場合の結果
#: kNN with k = {n_neighbors}, test wines => k近傍法（k = {n_neighbors}、テストデータ）
#: k-means with k = {n_clusters}, all wines => k-means（k = {n_clusters}、全データ）
#: cultivar => 品種
#: cluster => クラスタ

# %% [markdown] lang="en" part="own_data" section="own-data"
# ## Your own data
#
# This section clusters any table. That needs no target, so `target` may stay empty here. If you do name one, a class or a number, it is kept out of the clustering and predicted by kNN. Until you give a file, the section uses measurements of breast tumors, with the diagnosis as the target.

# %% [markdown] lang="ja"
# ## 自分のデータで試す
#
# この節では、どんな表でもクラスタリングできます。クラスタリングに目的変数は要らないので、この章では `target` を空のままにしてもかまいません。目的変数（クラスでも数値でも可）を指定した場合は、その列をクラスタリングには使わず、k近傍法で予測します。ファイルを指定しない場合は、乳房の腫瘍の測定値を使い、診断結果を目的変数とします。

# %% include="your_file"

# %%
own = practice.prepare(
    data_path, target, features, task="optional", example="cancer",
    test_size=test_size, seed=seed, exclude=exclude, group=group, time=time,
    categorical=categorical, missing=missing,
    max_rows=20_000, tuning_rows=4_000,
)  # fmt: skip

# %% [markdown] lang="en"
# ### Clusters
#
# The preprocessor defines the distance. Numbers are standardized unless you turn `standardize` off. Two rows that differ in a category differ in two one-hot columns, which adds 2 to their squared distance. Subtracting each column's mean changes no distance, and keeps very large values from causing rounding errors.
#
# Choose `features` with care: with no target to guide it, k-means treats every column as relevant. A 0/1 column that is rarely 1 counts as a number, so standardizing puts those few rows far from all the others.

# %% [markdown] lang="ja"
# ### クラスタリング
#
# 距離の意味は、前処理で決まります。数値は、`standardize` を `False` にしない限り標準化されます。カテゴリが異なる 2 件のデータは、0 と 1 の列のうち 2 列で値が違うので、距離の二乗が 2 だけ増えます。最後に各列の平均を引くのは、桁の大きい値による丸め誤差を防ぐためで、距離は変わりません。
#
# `features` は慎重に選んでください。目的変数という手がかりがないため、k-means は、すべての列を意味のあるものとして扱います。また、めったに 1 にならない 0/1 の列も数値として標準化されるので、値が 1 である少数の行は、ほかの行から大きく離れます。

# %%
centering = StandardScaler(with_std=False)
preprocessor = make_pipeline(own.preprocessor(scale=standardize), centering)
Z_own = preprocessor.fit_transform(own.X_train)
Z_held = preprocessor.transform(own.X_test)

# %% [markdown] lang="en"
# First we scan the number of clusters, as in {ref:choosing-clusters}. The silhouette compares all pairs of rows, so the scan uses at most 2,000 random rows. There cannot be more clusters than different rows. `fit_kmeans` counts those with `drop_duplicates`, and lowers `k` if it must; the scan leaves out such runs.

# %% [markdown] lang="ja"
# まず {ref:choosing-clusters} と同じように、クラスタの数を変えて調べます。シルエット係数はすべての行の組を比べるので、ここでは、無作為に選んだ最大 2,000 行を使います。なお、クラスタの数は、互いに異なる行の数を超えられません。`fit_kmeans` は、`drop_duplicates` で重複を除いて行を数え、足りなければ `k` を減らします。その場合の結果は、グラフに含めません。


# %%
def fit_kmeans(Z: Array, k: int, n_init: int = 10) -> KMeans:
    different = len(pd.DataFrame(Z).drop_duplicates())
    return KMeans(min(k, different), n_init=n_init, random_state=seed).fit(Z)


# %%
Z_scan = np.random.default_rng(seed).permutation(Z_own)[:2000]
scan_losses, scan_scores = {}, {}
for k in range(1, min(10, len(Z_scan) // 2) + 1):
    fit = fit_kmeans(Z_scan, k, n_init=3)
    if fit.n_clusters == k:
        scan_losses[k] = fit.inertia_
    if fit.n_clusters == k and k > 1:
        scan_scores[k] = metrics.silhouette_score(Z_scan, fit.labels_)

# %% tags=["fold"] alt_en="The k-means loss and the mean silhouette against the number of clusters." alt_ja="クラスタの数に対する k-means の損失と平均シルエット係数。"
# Figure: the elbow and the mean silhouette
title = "Does one number of clusters stand out?"
left, right = helpers.panels(title, ["elbow", "silhouette"], "clusters k")
for ax, by_k in [(left, scan_losses), (right, scan_scores)]:
    ax.plot(list(by_k), list(by_k.values()), "o-")
    ax.set_xticks(list(by_k))
left.set(ylabel="L", ylim=(0, None))
right.set(ylabel="mean of s", ylim=(min([0, *scan_scores.values()]), 1.05))
helpers.show()
peak = max(scan_scores, key=lambda k: scan_scores[k], default=1)
practice.record(clusters_by_silhouette=peak)
#: Figure: the elbow and the mean silhouette => 図: エルボー法とシルエット係数の平均
#: Does one number of clusters stand out? => 際立ったクラスタの数はあるか
#: elbow => エルボー法
#: silhouette => シルエット係数
#: clusters k => クラスタの数 k
#: mean of s => s の平均

# %% [markdown] lang="en"
# The curves advise, and you decide: the next cell fits `n_clusters` clusters, so change that parameter if they point elsewhere. If the silhouette is low and flat, k-means has found no well-separated groups, and `clusters_by_silhouette` is merely the highest point of that curve.
#
# The cell also checks whether the clusters are repeatable. We cluster the test rows from scratch, and compare that with assigning them to the training rows' centers. An ARI near 1 means that two separate sets of rows tell the same story; a low one means that the borders are largely chance, or that the test rows are too few. To get the clusters of any other table `rows`, call `clusters.predict(preprocessor.transform(rows))`.

# %% [markdown] lang="ja"
# 曲線はあくまで参考で、決めるのは自分です。次のセルは `n_clusters` 個のクラスタを作るので、曲線を見て別の数がよさそうなら、このパラメータを変えてください。シルエット係数が低いまま横ばいなら、k-means でははっきり分かれたまとまりが見つかっておらず、`clusters_by_silhouette` は、たまたま係数が最大になった $k$ にすぎません。
#
# 次のセルでは、クラスタに再現性があるかも調べます。テストデータだけで一からクラスタリングした結果と、訓練データで求めた中心にテストデータを割り当てた結果を比べます。ARI が 1 に近ければ、別々のデータから同じ構造が見つかったことになります。低ければ、境界の位置は偶然によるところが大きいか、テストデータが少なすぎると考えられます。別の表 `rows` の各行がどのクラスタに入るかは、`clusters.predict(preprocessor.transform(rows))` で求まります。

# %%
clusters = fit_kmeans(Z_own, n_clusters)
afresh = fit_kmeans(Z_held, clusters.n_clusters)
ari = metrics.adjusted_rand_score(clusters.predict(Z_held), afresh.labels_)
own.conclude(clusters_fitted=clusters.n_clusters, cluster_repeatability=ari)

# %% [markdown] lang="en"
# A cluster is only useful once you can describe it. The next figure shows the features in which the centers differ most from the overall mean, in standard deviations. Try to give each column a name. A cluster of very few rows usually marks outliers, which are worth a look of their own.

# %% [markdown] lang="ja"
# クラスタは、その性質を言葉で説明できてはじめて役に立ちます。次の図は、中心が全体の平均から大きくずれている説明変数について、そのずれを標準偏差を単位として示したものです。各クラスタに名前を付けてみてください。ごく少数のデータからなるクラスタは、たいてい外れ値の集まりなので、別に調べてみる価値があります。

# %% tags=["fold"] alt_en="A heat map of how far each cluster's center lies from the overall mean, for the features that separate the clusters most." alt_ja="クラスタを最もよく分ける説明変数について、各クラスタの中心と全体の平均とのずれを示したヒートマップ。"
# Figure: the centers, feature by feature
sizes = np.bincount(clusters.labels_, minlength=clusters.n_clusters)
profile = pd.DataFrame(
    StandardScaler().fit(Z_own).transform(clusters.cluster_centers_).T,
    index=preprocessor.get_feature_names_out(),
    columns=[f"#{j}: {size:,}" for j, size in enumerate(sizes)],
)
telling = np.argsort(-(profile.to_numpy() ** 2) @ sizes, kind="stable")[:10]

helpers.figure(
    "What sets each cluster apart", "cluster: number of rows", height=4.6
)
helpers.plot_matrix(profile.iloc[telling], digits=1, diverging=True)
helpers.show()
#: Figure: the centers, feature by feature => 図: 各クラスタの中心の特徴
#: What sets each cluster apart => 各クラスタは、全体の平均とどこが違うか
#: cluster: number of rows => クラスタの番号: 行数

# %% [markdown] lang="en"
# ### Predicting the target
#
# Without a target, the analysis ends here. With one, cross-validation on the training rows chooses the number of neighbors, and the test rows are scored once. In a pipeline, a parameter's name starts with its step's name and two underscores. `own.smallest_fold` is the fewest rows that any fold trains on, and $k$ cannot exceed it.
#
# kNN compares every test row with every training row, so on a large table `prepare` has kept only a sample of each, and said so. More rows might score a little better.

# %% [markdown] lang="ja"
# ### 目的変数の予測
#
# 目的変数がなければ、分析はここまでです。ある場合は、訓練データでの交差検証で近傍の数を選び、テストデータで一度だけ評価します。パイプラインの中のパラメータは、ステップの名前とアンダースコア 2 つを前に付けて指定します。`own.smallest_fold` は、交差検証で学習に使う行の数の最小値で、$k$ はこれを超えられません。
#
# k近傍法は、すべてのテストデータをすべての訓練データと比べるので、大きな表では時間がかかります。そのため `prepare` は、行数が多いと一部だけを抜き出し、そのことを表示します。全データを使う場合より、スコアが少し下がることがあります。

# %%
if own.task:
    if own.task == "classification":
        learner = KNeighborsClassifier(algorithm="brute")  # compare all pairs
    else:
        learner = KNeighborsRegressor(algorithm="brute")
    pipeline = Pipeline([("prepare", preprocessor), ("knn", learner)])
    tried = [k for k in [1, 3, 7, 15, 45] if k <= own.smallest_fold]
    grid = {"knn__n_neighbors": tried}
    search = GridSearchCV(pipeline, grid, cv=own.folds, scoring=own.scoring)
    search.fit(own.X_train, own.y_train)
    best_k = search.best_params_["knn__n_neighbors"]
    own.conclude(search, best_n_neighbors=best_k)
#: compare all pairs => すべての組を比べる

# %% [markdown] lang="en"
# If the curve on the left is still rising at the largest $k$, the data is noisy or has many irrelevant columns, and a model with weights may do better. On the right, look for small classes that get outvoted, or for extreme values that are pulled toward the middle.

# %% [markdown] lang="ja"
# 左の図で、最大の $k$ でもまだ曲線が上がり続けているなら、ノイズが大きいか、無関係な列が多いと考えられます。その場合は、重みを学習するモデルのほうが向いているかもしれません。右の図では、少数派のクラスが多数決で負けていないか、極端な値の予測が中央に寄っていないかを確かめてください。

# %% tags=["fold"] alt_en="The cross-validated score against the number of neighbors, and the predictions for the test rows against the truth." alt_ja="近傍の数に対する交差検証のスコアと、テストデータでの予測と正解の比較。"
# Figure: the search and the predictions
if own.task:
    subtitles = ["cross-validation", "test rows"]
    left, right = helpers.panels("How kNN does", subtitles)
    left.plot(
        list(map(str, tried)), search.cv_results_["mean_test_score"], "o-"
    )
    left.set(xlabel="neighbors k", ylabel="cross-validated score")
    y_predicted = own.y_predicted
    if own.task == "classification":
        helpers.plot_confusion(own.y_test, y_predicted, ax=right)
    else:
        helpers.plot_predictions(own.y_test, y_predicted, own.target, ax=right)
    helpers.show()
#: Figure: the search and the predictions => 図: 近傍の数の選択と、予測の結果
#: cross-validation => 交差検証
#: test rows => テストデータ
#: How kNN does => k近傍法の成績
#: neighbors k => 近傍の数 k
#: cross-validated score => 交差検証のスコア


# %% [markdown] lang="en" part="build" section="build"
# ## Build it yourself
#
# Suppose that the laboratory has lost one measurement in five. A gap is written `np.nan`, and any sum with a gap in it is `nan` too, so the lesson's code breaks, and `KMeans` refuses the table. Dropping every wine with a gap would leave almost none.
#
# You will build a k-means that works with gaps, by one rule: **skip the gaps, and use every value that is there**. `np.isnan(a)` is true at the gaps. `np.nansum`, `np.nanmean` and `np.nanstd` work like `np.sum`, `np.mean` and `np.std`, but skip them.
#
# Do not use scikit-learn, SciPy, or the lesson's `assign`, `update`, `lloyd` and `kmeans`.

# %% [markdown] lang="ja"
# ## 自分で作る
#
# ワインの測定値のうち、5 つに 1 つが失われてしまったとします。欠けている値（欠損値）は `np.nan` で表します。`np.nan` が 1 つでも混ざると合計も `nan` になるので、本文のコードは正しく動きませんし、`KMeans` はエラーになります。かといって、欠損値のあるワインをすべて捨てると、ほとんど何も残りません。
#
# そこで、欠損値があっても動く k-means を作ります。方針は 1 つだけで、**欠損値は飛ばし、残っている値はすべて使います**。`np.isnan(a)` は、欠損値の位置で `True` になります。`np.nansum`、`np.nanmean`、`np.nanstd` は、`np.sum`、`np.mean`、`np.std` と同じ計算を、欠損値を飛ばして行う関数です。
#
# scikit-learn、SciPy と、本文の `assign`、`update`、`lloyd`、`kmeans` は使えません。

# %% include="stages"

# %% [markdown] lang="en"
# ### Stage 1: assign
#
# `X` has shape (n, d) and may have gaps. The centers `mu` have shape (k, d) and no gaps. Return the number of each row's nearest center, where the squared distance adds up only the columns that the row has.
#
# For the row `[1, np.nan]`, the center `[0, 9]` is at $(1 - 0)^2 = 1$, and the center `[3, 0]` at $(1 - 3)^2 = 4$. So the row goes to center 0.

# %% [markdown] lang="ja"
# ### ステップ 1: 割り当てる
#
# `X` の形状は (n, d) で、欠損値を含むことがあります。中心 `mu` の形状は (k, d) で、欠損値はありません。各行について、最も近い中心の番号を返してください。距離の二乗は、その行に値がある列だけで合計します。
#
# たとえば、行 `[1, np.nan]` から中心 `[0, 9]` までは $(1 - 0)^2 = 1$、中心 `[3, 0]` までは $(1 - 3)^2 = 4$ です。したがって、この行は 0 番の中心に割り当てます。


# %% exercise="assign_with_gaps" tags=["build"]
def assign_with_gaps(X: Array, mu: Array) -> Array:
    """Return the number of each row's nearest center."""
    # BEGIN SOLUTION
    c = []
    for row in X:
        squares = np.nansum((mu - row) ** 2, axis=1)
        c.append(squares.argmin())
    return np.array(c)
    # END SOLUTION


#: Return the number of each row's nearest center. => 各行に最も近い中心の番号を、配列で返す。


# %% [markdown] lang="en" role="hint"
# Take one row at a time. `(mu - row) ** 2` has a line for each center, with `nan` where the row has a gap. Add up each line with `np.nansum(…, axis=1)`, and find the smallest with `argmin`.

# %% [markdown] lang="ja" role="hint"
# ループで 1 行ずつ処理しましょう。`(mu - row) ** 2` は、中心ごとに 1 行の表で、欠損値の列は `nan` になります。`np.nansum(…, axis=1)` で行ごとに合計し、`argmin` で最小値の位置を求めます。

# %% [markdown] lang="en" role="solution"
# A row skips the same columns for every center, so the comparison is fair. Filling the gap with 0 is not the same: the example's row would become `[1, 0]`, and go to center 1.

# %% [markdown] lang="ja" role="solution"
# 1 つの行については、どの中心に対しても同じ列を飛ばすので、公平に比べられます。欠損値を 0 で埋めるのとは違うことに注意してください。例の行を `[1, 0]` にすると、1 番の中心に割り当てられてしまいます。

# %% [markdown] lang="en"
# ### Stage 2: average
#
# `c` holds each row's cluster, and `mu` the old centers. Return the new centers, of shape (k, d). In each column, take the mean of the values that the cluster's members have. If they have none in that column, or the cluster is empty, keep the old center's value.
#
# If the members are `[1, np.nan, np.nan]` and `[3, 6, np.nan]`, and the old center is `[9, 9, 9]`, the new one is `[2, 6, 9]`.

# %% [markdown] lang="ja"
# ### ステップ 2: 平均をとる
#
# `c` は各行のクラスタの番号、`mu` は更新前の中心です。新しい中心を、形状 (k, d) の配列で返してください。列ごとに、そのクラスタに属する行の、残っている値だけを平均します。その列に値が 1 つもないときや、クラスタが空のときは、更新前の中心の値をそのまま使います。
#
# たとえば、属する行が `[1, np.nan, np.nan]` と `[3, 6, np.nan]` で、更新前の中心が `[9, 9, 9]` なら、新しい中心は `[2, 6, 9]` です。


# %% exercise="average_with_gaps" tags=["build"]
def average_with_gaps(X: Array, c: Array, mu: Array) -> Array:
    """Return the new centers."""
    # BEGIN SOLUTION
    new_mu = mu.astype(float)
    for j in range(len(mu)):
        for m in range(X.shape[1]):
            values = X[c == j, m]
            values = values[~np.isnan(values)]
            if len(values) > 0:
                new_mu[j, m] = values.mean()
    return new_mu
    # END SOLUTION


#: Return the new centers. => 新しい中心を返す。


# %% [markdown] lang="en" role="hint"
# Start from the copy `mu.astype(float)`, and loop over the clusters `j` and the columns `m`. `X[c == j, m]` holds the members' values in one column. `~` turns true into false, so `values[~np.isnan(values)]` drops the gaps. Is anything left?

# %% [markdown] lang="ja" role="hint"
# コピー `mu.astype(float)` を作り、クラスタ `j` と列 `m` の二重ループで書き換えます。`X[c == j, m]` は、クラスタ `j` に属する行の、列 `m` の値です。`~` は真偽を反転するので、`values[~np.isnan(values)]` で欠損値を除けます。平均をとる前に、値が残っているかを確かめましょう。

# %% [markdown] lang="en" role="solution"
# Each column divides by its own count of values. An empty cluster needs no special case, since it has no values in any column. And the centers never get a gap, which stage 1 relies on.

# %% [markdown] lang="ja" role="solution"
# 平均をとるときに割る数は、列ごとに違います。空のクラスタは、どの列にも値がない場合にあたるので、特別扱いは要りません。こうすれば中心に欠損値が入ることはなく、ステップ 1 の前提が保たれます。

# %% [markdown] lang="en"
# ### Stage 3: loop
#
# Start from the centers `mu`. Assign and average in turn, with your two functions, until no row changes cluster. Then `return c, mu`: the last assignment and the last centers.

# %% [markdown] lang="ja"
# ### ステップ 3: 繰り返す
#
# 中心の初期値 `mu` から始めます。自分で作った 2 つの関数で割り当てと平均を交互に行い、割り当てが変わらなくなったら止めます。最後の割り当てと中心を、`return c, mu` の形で返してください。


# %% exercise="fit_with_gaps" tags=["build"]
def fit_with_gaps(X: Array, mu: Array) -> tuple[Array, Array]:
    """Return the final assignment and centers."""
    # BEGIN SOLUTION
    c = assign_with_gaps(X, mu)
    while True:
        mu = average_with_gaps(X, c, mu)
        new_c = assign_with_gaps(X, mu)
        if np.array_equal(new_c, c):
            return c, mu
        c = new_c
    # END SOLUTION


#: Return the final assignment and centers. => 最終的な割り当てと中心を返す。


# %% [markdown] lang="en" role="hint"
# Assign once before the loop. Inside it, average, assign again under a new name, and compare the two assignments with `np.array_equal`. If they differ, the new one becomes the old one.

# %% [markdown] lang="ja" role="hint"
# ループの前に、1 回割り当てておきます。ループの中では、平均をとり、割り当て直した結果を別の変数に入れて、`np.array_equal` で前回と比べます。違っていたら、新しい割り当てを `c` に入れて続けます。

# %% [markdown] lang="en" role="solution"
# The loss is now the sum of the squared differences over the values that are there. Neither step can raise it, so the loop stops, for the reason given in {ref:convergence}.

# %% [markdown] lang="ja" role="solution"
# 今回の損失は、残っている値だけについて、中心との差の二乗を合計したものです。どちらの手順でもこの損失は増えないので、{ref:convergence} と同じ理由で、ループは必ず止まります。

# %% [markdown] lang="en"
# ### Stage 4: restart
#
# `starts` is a list, and each of its items is a (k, d) array of starting centers. Run `fit_with_gaps` from each. Return the `c, mu` of the run that ends with the smallest loss: the sum of the squared differences between the rows and their own centers, skipping the gaps.

# %% [markdown] lang="ja"
# ### ステップ 4: 初期値を変えてやり直す
#
# `starts` はリストで、その要素はどれも、形状 (k, d) の中心の初期値です。それぞれの初期値から `fit_with_gaps` を実行し、最終的な損失が最小だった回の `c, mu` を返してください。損失は、各行と、その行が属するクラスタの中心との差の二乗を、欠損値を飛ばして合計したものです。


# %% exercise="best_of_starts" tags=["build"]
def best_of_starts(X: Array, starts: list[Array]) -> tuple[Array, Array]:
    """Return the assignment and centers of the best run."""
    # BEGIN SOLUTION
    lowest = np.inf
    for start in starts:
        c, mu = fit_with_gaps(X, start)
        loss = np.nansum((X - mu[c]) ** 2)
        if loss < lowest:
            lowest = loss
            best_c, best_mu = c, mu
    return best_c, best_mu
    # END SOLUTION


#: Return the assignment and centers of the best run. => 損失が最小だった回の、割り当てと中心を返す。


# %% [markdown] lang="en" role="hint"
# `mu[c]` lists each row's own center. The lesson's `inertia` would give `nan` here, so use `np.nansum`. Keep the lowest loss so far, starting from `np.inf`, together with its `c` and `mu`.

# %% [markdown] lang="ja" role="hint"
# `mu[c]` で、各行が属するクラスタの中心が並びます。本文の `inertia` では `nan` になってしまうので、`np.nansum` を使います。それまでの最小の損失（最初は `np.inf`）と、そのときの `c`、`mu` を覚えておきましょう。

# %% [markdown] lang="en" role="solution"
# Every run skips the same gaps, so their losses can be compared. With `np.sum`, every loss would be `nan`, and `nan < lowest` is never true.

# %% [markdown] lang="ja" role="solution"
# どの回も同じ欠損値を飛ばすので、損失どうしを比べられます。`np.sum` を使うと損失がすべて `nan` になり、`nan < lowest` は決して成り立ちません。

# %% [markdown] lang="en"
# ### Stage 5: cluster the wines
#
# Put it together for raw measurements `X`, with gaps.
#
# 1. Standardize each column with `np.nanmean` and `np.nanstd`, and call the result `Z`. Its gaps stay gaps.
# 2. `start_rows` is a list such as `[[0, 5, 9], [2, 3, 7]]`. Each item names the rows of `Z` that make one start. A center may have no gaps, so in the starts, and only there, replace them with 0.
# 3. Return the assignment `c` of the best run.

# %% [markdown] lang="ja"
# ### ステップ 5: ワインを分ける
#
# 仕上げに、欠損値のある測定値 `X` から、クラスタリングまでを通して行います。
#
# 1. `np.nanmean` と `np.nanstd` で各列を標準化し、`Z` とします。`Z` の欠損値は、そのまま残します。
# 2. `start_rows` は、`[[0, 5, 9], [2, 3, 7]]` のようなリストです。各要素は、1 回分の初期値として使う `Z` の行番号です。中心に欠損値があってはいけないので、初期値の欠損値だけを 0 に置き換えます。
# 3. 損失が最小だった回の、割り当て `c` を返します。


# %% exercise="cluster_wines" tags=["build"]
def cluster_wines(X: Array, start_rows: list[list[int]]) -> Array:
    """Return the number of each wine's cluster."""
    # BEGIN SOLUTION
    Z = (X - np.nanmean(X, axis=0)) / np.nanstd(X, axis=0)
    starts = []
    for rows in start_rows:
        starts.append(np.nan_to_num(Z[rows]))
    c, mu = best_of_starts(Z, starts)
    return c
    # END SOLUTION


#: Return the number of each wine's cluster. => 各ワインのクラスタの番号を返す。


# %% [markdown] lang="en" role="hint"
# Give `axis=0` to both `np.nanmean` and `np.nanstd`. `Z[rows]` picks the rows of one start, and `np.nan_to_num` returns a copy with 0 in the gaps. Collect the starts in a list for `best_of_starts`.

# %% [markdown] lang="ja" role="hint"
# `np.nanmean` と `np.nanstd` には、どちらも `axis=0` を付けます。`Z[rows]` で 1 回分の初期値を取り出せます。`np.nan_to_num` は、欠損値を 0 にしたコピーを返します。初期値をリストに集めて、`best_of_starts` に渡しましょう。

# %% [markdown] lang="en" role="solution"
# After standardizing, 0 is the column's mean, a harmless first guess for a center. The first averaging replaces it with the members' real values. The data itself is never filled in.

# %% [markdown] lang="ja" role="solution"
# 標準化したあとの 0 は、その列の平均です。中心の仮の値としては無難で、平均をとれば、実際の測定値から求めた値に置き換わります。データのほうは、最後まで埋めずに使います。

# %% [markdown] lang="en"
# ### Yours beside scikit-learn's
#
# Once your stages pass, the next two cells compare them with scikit-learn. With no gaps, your method is plain k-means, so from the same start it must give scikit-learn's clusters and centers. `tol=0` keeps `KMeans` from stopping early when the centers barely move.

# %% [markdown] lang="ja"
# ### scikit-learn と比べる
#
# 各ステップに正解すると、次の 2 つのセルで scikit-learn と比べられます。欠損値がなければ、作った方法は普通の k-means と同じです。ですから、同じ初期値から始めれば、割り当ても中心も scikit-learn と一致するはずです。`tol=0` は、中心の動きが小さくなっても途中で打ち切らない、という指定です。

# %% tags=["build"]
if practice.solved(
    "06.assign_with_gaps", "06.average_with_gaps", "06.fit_with_gaps"
):
    Z_full = StandardScaler().fit_transform(X_wine)
    my_c, my_mu = fit_with_gaps(Z_full, Z_full[:3])
    theirs = KMeans(3, init=Z_full[:3], n_init=1, tol=0).fit(Z_full)
    print(f"your loss: {inertia(Z_full, my_c, my_mu):.2f}")
    print(f"scikit-learn's loss: {theirs.inertia_:.2f}")
    assert_array_equal(my_c, theirs.labels_)
    assert_allclose(my_mu, theirs.cluster_centers_)
#: your loss: {inertia(Z_full, my_c, my_mu):.2f} => 自作の損失: {inertia(Z_full, my_c, my_mu):.2f}
#: scikit-learn's loss: {theirs.inertia_:.2f} => scikit-learn の損失: {theirs.inertia_:.2f}

# %% [markdown] lang="en"
# Now erase about a fifth of the values. scikit-learn has to fill the gaps first, here with each column's mean. How well does each find the cultivars? Change `lost_share` and the seed before you name a winner.

# %% [markdown] lang="ja"
# 次に、測定値の約 5 分の 1 を消します。scikit-learn では先に欠損値を埋める必要があるので、各列の平均で埋めます。それぞれ、品種をどれくらい見分けられるでしょうか。どちらがよいかを判断する前に、消す割合 `lost_share` や乱数のシードも変えてみてください。

# %% tags=["build"]
if practice.solved(
    "06.assign_with_gaps", "06.average_with_gaps", "06.fit_with_gaps",
    "06.best_of_starts", "06.cluster_wines",
):  # fmt: skip
    lost_share = 0.2
    rng = np.random.default_rng(0)
    lost = rng.random(X_wine.shape) < lost_share
    X_gaps = np.where(lost, np.nan, X_wine)
    print("wines with no gap:", np.sum(lost.sum(axis=1) == 0))

    start_rows = [list(rng.permutation(178)[:3]) for run in range(10)]
    my_c = cluster_wines(X_gaps, start_rows)
    filling = make_pipeline(
        StandardScaler(), SimpleImputer(), KMeans(3, n_init=10, random_state=0)
    )
    their_c = filling.fit_predict(X_gaps)
    for name, c in [("yours", my_c), ("scikit-learn", their_c)]:
        print(name, f"ARI = {metrics.adjusted_rand_score(y_wine, c):.2f}")
    print(pd.crosstab(my_c, y_wine, rownames=["yours"], colnames=["cultivar"]))
#: wines with no gap: => 欠損値のないワインの本数:
#: yours => 自作
#: cultivar => 品種
#: scikit-learn
#: ARI = {metrics.adjusted_rand_score(y_wine, c):.2f}

# %% part="exercises" include="exercises"

# %% [markdown] lang="en"
# ### Exercise 1: the distance between two points
#
# A warm-up. `a` and `b` are arrays of the same length. Return the Euclidean distance between them; from `[0, 0]` to `[3, 4]` it is 5. Write the formula yourself, without `np.linalg`, scikit-learn or SciPy.

# %% [markdown] lang="ja"
# ### 演習 1: 2 点の距離
#
# まずは準備運動です。`a` と `b` は、同じ長さの配列です。2 点のユークリッド距離を返してください。`[0, 0]` と `[3, 4]` なら 5 です。`np.linalg`、scikit-learn、SciPy は使わずに、式を自分で書きましょう。


# %% exercise="point_distance"
def point_distance(a: Array, b: Array) -> float:
    """Return the Euclidean distance between a and b."""
    return np.sqrt(np.sum((a - b) ** 2))  # SOLUTION


#: Return the Euclidean distance between a and b. => a と b のユークリッド距離を返す。


# %% [markdown] lang="en" role="hint"
# Subtract, square with `** 2`, add up with `np.sum`, and take the root with `np.sqrt`, in that order.

# %% [markdown] lang="ja" role="hint"
# 引き算をし、`** 2` で二乗し、`np.sum` で合計し、`np.sqrt` で平方根をとります。この順番が大切です。

# %% [markdown] lang="en" role="solution"
# Squaring before adding keeps positive and negative differences from canceling. From now on you can write `np.linalg.norm(a - b)`.

# %% [markdown] lang="ja" role="solution"
# 足す前に二乗するので、正の差と負の差が打ち消し合いません。この先は、同じ計算を `np.linalg.norm(a - b)` と書いてかまいません。

# %% [markdown] lang="en"
# ### Exercise 2: one round on paper
#
# Another warm-up. k-means runs on the numbers 1, 3, 5, 9 and 16, from the centers 1 and 6. Where are the centers after one assignment and one update? Type them as a list of two numbers.

# %% [markdown] lang="ja"
# ### 演習 2: 手計算で 1 回
#
# もう 1 つ準備運動です。1, 3, 5, 9, 16 の 5 つの数に、中心の初期値を 1 と 6 として k-means を適用します。割り当てと更新を 1 回ずつ行ったあと、中心はどこにあるでしょうか。2 つの数のリストで答えてください。

# %% exercise="centers_after_one_round"
centers_after_one_round = [2, 10]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# For each number, ask whether 1 or 6 is nearer. Then take the mean of each group, as in the table of {ref:kmeans}.

# %% [markdown] lang="ja" role="hint"
# それぞれの数が、1 と 6 のどちらに近いかを調べます。そのあと、{ref:kmeans} の表と同じように、グループごとに平均をとります。

# %% [markdown] lang="en" role="solution"
# The clusters are {1, 3} and {5, 9, 16}, with the means 2 and 10. The run is not over: 5 is now nearer to 2, and changes sides in the next round.

# %% [markdown] lang="ja" role="solution"
# クラスタは {1, 3} と {5, 9, 16} で、平均は 2 と 10 です。まだ収束はしていません。今度は 5 が 2 のほうに近いので、次の割り当てで所属が変わります。

# %% [markdown] lang="en"
# ### Exercise 3: how far away are the neighbors?
#
# kNN answers even when its "nearest" neighbors are far away. The radius of the circle in {ref:knn} is a useful warning, and a simple way to detect anomalies. Return the Euclidean distance from one point `q`, of shape (d,), to its `k`-th nearest row of `X`. For `k = 1`, that is the nearest.

# %% [markdown] lang="ja"
# ### 演習 3: 近傍はどれだけ遠いか
#
# k近傍法は、最も近い点が実は遠くにあっても、答えを返します。{ref:knn} で描いた円の半径を調べれば、そのような場合に気づけますし、ほかとかけ離れたデータを見つけること（異常検知）にも使えます。形状 (d,) の点 `q` から、`X` の中で `k` 番目に近い行までのユークリッド距離を返してください。`k = 1` なら、最も近い行までの距離です。


# %% exercise="kth_distance"
def kth_distance(X: Array, q: Array, k: int) -> float:
    """Return the distance from q to its k-th nearest row of X."""
    # BEGIN SOLUTION
    distances = np.linalg.norm(X - q, axis=1)
    return np.sort(distances)[k - 1]
    # END SOLUTION


#: Return the distance from q to its k-th nearest row of X. => q から、k 番目に近い X の行までの距離を返す。


# %% [markdown] lang="en" role="hint"
# `np.linalg.norm(A, axis=1)` gives the length of each row of `A`. Sort the distances, and remember where Python starts counting.

# %% [markdown] lang="ja" role="hint"
# `np.linalg.norm(A, axis=1)` で、`A` の各行の長さが求まります。距離を小さい順に並べましょう。Python の添字がいくつから始まるかに注意してください。

# %% [markdown] lang="en" role="solution"
# `X - q` subtracts `q` from every row, and the `k`-th smallest length is at index `k - 1`. The lesson skipped the square root because it needed only the order. Here we want the distance itself, so the root stays.

# %% [markdown] lang="ja" role="solution"
# `X - q` で各行から `q` を引きます。`k` 番目に小さい値の添字は `k - 1` です。本文では順序だけが必要だったので平方根を省きましたが、ここでは距離そのものが必要なので省けません。

# %% [markdown] lang="en"
# ### Exercise 4: nearer neighbors count more
#
# Predict a number at `q` from its `k` nearest rows, weighting each by one over its Euclidean distance. The result should be a weighted mean: if all the neighbors have the same target, it is that target. Targets 10 and 40 at the distances 1 and 2 have the weights 1 and $1/2$, and give 20. No distance is zero.

# %% [markdown] lang="ja"
# ### 演習 4: 近い点ほど重く
#
# `q` に近い `k` 件のデータに、ユークリッド距離の逆数で重みを付けて、`q` での値を予測してください。求めるのは加重平均です。近傍の目的変数がすべて同じ値なら、予測値もその値になるはずです。たとえば、距離 1 の点の値が 10、距離 2 の点の値が 40 なら、重みは 1 と $1/2$ で、予測値は 20 です。距離が 0 になることはないものとします。


# %% exercise="weighted_prediction"
def weighted_prediction(X: Array, y: Array, q: Array, k: int) -> float:
    """Return the neighbors' mean target, weighted by 1 / distance."""
    # BEGIN SOLUTION
    distances = np.linalg.norm(X - q, axis=1)
    near = np.argsort(distances)[:k]
    weights = 1 / distances[near]
    return np.sum(weights * y[near]) / np.sum(weights)
    # END SOLUTION


#: Return the neighbors' mean target, weighted by 1 / distance. => 距離の逆数を重みとする、近傍の目的変数の加重平均を返す。


# %% [markdown] lang="en" role="hint"
# Use `np.argsort`, so that the same row numbers select both the distances and the targets. What must you divide the weighted sum by?

# %% [markdown] lang="ja" role="hint"
# `np.argsort` を使えば、同じ行番号で距離と目的変数の両方を取り出せます。重み付きの和を、何で割ればよいでしょうか。

# %% [markdown] lang="en" role="solution"
# Divide by the sum of the weights, not by `k`. This is what `KNeighborsRegressor(weights="distance")` does. As `q` approaches a training row, that row's weight takes over, so the prediction passes through every training point at any `k`, and the training error tells you nothing.

# %% [markdown] lang="ja" role="solution"
# `k` ではなく、重みの合計で割ります。`KNeighborsRegressor(weights="distance")` と同じ計算です。`q` がある訓練データに近づくと、その点の重みが圧倒的に大きくなります。そのため、`k` がいくつでも予測の曲線は訓練データのすべての点を通り、訓練誤差からは何もわかりません。

# %% [markdown] lang="en"
# ### Exercise 5: cross-validation for free
#
# In **leave-one-out cross-validation** (一つ抜き交差検証), each row in turn is predicted from all the others. Most models need $n$ fits for that, but kNN needs only one table of distances. Return the leave-one-out accuracy. The classes are 0 and 1, `k` is odd, and no two rows are the same.

# %% [markdown] lang="ja"
# ### 演習 5: 学習し直さない交差検証
#
# データを 1 件ずつ順に取り出し、残りすべてから予測する方法を**一つ抜き交差検証**（leave-one-out cross-validation）といいます。普通のモデルでは $n$ 回の学習が必要ですが、k近傍法なら距離の表が 1 つあれば済みます。一つ抜き交差検証での正解率を返してください。クラスは 0 と 1、`k` は奇数で、まったく同じ行はないものとします。


# %% exercise="leave_one_out_accuracy"
def leave_one_out_accuracy(X: Array, y: Array, k: int) -> float:
    """Return the share of rows that the other rows classify correctly."""
    # BEGIN SOLUTION
    nearest = neighbors(X, X, k + 1)
    right = 0
    for i in range(len(X)):
        others = nearest[i, 1:]
        if np.bincount(y[others]).argmax() == y[i]:
            right += 1
    return right / len(X)
    # END SOLUTION


#: Return the share of rows that the other rows classify correctly. => 自分以外の行の多数決で、正しく分類される行の割合を返す。


# %% [markdown] lang="en" role="hint"
# Call `neighbors` with `X` as the queries too. Which row comes first in each list, and how many must you ask for?

# %% [markdown] lang="ja" role="hint"
# クエリにも `X` を渡して `neighbors` を呼びます。各リストの先頭に来るのはどの行でしょうか。近傍はいくつ求めればよいでしょうか。

# %% [markdown] lang="en" role="solution"
# Every row is its own nearest neighbor, at distance 0, so ask for `k + 1` and drop the first. Letting a row vote for itself is what makes the training accuracy too kind.

# %% [markdown] lang="ja" role="solution"
# どの行にとっても、最も近いのは距離 0 の自分自身です。そこで `k + 1` 個を求めて、先頭を捨てます。訓練データでの正解率が甘くなるのは、この自分への 1 票を数えてしまうからです。

# %% [markdown] lang="en"
# ### Exercise 6: a score for a cross table
#
# Give each cluster the class that is most common in it. The share of all rows that this gets right is the clustering's **purity** (純度). Compute it from the cluster numbers `c` and the classes `y`, both whole numbers from 0. There may be more clusters than classes. Then think: why is purity a bad way to choose $k$?

# %% [markdown] lang="ja"
# ### 演習 6: クロス集計表を 1 つの数にまとめる
#
# 各クラスタに、その中で最も多いクラスを対応させます。このとき正しく分類されるデータの、全体に対する割合を**純度**（purity）といいます。クラスタの番号 `c` とクラス `y`（どちらも 0 以上の整数）から、純度を求めてください。クラスタの数は、クラスの数より多いこともあります。できたら、純度で $k$ を選んではいけない理由も考えてみましょう。


# %% exercise="purity"
def purity(c: Array, y: Array) -> float:
    """Return the share of rows in their cluster's most common class."""
    # BEGIN SOLUTION
    right = 0
    for j in np.unique(c):
        right += np.bincount(y[c == j]).max()
    return right / len(y)
    # END SOLUTION


#: Return the share of rows in their cluster's most common class. => 各クラスタで最も多いクラスに属する行の、全体に対する割合を返す。


# %% [markdown] lang="en" role="hint"
# `y[c == j]` holds the classes in cluster `j`, and `np.bincount` counts them. Add up each cluster's largest count.

# %% [markdown] lang="ja" role="hint"
# `y[c == j]` でクラスタ `j` のデータのクラスを取り出し、`np.bincount` で数えます。クラスタごとの最大の件数を足し合わせましょう。

# %% [markdown] lang="en" role="solution"
# This is the sum of the cross table's row maxima, divided by $n$, so the clusters' numbers play no part. Splitting a cluster can never lower it, and with one row in each cluster it is 1. Like the inertia, it always favors a larger $k$, which the ARI does not.

# %% [markdown] lang="ja" role="solution"
# クロス集計表の各行の最大値を足して $n$ で割ったものなので、クラスタの番号の付け方には左右されません。ただし、クラスタを分割しても純度が下がることはなく、1 件ずつのクラスタにすれば 1 になります。つまり inertia と同じく、$k$ が大きいほど常に有利になります。ARI には、このような偏りはありません。

# %% [markdown] lang="en"
# ### Exercise 7: customer segments
#
# Each row of `X` is a customer: age in years, visits per month, and yearly spending in yen. Return a cluster number for each, for `k` segments in which all three columns have an equal say. Avoid the mistakes of {ref:mistakes}. You may use scikit-learn, and any numbering of the clusters is accepted.

# %% [markdown] lang="ja"
# ### 演習 7: 顧客のセグメント分け
#
# `X` の各行は 1 人の顧客で、列は年齢、月あたりの来店回数、年間の購入額（円）です。3 つの列が対等に効くように `k` 個のセグメントに分け、各顧客のクラスタ番号を返してください。{ref:mistakes} で見た間違いに気をつけましょう。scikit-learn を使ってかまいません。クラスタの番号の付け方は自由です。


# %% exercise="segment"
def segment(X: Array, k: int) -> Array:
    """Return the number of each row's cluster."""
    # BEGIN SOLUTION
    Z = StandardScaler().fit_transform(X)
    return KMeans(k, n_init=10, random_state=0).fit_predict(Z)
    # END SOLUTION


#: Return the number of each row's cluster. => 各行のクラスタの番号を返す。


# %% [markdown] lang="en" role="hint"
# How much would a difference of 30 years count next to one of 30,000 yen? And how many starts does `KMeans` make by default?

# %% [markdown] lang="ja" role="hint"
# 30 歳の差は、30,000 円の差と比べてどのくらい距離に効くでしょうか。また、`KMeans` はデフォルトで何回実行するのでしたか。

# %% [markdown] lang="en" role="solution"
# Standardize each column, and keep the best of several starts. Without the scaler, the segments are just ranges of spending. To describe the segments to someone else, turn the centers back into years and yen with the scaler's `inverse_transform`.

# %% [markdown] lang="ja" role="solution"
# 列ごとに標準化し、初期値を変えた複数回の実行から最良のものを選びます。標準化しないと、購入額で区切っただけのセグメントになります。結果を人に説明するときは、`StandardScaler` の `inverse_transform` で、中心を元の単位（歳や円）に戻すとよいでしょう。

# %% [markdown] lang="en"
# ### Exercise 8: what useless columns do to kNN
#
# `train` and `valid` are two parts of the tumor data, with the class in the column `malignant`. Standardize all the other columns, learning nothing from `valid`. Fit kNN on `train`, and return a list of its accuracies on `valid`, one for each $k$ in `ks`. You may use scikit-learn. Then investigate in a cell of your own: add 30, 300 and 3,000 columns of pure noise to the table. How far does the accuracy fall, and can a larger $k$ win it back?

# %% [markdown] lang="ja"
# ### 演習 8: 無関係な列が k近傍法に与える影響
#
# `train` と `valid` は腫瘍のデータを 2 つに分けたもので、クラスは `malignant` 列に入っています。それ以外のすべての列を、`valid` の情報は使わずに標準化します。`ks` の各 $k$ について、`train` で学習した k近傍法の `valid` での正解率を求め、リストで返してください。scikit-learn を使ってかまいません。できたら、セルを追加して調べてみましょう。表に、ただの乱数を 30 列、300 列、3,000 列と加えると、正解率はどこまで下がるでしょうか。$k$ を大きくすれば取り戻せるでしょうか。


# %% exercise="validation_accuracies"
def validation_accuracies(
    train: pd.DataFrame, valid: pd.DataFrame, ks: list[int]
) -> list[float]:
    """Return the accuracy on valid for each k."""
    # BEGIN SOLUTION
    scaler = StandardScaler()
    Z_train = scaler.fit_transform(train.drop(columns="malignant"))
    Z_valid = scaler.transform(valid.drop(columns="malignant"))
    accuracies = []
    for k in ks:
        model = KNeighborsClassifier(k).fit(Z_train, train["malignant"])
        accuracies.append(model.score(Z_valid, valid["malignant"]))
    return accuracies
    # END SOLUTION


#: Return the accuracy on valid for each k. => それぞれの k について、valid での正解率を返す。


# %% [markdown] lang="en" role="hint"
# Fit the scaler on `train` only, and apply it to both. For the investigation, start from `helpers.load_dataset("cancer")`, `join` it with `pd.DataFrame(np.random.default_rng(0).normal(size=(569, 300))).add_prefix("noise")`, and split the result with `train_test_split`.

# %% [markdown] lang="ja" role="hint"
# 標準化の平均と標準偏差は `train` だけから求め、両方に適用します。調べるときは、`helpers.load_dataset("cancer")` に `pd.DataFrame(np.random.default_rng(0).normal(size=(569, 300))).add_prefix("noise")` を `join` でつなぎ、`train_test_split` で分割してください。

# %% [markdown] lang="en" role="solution"
# After standardization, a column of noise adds as much to the distances as a real measurement does, and kNN has no weights with which to turn it down. The more noise, the more nearly random the "nearest" rows become. A larger $k$ averages some of that away, but it cannot bring back the real neighbors. The cure is to select or reduce the features first, inside the pipeline.

# %% [markdown] lang="ja" role="solution"
# 標準化したあとでは、乱数の列も本物の測定値と同じだけ距離に効きます。しかも k近傍法には、その影響を抑えるための重みがありません。乱数の列が増えるほど、どのデータが最も近いかは偶然で決まるようになります。$k$ を大きくすれば多少はならされますが、本当の近傍が戻ってくるわけではありません。根本的な対策は、パイプラインの中で、先に説明変数を選ぶか次元を減らすことです。

# %% [markdown] lang="en" part="discussion"
# - On the raw wines the silhouette was higher, and the match with the cultivars worse. If you had no labels, how would you decide whether to standardize?
# - k-means on a shop's customers gives no elbow and no peak in the silhouette, but the shop wants four segments for four mailings. What can you honestly deliver, and what should you not claim?
# - Suppose that a million training rows make kNN too slow. How could k-means help, and what would be lost?

# %% [markdown] lang="ja"
# - ワインのデータを標準化しなかった場合、シルエット係数は高いのに、品種との一致は悪くなりました。ラベルがないとしたら、標準化すべきかどうかをどう判断しますか。
# - ある店の顧客データに k-means を適用したところ、損失の折れ曲がりも、シルエット係数の山も見つかりませんでした。それでも店からは、4 種類の案内状を送り分けたいので 4 つのセグメントに分けてほしいと頼まれています。どのような結果なら責任をもって渡せるでしょうか。また、どのような主張は控えるべきでしょうか。
# - 訓練データが 100 万件あり、k近傍法の予測が遅すぎるとします。k-means をどう役立てられるでしょうか。その代わりに何が失われるでしょうか。
