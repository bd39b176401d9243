# %% [markdown] lang="en"
# # 10. Clusters and maps
#
# Can you tell eastern Japan from western Japan by the shopping basket alone? The k-means of chapter 6 could try, but it must be told the number of groups, it expects them to be round, and it gives no picture. This chapter has one method for each of those gaps: a family tree of the rows, a mixture of Gaussian distributions, and a map called t-SNE. None of them needs a target.
#
# By the end you will be able to
#
# - build a tree of clusters by four rules, get the same tree as SciPy, and read it,
# - derive the EM algorithm, and see k-means as its limit,
# - derive t-SNE's gradient from the KL divergence, and
# - say what a t-SNE map shows, and what it does not.
#
# You need [k-means](06_knn_kmeans.ipynb#kmeans), the [Gaussian distribution](A4_probability.ipynb#gaussian) and [Bayes' rule](A4_probability.ipynb#bayes). The last part uses the [KL divergence](08_bayes_and_information.ipynb#cross-entropy). The three methods can be studied on separate days.

# %% [markdown] lang="ja"
# # 10. クラスタリングと可視化
#
# 買い物かごの中身だけで、東日本と西日本を見分けられるでしょうか。第 6 章の k-means でも試せますが、k-means には弱点があります。グループの数を先に決める必要があり、丸いまとまりしか想定しておらず、データの全体像も見せてくれません。この章では、それぞれを補う 3 つの手法を学びます。データの家系図を作る階層的クラスタリング、正規分布を混ぜ合わせる混合ガウスモデル、データの地図を描く t-SNE です。どれも目的変数を使いません。
#
# この章の目標は次のとおりです。
#
# - 4 通りの方法でクラスタの木を作り、SciPy と同じ結果を得て、その図を読める。
# - EM アルゴリズムを導き、k-means がその極限であることを説明できる。
# - KL ダイバージェンスから t-SNE の勾配を導ける。
# - t-SNE の図から読み取れることと、読み取れないことを区別できる。
#
# 前提となるのは、[k-means](06_knn_kmeans.ipynb#kmeans)、[正規分布](A4_probability.ipynb#gaussian)、[ベイズの定理](A4_probability.ipynb#bayes)です。後半では [KL ダイバージェンス](08_bayes_and_information.ipynb#cross-entropy)も使います。3 つの手法は、日を分けて学んでもかまいません。

# %% part="setup" include="setup"

# %%
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn import metrics
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.manifold import TSNE
from sklearn.mixture import GaussianMixture
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import helpers
from helpers import Array
from mlcourse import practice

helpers.set_up(language="en")

# %% [markdown] lang="en" part="lesson" section="merging"
# ## Merging the closest pair
#
# Five houses stand along a road. How would you group them into neighborhoods?
#
# | house | 0 | 1 | 2 | 3 | 4 |
# |---|---|---|---|---|---|
# | position $x$ | 0 | 1 | 4 | 10 | 12 |
#
# Two groups and three both look reasonable, so let us not choose yet. Start with every house as a cluster of its own. Merge the two closest clusters, and repeat until one is left. This is **agglomerative clustering** (凝集型クラスタリング), the usual kind of **hierarchical clustering** (階層的クラスタリング).
#
# For now, measure two clusters by their closest members. Houses 0 and 1 merge first, at distance 1. Houses 3 and 4 follow, at 2. Then house 2 joins the first pair, at $4 - 1 = 3$, and the last two clusters merge at $10 - 4 = 6$.
#
# A **dendrogram** (樹形図) records each merge as a bridge, drawn at the height of its distance. Move the dashed line, and count the vertical lines that it cuts.

# %% [markdown] lang="ja"
# ## 最も近い 2 つをまとめる
#
# 1 本の道に沿って、5 軒の家が建っています。ご近所どうしのグループに分けるとしたら、どう分けますか。
#
# | 家の番号 | 0 | 1 | 2 | 3 | 4 |
# |---|---|---|---|---|---|
# | 位置 $x$ | 0 | 1 | 4 | 10 | 12 |
#
# 2 つに分けても 3 つに分けてもよさそうなので、数はまだ決めないでおきます。まず、1 軒ずつを別々のクラスタとします。そして、最も近い 2 つのクラスタを 1 つにまとめる操作（併合）を、全体が 1 つになるまで繰り返します。これが**凝集型クラスタリング**（ぎょうしゅうがた、agglomerative clustering）で、**階層的クラスタリング**（hierarchical clustering）の代表的な方法です。
#
# クラスタ間の距離は、ひとまず、最も近い家どうしの距離としましょう。最初に家 0 と家 1 が距離 1 で、次に家 3 と家 4 が距離 2 で併合されます。続いて、家 2 が距離 $4 - 1 = 3$ で最初の組に加わり、最後に、残った 2 つが距離 $10 - 4 = 6$ で併合されます。
#
# この経過を表した図が**樹形図**（デンドログラム、dendrogram）です。併合のたびに、その距離の高さで 2 本の枝をつなぎます。破線を動かして、破線が横切る縦線の数を数えてみてください。

# %%
X_road = np.array([[0.0], [1.0], [4.0], [10.0], [12.0]])

# %% tags=["fold"] alt_en="A dendrogram of five houses, with bridges at heights 1, 2, 3 and 6, beside the houses colored by the clusters that a dashed line cuts off." alt_ja="5 軒の家の樹形図。高さ 1、2、3、6 で枝がつながる。隣に、破線で切ってできるクラスタごとに色分けした家を示す。"
# Figure: cutting a dendrogram
road_tree = hierarchy.linkage(X_road, "single")
assert_allclose(road_tree[:, 2], [1, 2, 3, 6])


def draw_cut(height: float = 4.5) -> None:
    c = hierarchy.fcluster(road_tree, height, "distance")
    title = f"Clusters left by a cut at height {height:g}: {c.max()}"
    left, right = helpers.panels(title, ["dendrogram", "the road"])
    hierarchy.dendrogram(
        road_tree, ax=left, link_color_func=lambda _: helpers.GRAY
    )
    left.axhline(height, color="black", linestyle="--")
    left.set(xlabel="house number", ylabel="merge distance", ylim=(0, 7))
    for i, x in enumerate(X_road[:, 0]):
        color, marker = helpers.COLORS[c[i] - 1], "o^sDv"[c[i] - 1]
        right.plot(x, 0, marker, color=color, ms=10)
        right.text(x, 0.15, str(i), ha="center")
    right.set(xlabel="position x", yticks=[], ylim=(-1, 1))
    helpers.show()


heights = [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5]
helpers.sliders(draw_cut, {"height": "height of the cut"}, height=heights)
#: Figure: cutting a dendrogram => 図: 樹形図を切る
#: Clusters left by a cut at height {height:g}: {c.max()} => 高さ {height:g} で切ると、クラスタは {c.max()} 個
#: dendrogram => 樹形図
#: the road => 道沿いの家
#: house number => 家の番号
#: merge distance => 併合したときの距離
#: position x => 位置 x
#: height of the cut => 切る高さ

# %% [markdown] lang="en"
# Each line that is cut carries one cluster, so a single tree holds the answer for every number of clusters. Any cut between 3 and 6 gives the same two. A long stretch without a merge marks a natural place to cut.

# %% [markdown] lang="ja"
# 切られた縦線の 1 本 1 本が、クラスタに対応します。木を 1 つ作れば、クラスタがいくつの場合の答えも得られるわけです。高さ 3 から 6 の間なら、どこで切っても同じ 2 つに分かれます。このように併合のない区間が長く続くところが、自然な切れ目です。

# %% [markdown] lang="en" section="linkage"
# ## Four distances between clusters
#
# The rule that measures two clusters $A$ and $B$ is called the linkage. Three rules start from the distances of all pairs, with one row from each cluster. For the positions $A = \{0, 1\}$ and $B = \{4\}$, those are 4 and 3.
#
# | Rule | Takes | Here |
# |---|---|---|
# | **single linkage** (最短距離法) | the smallest | 3 |
# | **complete linkage** (最長距離法) | the largest | 4 |
# | **average linkage** (群平均法) | the mean | 3.5 |
#
# The fourth, **Ward's method** (ウォード法), borrows the loss of k-means: the sum of the squared distances from the rows to their cluster's mean. It makes the merge that raises this loss least.
#
# In our example, $A$ has the mean 0.5 and the loss $0.5^2 + 0.5^2 = 0.5$, and the single row of $B$ has no loss. Merged, their mean is $5/3$, and the loss is $(5/3)^2 + (2/3)^2 + (7/3)^2 \approx 8.67$. So the rise $\Delta$ is about 8.17. There is a shortcut that needs only the sizes and the means.
#
# Let $A$ have $n_A$ rows and the mean $\mathbf{a}$, let $B$ have $n_B$ rows and the mean $\mathbf{b}$, and call the merged mean $\mathbf{m}$. Write $\mathbf{x} - \mathbf{m}$ as $(\mathbf{x} - \mathbf{a}) + (\mathbf{a} - \mathbf{m})$, and expand the [squared length](A2_linear_algebra.ipynb#dot) as you would $(u + v)^2 = u^2 + v^2 + 2uv$. The sums run over the rows $\mathbf{x}$ in $A$:
#
# $$
# \begin{aligned}
# \sum_{\mathbf{x} \in A} \lVert \mathbf{x} - \mathbf{m} \rVert^2 &= \sum_{\mathbf{x} \in A} \lVert \mathbf{x} - \mathbf{a} \rVert^2 + n_A \lVert \mathbf{a} - \mathbf{m} \rVert^2 \\
# &\quad + 2 (\mathbf{a} - \mathbf{m})^\top \sum_{\mathbf{x} \in A} (\mathbf{x} - \mathbf{a})
# \end{aligned}
# $$
#
# The last sum is zero, since deviations from a mean cancel. The first term is the old loss, so $A$'s loss rises by the second, and $B$'s likewise. The merged mean is $\mathbf{m} = (n_A \mathbf{a} + n_B \mathbf{b}) / (n_A + n_B)$. Subtracting it gives $\mathbf{a} - \mathbf{m} = n_B (\mathbf{a} - \mathbf{b}) / (n_A + n_B)$, and likewise $\mathbf{b} - \mathbf{m} = n_A (\mathbf{b} - \mathbf{a}) / (n_A + n_B)$. Substitute both, and cancel one factor $n_A + n_B$:
#
# $$
# \begin{aligned}
# \Delta &= n_A \lVert \mathbf{a} - \mathbf{m} \rVert^2 + n_B \lVert \mathbf{b} - \mathbf{m} \rVert^2 \\
# &= \frac{n_A n_B^2 + n_B n_A^2}{(n_A + n_B)^2} \lVert \mathbf{a} - \mathbf{b} \rVert^2 = \frac{n_A n_B}{n_A + n_B} \lVert \mathbf{a} - \mathbf{b} \rVert^2
# \end{aligned}
# $$
#
# In our example the means are 3.5 apart, so $\Delta = \frac{2}{3} \cdot 3.5^2 \approx 8.17$, as before. Large clusters cost more to merge, which favors clusters of similar size. SciPy reports the height $\sqrt{2 \Delta}$, because for two single rows that is their ordinary distance. In the code, `cdist(A, B)` is the table of distances between the rows of `A` and of `B`.

# %% [markdown] lang="ja"
# ## クラスタ間の距離の 4 つの測り方
#
# 2 つのクラスタ $A$ と $B$ の距離の測り方を、連結法（linkage）といいます。次の 3 つは、両方から 1 件ずつ選んだすべての組の距離をもとにします。位置が $A = \{0, 1\}$、$B = \{4\}$ なら、組の距離は 4 と 3 です。
#
# | 連結法 | 使う値 | この例では |
# |---|---|---|
# | **最短距離法**（単連結法、single linkage） | 最小値 | 3 |
# | **最長距離法**（完全連結法、complete linkage） | 最大値 | 4 |
# | **群平均法**（average linkage） | 平均 | 3.5 |
#
# 4 つ目の**ウォード法**（Ward's method）は、k-means の損失を使います。各データから、所属するクラスタの平均までの距離の二乗和です。この損失の増え方が最も小さい組を併合します。
#
# 先ほどの例では、$A$ の平均は 0.5 で損失は $0.5^2 + 0.5^2 = 0.5$、1 件だけの $B$ の損失は 0 です。併合すると平均は $5/3$ になり、損失は $(5/3)^2 + (2/3)^2 + (7/3)^2 \approx 8.67$ です。したがって、増加量 $\Delta$（デルタ）は約 8.17 です。実は、この値は件数と平均だけから計算できます。
#
# $A$ の件数を $n_A$、平均を $\mathbf{a}$ とし、$B$ の件数を $n_B$、平均を $\mathbf{b}$ とします。併合したあとの平均は $\mathbf{m}$ です。$\mathbf{x} - \mathbf{m}$ を $(\mathbf{x} - \mathbf{a}) + (\mathbf{a} - \mathbf{m})$ と書き直して、[長さの二乗](A2_linear_algebra.ipynb#dot)を $(u + v)^2 = u^2 + v^2 + 2uv$ と同じ要領で展開します。$\mathbf{x} \in A$ は、$A$ に属するすべてのデータについて足すという意味です。
#
# $$
# \begin{aligned}
# \sum_{\mathbf{x} \in A} \lVert \mathbf{x} - \mathbf{m} \rVert^2 &= \sum_{\mathbf{x} \in A} \lVert \mathbf{x} - \mathbf{a} \rVert^2 + n_A \lVert \mathbf{a} - \mathbf{m} \rVert^2 \\
# &\quad + 2 (\mathbf{a} - \mathbf{m})^\top \sum_{\mathbf{x} \in A} (\mathbf{x} - \mathbf{a})
# \end{aligned}
# $$
#
# 平均からのずれは足すと打ち消し合うので、最後の和は 0 です。第 1 項は併合前の損失ですから、$A$ の損失は第 2 項の分だけ増えます。$B$ も同様です。併合後の平均は $\mathbf{m} = (n_A \mathbf{a} + n_B \mathbf{b}) / (n_A + n_B)$ なので、引き算すると $\mathbf{a} - \mathbf{m} = n_B (\mathbf{a} - \mathbf{b}) / (n_A + n_B)$ です。同様に、$\mathbf{b} - \mathbf{m} = n_A (\mathbf{b} - \mathbf{a}) / (n_A + n_B)$ です。両方を代入し、$n_A + n_B$ で約分します。
#
# $$
# \begin{aligned}
# \Delta &= n_A \lVert \mathbf{a} - \mathbf{m} \rVert^2 + n_B \lVert \mathbf{b} - \mathbf{m} \rVert^2 \\
# &= \frac{n_A n_B^2 + n_B n_A^2}{(n_A + n_B)^2} \lVert \mathbf{a} - \mathbf{b} \rVert^2 = \frac{n_A n_B}{n_A + n_B} \lVert \mathbf{a} - \mathbf{b} \rVert^2
# \end{aligned}
# $$
#
# 先ほどの例では平均の差が 3.5 なので、$\Delta = \frac{2}{3} \cdot 3.5^2 \approx 8.17$ となり、直接求めた値と一致します。大きいクラスタほど併合されにくく、大きさのそろったクラスタができやすくなります。SciPy は、$\sqrt{2 \Delta}$ を樹形図の高さとします。こうすると、1 件どうしの場合に普通の距離と一致するからです。コードの `cdist(A, B)` は、`A` の各行と `B` の各行との距離の表を返します。


# %%
def cluster_distance(A: Array, B: Array, method: str) -> float:
    if method == "single":
        return cdist(A, B).min()
    if method == "complete":
        return cdist(A, B).max()
    if method == "average":
        return cdist(A, B).mean()
    gap = A.mean(axis=0) - B.mean(axis=0)  # what is left is Ward's method
    delta = len(A) * len(B) / (len(A) + len(B)) * (gap @ gap)
    return np.sqrt(2 * delta)


#: what is left is Ward's method => ここから下はウォード法

# %% [markdown] lang="en"
# Now the loop. A [dict](A1_numpy_and_pandas.ipynb#python) holds each cluster's row numbers. `combinations` lists every pair of clusters, and `pop` takes a cluster out. A merged cluster gets the next free number, as in SciPy. Five houses take four merges, which make the clusters 5 to 8. The dict `gaps` has a pair of numbers as each key, and [`min` with `key`](A1_numpy_and_pandas.ipynb#python) finds the pair with the smallest distance.

# %% [markdown] lang="ja"
# 次は、併合を繰り返す部分です。各クラスタに属する行の番号を、[辞書](A1_numpy_and_pandas.ipynb#python)に入れておきます。`combinations` はクラスタの組をすべて列挙し、`pop` は辞書からクラスタを取り出します。併合してできたクラスタには、SciPy と同じく、まだ使っていない次の番号を付けます。5 軒なら併合は 4 回で、クラスタ 5 から 8 ができます。辞書 `gaps` は番号の組をキーとして距離を記録し、[`key` を指定した `min`](A1_numpy_and_pandas.ipynb#python) で、距離が最小の組を選びます。


# %%
def agglomerate(X: Array, method: str) -> Array:
    members = {}
    for i in range(len(X)):
        members[i] = [i]
    merges = []
    for new in range(len(X), 2 * len(X) - 1):
        gaps = {}
        for a, b in combinations(members, 2):
            gaps[a, b] = cluster_distance(X[members[a]], X[members[b]], method)
        a, b = min(gaps, key=lambda pair: gaps[pair])  # the closest pair
        members[new] = members.pop(a) + members.pop(b)  # join the two lists
        merges.append([a, b, gaps[a, b], len(members[new])])
    return np.array(merges)


agglomerate(X_road, "single")
#: the closest pair => 最も近い組
#: join the two lists => 2 つのリストをつなぐ

# %% [markdown] lang="en"
# Each row is one merge: two cluster numbers, their distance, and the new size. The third row joins house 2 to cluster 5, which the first row made. Does SciPy agree, on 20 random points? (When two distances tie, either pair may go first, and correct programs can give different trees. Random points have no ties.)

# %% [markdown] lang="ja"
# 1 行が 1 回の併合を表し、2 つのクラスタの番号、その距離、併合後の件数が並んでいます。3 行目では、1 行目でできたクラスタ 5 に家 2 が加わっています。乱数で作った 20 個の点で、SciPy と比べてみましょう。なお、同じ距離の組が複数あると、どちらを先に併合してもよいので、正しいプログラムどうしでも結果が違うことがあります。乱数の点なら、その心配はありません。

# %%
X_any = np.random.default_rng(0).normal(size=(20, 3))
for rule in ["single", "complete", "average", "ward"]:
    assert_allclose(agglomerate(X_any, rule), hierarchy.linkage(X_any, rule))

# %% [markdown] lang="en"
# All four trees are the same. SciPy is far faster, but it too stores a distance for every pair: 40 GB for 100,000 rows. Trees are for up to some thousands of rows.

# %% [markdown] lang="ja"
# 4 つとも同じ木になりました。SciPy のほうがずっと高速ですが、すべての組の距離を保存するので、10 万件なら 40 GB のメモリが必要です。階層的クラスタリングは、数千件程度までのデータに向いた手法です。

# %% [markdown] lang="en" part="task" section="cities"
# ## Worked task: a family tree of Japan's dinner tables
#
# The table gives what a household of two or more spends in a year on eight foods, in yen, in the 47 prefectural capitals (the mean of 2023 to 2025). It is an edited extract of [SSDSE-C-2026](https://www.nstac.go.jp/use/literacy/ssdse/), which Japan's National Statistics Center compiles from the Family Income and Expenditure Survey.

# %% [markdown] lang="ja"
# ## 例題: 日本の食卓の樹形図
#
# 次の表は、47 の都道府県庁所在市について、二人以上の世帯が 8 つの食品に 1 年間で使う金額（円、2023〜2025 年の平均）をまとめたものです。食品の列は順に、食パン、カップ麺、納豆、まぐろ、塩さけ、ぶり、牛肉、豚肉です。総務省の家計調査をもとにした、独立行政法人統計センターの [SSDSE-C-2026](https://www.nstac.go.jp/use/literacy/ssdse/)（教育用標準データセット）を加工して作成しました。

# %% tags=["definition"]
cities = helpers.load_dataset("cities")
foods = cities.drop(columns=["code", "city", "city_ja"])
Z_foods = StandardScaler().fit_transform(foods)

# %%
foods.set_index(cities["city"]).head(3).T  # three cities, transposed
#: three cities, transposed => 先頭の 3 都市を、転置して表示する
#: city => city_ja

# %% [markdown] lang="en"
# We [standardized](00_modeling_process.ipynb#standardization) the columns, or beef, which varies by the most yen, would dominate the distances. The method is told nothing about where a city is. The tree lies on its side, so that the names can be read. Look at its two main branches, and then ask for four clusters.

# %% [markdown] lang="ja"
# 各列は[標準化](00_modeling_process.ipynb#standardization)しておきました。そのままでは、金額のばらつきが最も大きい牛肉で距離がほぼ決まってしまうからです。都市の位置の情報は、まったく与えていません。都市名を読みやすいように、樹形図は横向きに描きます。まず 2 本の大きな枝を見て、次にクラスタを 4 つにしてみてください。

# %%
city_tree = hierarchy.linkage(Z_foods, "ward")


# %% tags=["fold"] alt_en="A dendrogram of 47 cities. One main branch holds the 18 cities of eastern Japan, and the other the 29 of western Japan." alt_ja="47 都市の樹形図。大きな枝の一方に東日本の 18 都市、もう一方に西日本の 29 都市が集まる。"
# Figure: the tree of the cities
def draw_cities(k: int = 2) -> None:
    cut = city_tree[[-k, -k + 1], 2].mean()
    title = f"The 47 cities in {k} clusters, by what they eat"
    ax = helpers.figure(title, "height (Ward's method)", height=8.4)
    drawn = hierarchy.dendrogram(
        city_tree,
        no_labels=True,
        orientation="right",
        color_threshold=cut,
        above_threshold_color=helpers.GRAY,
        ax=ax,
    )
    for place, city in enumerate(cities["city"].iloc[drawn["leaves"]]):
        ax.text(-0.2, 10 * place + 5, city, ha="right", va="center", size=9)
    ax.set(xlim=(-3, None), xticks=range(0, int(city_tree[-1, 2]) + 1, 5))
    ax.spines["left"].set_position("zero")
    for lines in ax.collections:  # or they follow later changes of palette
        lines.set_color(lines.get_edgecolor())
    ax.axvline(cut, color="black", linestyle="--")
    helpers.show()


helpers.sliders(draw_cities, {"k": "clusters k"}, k=[2, 3, 4, 5, 6])
#: Figure: the tree of the cities => 図: 都市の樹形図
#: The 47 cities in {k} clusters, by what they eat => 食品への支出で、47 都市を {k} つのクラスタに分ける
#: height (Ward's method) => 高さ（ウォード法）
#: city => city_ja
#: or they follow later changes of palette => あとで配色が変わっても、色を保つ
#: clusters k => クラスタの数 k

# %% [markdown] lang="en"
# The tree has found east and west. The border runs between Niigata, Nagano and Shizuoka on one side, and Toyama, Gifu and Nagoya on the other. With four clusters, the Tokyo area and Shizuoka leave the east, and Kyushu and Naha leave the west, with Matsuyama and, surprisingly, Fukui. What makes the two halves differ? `fcluster` cuts the tree, with `"maxclust"` into the number of clusters that we give, and numbers them from 1. We then average each cluster's spending.

# %% [markdown] lang="ja"
# 東日本と西日本に分かれました。境目は、新潟・長野・静岡と、富山・岐阜・名古屋の間です。4 つに分けると、東からは東京周辺と静岡が、西からは九州と那覇が分かれます。九州の側には、松山と、意外なことに福井も入ります。東と西では、何が違うのでしょうか。`fcluster` は、木を切って、クラスタに 1 から番号を付ける関数です。`"maxclust"` は、クラスタの数（ここでは 2）で切り方を決める指定です。クラスタごとの平均額を比べましょう。

# %%
halves = hierarchy.fcluster(city_tree, 2, criterion="maxclust")
foods.groupby(halves).mean().round().astype(int)

# %% tags=["fold"]
# Checks of the text
assert foods.std().idxmax() == "beef"
assert cities["code"][halves == 1].tolist() == [*range(1, 16), 19, 20, 22]
quarters = hierarchy.fcluster(city_tree, 4, criterion="maxclust")
code_sets = cities["code"].groupby(quarters).apply(list).tolist()
assert [11, 12, 13, 14, 22] in code_sets
assert [18, 38, *range(40, 48)] in code_sets
east, west = foods[halves == 1].mean(), foods[halves == 2].mean()
assert all((east > 1.3 * west)[["natto", "tuna", "salted_salmon"]])
assert all((west > 1.3 * east)[["beef", "yellowtail"]])
#: Checks of the text => 本文の検算

# %% [markdown] lang="en"
# The east (1) buys more natto, tuna and salted salmon, and the west (2) more beef and yellowtail. But we chose these eight foods out of over 200, knowing that tastes in them vary by region. Clusters always answer the question that your columns ask.

# %% [markdown] lang="ja"
# 東（1）は納豆、まぐろ、塩さけが多く、西（2）は牛肉とぶりが多くなっています。ただし、この 8 品目は、200 を超える品目の中から、地域差がありそうなものを選んだものです。どんなクラスタができるかは、どの列を選ぶかで決まります。

# %% [markdown] lang="en" part="lesson" section="mixture"
# ## Belonging by degrees: Gaussian mixtures
#
# A tree and k-means both put each row in exactly one cluster, even a row halfway between two. We would rather have probabilities. So imagine that each row was made in two steps. There are $k$ Gaussians, one for each cluster, called components. First, one of them was drawn, number $j$ with the probability $\pi_j$, its **mixing weight** (混合係数). Then $x$ was drawn from that component's Gaussian, with the mean $\mu_j$ and the standard deviation $\sigma_j$. Adding up the $k$ ways to get $x$ gives the **Gaussian mixture model** (混合ガウスモデル):
#
# $$
# \begin{aligned}
# N_j(x) &= \frac{1}{\sqrt{2 \pi} \, \sigma_j} \exp \left( -\frac{(x - \mu_j)^2}{2 \sigma_j^2} \right) \\
# p(x) &= \sum_{j=1}^{k} \pi_j N_j(x), \qquad r_{ij} = \frac{\pi_j N_j(x_i)}{p(x_i)}
# \end{aligned}
# $$
#
# $N_j$ is the density of component $j$, and $p$ that of the mixture. (The $\pi$ without a subscript is the circle's.) We never see which component made a row: it is a **latent variable** (潜在変数). But [Bayes' rule](A4_probability.ipynb#bayes) gives the probability $r_{ij}$ that component $j$ made row $i$, from the prior $\pi_j$ and the likelihood $N_j(x_i)$. It is the share of component $j$ in the sum. This is the **responsibility** (負担率) of component $j$ for row $i$.
#
# Take two components with the means 0 and 2, both with $\sigma_j = 1$ and $\pi_j = 0.5$. Their equal factors cancel. At $x = 0$, that leaves $e^0 = 1$ and $e^{-2} \approx 0.135$, so the first takes $1 / 1.135 \approx 0.88$. Here are three rows, $x = 0, 1, 3$. [Broadcasting](A1_numpy_and_pandas.ipynb#broadcasting) gives each a row of the table, and each component a column.

# %% [markdown] lang="ja"
# ## 所属を確率で表す: 混合ガウスモデル
#
# 樹形図も k-means も、2 つのクラスタの中間にあるデータまで、どちらか一方に割り当てます。所属を確率で表せないでしょうか。そこで、各データが 2 段階で作られたと考えます。クラスタごとに[正規分布](A4_probability.ipynb#gaussian)（ガウス分布）を 1 つずつ用意し、これを成分と呼びます。まず、$k$ 個の成分から 1 つをくじで選びます。成分 $j$ が選ばれる確率 $\pi_j$ を、**混合係数**（mixing weight）といいます。次に、その成分の正規分布（平均 $\mu_j$、標準偏差 $\sigma_j$）から $x$ を取り出します。$x$ が得られる $k$ 通りの場合を足し合わせたものが、**混合ガウスモデル**（Gaussian mixture model）です。
#
# $$
# \begin{aligned}
# N_j(x) &= \frac{1}{\sqrt{2 \pi} \, \sigma_j} \exp \left( -\frac{(x - \mu_j)^2}{2 \sigma_j^2} \right) \\
# p(x) &= \sum_{j=1}^{k} \pi_j N_j(x), \qquad r_{ij} = \frac{\pi_j N_j(x_i)}{p(x_i)}
# \end{aligned}
# $$
#
# $N_j$ は成分 $j$ の確率密度、$p$ は全体の確率密度です。添字のない $\pi$ は円周率です。
#
# 各データがどの成分から作られたかは、観測できません。このような変数を**潜在変数**（latent variable）といいます。しかし、データ $i$ が成分 $j$ から作られた確率 $r_{ij}$ なら、[ベイズの定理](A4_probability.ipynb#bayes)で求められます。事前確率 $\pi_j$ に尤度（ゆうど）$N_j(x_i)$ を掛け、全成分についての和で割ればよいのです。つまり、和のうち、成分 $j$ が占める割合です。これを、データ $i$ に対する成分 $j$ の**負担率**（responsibility）といいます。
#
# 平均が 0 と 2 の 2 つの成分があり、どちらも $\sigma_j = 1$、$\pi_j = 0.5$ だとします。共通の係数は約分で消えます。$x = 0$ では $e^0 = 1$ と $e^{-2} \approx 0.135$ が残るので、1 つ目の成分の負担率は $1 / 1.135 \approx 0.88$ です。$x = 0, 1, 3$ の 3 件で計算してみましょう。[ブロードキャスト](A1_numpy_and_pandas.ipynb#broadcasting)により、行がデータ、列が成分の表ができます。

# %%
x_three = np.array([[0.0], [1.0], [3.0]])
bells = np.exp(-((x_three - [0, 2]) ** 2) / 2)
R_three = bells / bells.sum(axis=1, keepdims=True)
R_three.round(2)

# %% [markdown] lang="en"
# Each row adds up to 1. The row at $x = 1$ is halfway, and is shared equally. The figure shows the same for every $x$. Change the first component's weight and both widths, and watch where the responsibilities cross.

# %% [markdown] lang="ja"
# どの行も、合計は 1 です。ちょうど中間にある $x = 1$ は、2 つの成分が半分ずつ受け持ちます。次の図は、同じ計算をすべての $x$ について行ったものです。1 つ目の成分の混合係数と、両方の幅を変えて、負担率の曲線が交わる場所を見てください。


# %% tags=["fold"] alt_en="Two weighted bell curves and their sum, beside the two responsibilities, which cross where the bells do." alt_ja="混合係数を掛けた 2 つの釣鐘形の曲線とその和。隣に、2 つの曲線が交わる位置で入れ替わる負担率を示す。"
# Figure: a mixture and its responsibilities
def draw_mixture(weight: float = 0.5, width: float = 1.0) -> None:
    x = np.linspace(-3, 5, 300)
    bell = np.exp(-((x[:, np.newaxis] - [0, 2]) ** 2) / (2 * width**2))
    parts = [weight, 1 - weight] * bell / (np.sqrt(2 * np.pi) * width)
    total = parts.sum(axis=1)
    title = "A responsibility is one component's share of the sum"
    left, right = helpers.panels(title, ["density", "responsibility"], "x")
    for j, style in enumerate(["-", "--"]):
        left.plot(x, parts[:, j], style, label=f"component {j + 1}")
        right.plot(x, parts[:, j] / total, style)
    left.plot(x, total, ":", color="black", label="their sum p(x)")
    helpers.show()


helpers.sliders(
    draw_mixture,
    {"weight": "weight of component 1", "width": "width σ"},
    weight=[0.1, 0.3, 0.5, 0.7, 0.9],
    width=[0.2, 0.4, 0.7, 1.0, 1.5],
)
#: Figure: a mixture and its responsibilities => 図: 混合分布と負担率
#: A responsibility is one component's share of the sum => 負担率は、和のうち、その成分が占める割合
#: density => 確率密度
#: responsibility => 負担率
#: component {j + 1} => 成分 {j + 1}
#: their sum p(x) => 和 p(x)
#: weight of component 1 => 成分 1 の混合係数
#: width σ => 幅 σ

# %% [markdown] lang="en"
# A heavier component pushes the crossing toward the other one. Narrower components make the handover sharper, which will matter in {ref:limit}.

# %% [markdown] lang="ja"
# 一方の混合係数を大きくすると、交点はもう一方の成分のほうへ動きます。幅を狭くすると、負担率は急に切り替わるようになります。この性質は、{ref:limit} で使います。

# %% [markdown] lang="en" section="em"
# ## The EM algorithm
#
# How do we learn the parameters $\pi_j$, $\mu_j$ and $\sigma_j$? If we knew each row's component, we would take each component's share, mean and variance. We have only responsibilities, so a natural guess is to count a row with a responsibility of 0.88 as 0.88 rows. Let us show that this guess is right.
#
# We minimize the [negative log-likelihood](03_logistic_regression.ipynb#likelihood) $E = -\sum_i \log p(x_i)$. Let $\theta$ (theta) stand for $\mu_j$ or $\sigma_j$. By the [chain rule](A3_derivatives.ipynb#rules), the slope of $\log p$ is the slope of $p$ divided by $p$. Only the term $\pi_j N_j$ of $p$ contains $\theta$, which gives the first line below. By the same rule, the slope of $\log N_j$ is that of $N_j$ divided by $N_j$. Turn this around for the second line, and the responsibility appears:
#
# $$
# \begin{aligned}
# \frac{\partial E}{\partial \theta} &= -\sum_{i} \frac{\pi_j}{p(x_i)} \frac{\partial N_j(x_i)}{\partial \theta} \\
# &= -\sum_{i} \frac{\pi_j N_j(x_i)}{p(x_i)} \frac{\partial \log N_j(x_i)}{\partial \theta} \\
# &= -\sum_{i} r_{ij} \frac{\partial \log N_j(x_i)}{\partial \theta}
# \end{aligned}
# $$
#
# Apart from a constant, $\log N_j = -\log \sigma_j - (x - \mu_j)^2 / (2 \sigma_j^2)$. For $\mu_j$, the square has the slope $-2 (x - \mu_j)$. For $\sigma_j$, $\log \sigma_j$ has the slope $1 / \sigma_j$, and $\sigma_j^{-2}$ has $-2 \sigma_j^{-3}$. Put these in, and set the slope of $E$ to zero:
#
# $$
# \begin{aligned}
# \mu_j &: \quad \sum_{i} r_{ij} \frac{x_i - \mu_j}{\sigma_j^2} = 0 \\
# \sigma_j &: \quad \sum_{i} r_{ij} \left( -\frac{1}{\sigma_j} + \frac{(x_i - \mu_j)^2}{\sigma_j^3} \right) = 0
# \end{aligned}
# $$
#
# Write $n_j = \sum_i r_{ij}$ for the number of rows that component $j$ holds, counting fractions. Multiplied by $\sigma_j^2$, the first line says $\sum_i r_{ij} x_i = n_j \mu_j$. Multiplied by $\sigma_j^3$, the second says $\sum_i r_{ij} (x_i - \mu_j)^2 = n_j \sigma_j^2$.
#
# The weights must add up to 1, so they need a [Lagrange multiplier](05_pca.ipynb#lagrange): add $\lambda (\sum_j \pi_j - 1)$ to $E$. The slope for $\pi_j$ is $-\sum_i N_j(x_i) / p(x_i) + \lambda$. Each fraction is $r_{ij} / \pi_j$, so this is $-n_j / \pi_j + \lambda$, which is zero at $\pi_j = n_j / \lambda$. Each row's responsibilities add up to 1, so the $n_j$ add up to $n$. For the $\pi_j$ to add up to 1, we need $\lambda = n$. Together:
#
# $$
# \begin{aligned}
# \pi_j &= \frac{n_j}{n}, \qquad \mu_j = \frac{1}{n_j} \sum_{i} r_{ij} x_i \\
# \sigma_j^2 &= \frac{1}{n_j} \sum_{i} r_{ij} (x_i - \mu_j)^2
# \end{aligned}
# $$
#
# These are an ordinary share, mean and variance, with row $i$ counted $r_{ij}$ times. In our example $n_1 = 0.88 + 0.5 + 0.02 = 1.4$, and the first mean moves from 0 to $(0 + 0.5 \cdot 1 + 0.02 \cdot 3) / 1.4 = 0.4$.
#
# We have not finished, since the $r_{ij}$ themselves depend on the parameters. So take turns, as k-means does. The **E step** (E ステップ) computes the responsibilities from the parameters, and the **M step** (M ステップ) computes the parameters from the responsibilities. The letters stand for expectation and maximization, and repeating the two is the **EM algorithm** (EM アルゴリズム). No round raises the loss. But EM can settle in a local minimum, so try several starts.

# %% [markdown] lang="ja"
# ## EM アルゴリズム
#
# パラメータ $\pi_j$、$\mu_j$、$\sigma_j$ は、どう学習すればよいでしょうか。各データの所属がわかっていれば、成分ごとに割合、平均、分散を求めるだけです。実際にわかるのは負担率なので、負担率が 0.88 のデータは 0.88 件分と数えればよさそうです。この予想が正しいことを、式で確かめます。
#
# 損失として、[負の対数尤度](03_logistic_regression.ipynb#likelihood) $E = -\sum_i \log p(x_i)$ を最小にします。$\mu_j$ または $\sigma_j$ を、まとめて $\theta$（シータ）と書きましょう。[連鎖律](A3_derivatives.ipynb#rules)により、$\log p$ の微分は、$p$ の微分を $p$ で割ったものです。$p$ の中で $\theta$ を含む項は $\pi_j N_j$ だけなので、次の 1 行目が得られます。同じ理由で、$\log N_j$ の微分は、$N_j$ の微分を $N_j$ で割ったものです。逆にいえば、$N_j$ の微分は $\log N_j$ の微分の $N_j$ 倍です。これを代入したのが 2 行目で、ここに負担率が現れます。
#
# $$
# \begin{aligned}
# \frac{\partial E}{\partial \theta} &= -\sum_{i} \frac{\pi_j}{p(x_i)} \frac{\partial N_j(x_i)}{\partial \theta} \\
# &= -\sum_{i} \frac{\pi_j N_j(x_i)}{p(x_i)} \frac{\partial \log N_j(x_i)}{\partial \theta} \\
# &= -\sum_{i} r_{ij} \frac{\partial \log N_j(x_i)}{\partial \theta}
# \end{aligned}
# $$
#
# 定数を除くと、$\log N_j = -\log \sigma_j - (x - \mu_j)^2 / (2 \sigma_j^2)$ です。$\mu_j$ で微分すると、$(x - \mu_j)^2$ は $-2 (x - \mu_j)$ になります。$\sigma_j$ で微分すると、$\log \sigma_j$ は $1 / \sigma_j$ に、$\sigma_j^{-2}$ は $-2 \sigma_j^{-3}$ になります。これらを上の式に代入して、$E$ の傾きを 0 と置きます。
#
# $$
# \begin{aligned}
# \mu_j &: \quad \sum_{i} r_{ij} \frac{x_i - \mu_j}{\sigma_j^2} = 0 \\
# \sigma_j &: \quad \sum_{i} r_{ij} \left( -\frac{1}{\sigma_j} + \frac{(x_i - \mu_j)^2}{\sigma_j^3} \right) = 0
# \end{aligned}
# $$
#
# 成分 $j$ が受け持つ件数を、端数も含めて $n_j = \sum_i r_{ij}$ と書きます。1 行目に $\sigma_j^2$ を掛けて移項すると、$\sum_i r_{ij} x_i = n_j \mu_j$ です。2 行目に $\sigma_j^3$ を掛けて移項すると、$\sum_i r_{ij} (x_i - \mu_j)^2 = n_j \sigma_j^2$ です。
#
# 混合係数には合計が 1 という制約があるので、[ラグランジュ乗数](05_pca.ipynb#lagrange)を使い、$E$ に $\lambda (\sum_j \pi_j - 1)$ を足します。$\pi_j$ で微分すると $-\sum_i N_j(x_i) / p(x_i) + \lambda$ です。和の中の分数は $r_{ij} / \pi_j$ に等しいので、この式は $-n_j / \pi_j + \lambda$ と書けます。これが 0 になるのは $\pi_j = n_j / \lambda$ のときです。負担率はデータごとに合計が 1 なので、$n_j$ の合計は $n$ です。したがって、$\pi_j$ の合計が 1 になるのは $\lambda = n$ のときです。まとめると、次のとおりです。
#
# $$
# \begin{aligned}
# \pi_j &= \frac{n_j}{n}, \qquad \mu_j = \frac{1}{n_j} \sum_{i} r_{ij} x_i \\
# \sigma_j^2 &= \frac{1}{n_j} \sum_{i} r_{ij} (x_i - \mu_j)^2
# \end{aligned}
# $$
#
# 予想どおり、データ $i$ を $r_{ij}$ 件分と数えて、普通に割合、平均、分散を求めているだけです。先ほどの例では $n_1 = 0.88 + 0.5 + 0.02 = 1.4$ で、1 つ目の平均は 0 から $(0 + 0.5 \cdot 1 + 0.02 \cdot 3) / 1.4 = 0.4$ に動きます。
#
# ただし、これで解けたわけではありません。右辺の $r_{ij}$ が、パラメータによって変わるからです。そこで、k-means と同じように交互に計算します。**E ステップ**（expectation step）ではパラメータから負担率を、**M ステップ**（maximization step）では負担率からパラメータを求めます。この 2 つを繰り返すのが **EM アルゴリズム**（EM algorithm）です。繰り返しの途中で損失が増えることはありません。ただし、局所解に落ち着くことがあるので、初期値を変えて何度か試します。

# %% [markdown] lang="en" tags=["deeper"]
# ### Why no round raises the loss
#
# Fix one row $x$, and any probabilities $q_j$ that add up to 1. The definition of $r_j$ says that $p(x) = \pi_j N_j(x) / r_j$, for every $j$. Take minus the logarithm, average over $j$ with the weights $q_j$, and multiply the top and the bottom by $q_j$:
#
# $$
# \begin{aligned}
# -\log p(x) &= -\sum_j q_j \log \left( \frac{\pi_j N_j(x)}{q_j} \cdot \frac{q_j}{r_j} \right) \\
# &= -\sum_j q_j \log \frac{\pi_j N_j(x)}{q_j} - \sum_j q_j \log \frac{q_j}{r_j}
# \end{aligned}
# $$
#
# The last sum is a [KL divergence](08_bayes_and_information.ipynb#cross-entropy), which is never negative, and is zero when $q = r$. Call the first term, added over the rows, $F$. Then $E \le F$ always, so $F$ is a ceiling over the loss.
#
# The E step sets $q = r$, which lowers the ceiling until it touches: $F_{\mathrm{old}} = E_{\mathrm{old}}$. The M step keeps $q$ fixed and minimizes $F$; its slopes are just the ones that we set to zero above. So $E_{\mathrm{new}} \le F_{\mathrm{new}} \le F_{\mathrm{old}} = E_{\mathrm{old}}$. In deep learning, $-F$ is called the **evidence lower bound** (変分下界), and variational autoencoders are trained with it.

# %% [markdown] lang="ja"
# ### 損失が増えない理由
#
# データ $x$ を 1 つ固定し、合計が 1 になる確率 $q_j$ を自由に選びます。$r_j$ の定義から、どの $j$ についても $p(x) = \pi_j N_j(x) / r_j$ です。両辺の対数をとって符号を反転し、$q_j$ を重みとして $j$ について平均します。さらに、分母と分子に $q_j$ を掛けます。
#
# $$
# \begin{aligned}
# -\log p(x) &= -\sum_j q_j \log \left( \frac{\pi_j N_j(x)}{q_j} \cdot \frac{q_j}{r_j} \right) \\
# &= -\sum_j q_j \log \frac{\pi_j N_j(x)}{q_j} - \sum_j q_j \log \frac{q_j}{r_j}
# \end{aligned}
# $$
#
# 最後の和は [KL ダイバージェンス](08_bayes_and_information.ipynb#cross-entropy)なので、負にはならず、$q = r$ のとき 0 になります。第 1 項を全データについて足したものを $F$ と書くと、常に $E \le F$ です。$F$ は、損失を上から押さえる天井のようなものです。
#
# E ステップでは $q = r$ として、天井を損失に触れるまで下げます。つまり $F_{\mathrm{old}} = E_{\mathrm{old}}$ です。M ステップでは、$q$ を固定して $F$ を最小にします。$F$ の傾きは、先ほど 0 と置いた式そのものです。したがって、$E_{\mathrm{new}} \le F_{\mathrm{new}} \le F_{\mathrm{old}} = E_{\mathrm{old}}$ が成り立ちます。深層学習では $-F$ を**変分下界**（へんぶんかかい、evidence lower bound）と呼び、変分オートエンコーダの学習に使います。

# %% [markdown] lang="en" section="ellipses"
# ## EM in code: clusters as ellipses
#
# With $d$ features, the variance becomes a [covariance matrix](05_pca.ipynb#covariance) $\Sigma_j$ (a matrix's name, not a sum), and the squared distance becomes that of [Mahalanobis](07_metrics_and_distances.ipynb#mahalanobis). Each component is then an ellipse with its own size and tilt. The [determinant](A2_linear_algebra.ipynb#determinant) measures how much room it takes, and keeps the total probability at 1. In the M step, the square becomes a table of the products of every two features:
#
# $$
# \begin{aligned}
# N_j(\mathbf{x}) &= \frac{\exp \left( -\frac{1}{2} (\mathbf{x} - \boldsymbol{\mu}_j)^\top \Sigma_j^{-1} (\mathbf{x} - \boldsymbol{\mu}_j) \right)}{\sqrt{(2 \pi)^d \det \Sigma_j}} \\
# \Sigma_j &= \frac{1}{n_j} \sum_{i} r_{ij} (\mathbf{x}_i - \boldsymbol{\mu}_j) (\mathbf{x}_i - \boldsymbol{\mu}_j)^\top
# \end{aligned}
# $$
#
# A column times a row is that table. The deviation $(2, 3)$, for example, gives the squares 4 and 9 on the diagonal, and the product 6 off it.
#
# First the E step. `gaussian` computes $N_j$ for all rows at once. It multiplies each row of deviations by $\Sigma_j^{-1}$, and takes the dot product with the same row, so `squared` holds the squared Mahalanobis distances. `R[i, j]` is $r_{ij}$.

# %% [markdown] lang="ja"
# ## EM の実装: クラスタを楕円で表す
#
# 説明変数が $d$ 個あるときは、分散が[分散共分散行列](05_pca.ipynb#covariance) $\Sigma_j$（和の記号ではなく、行列の名前です）に、距離が[マハラノビス距離](07_metrics_and_distances.ipynb#mahalanobis)に変わります。各成分は、それぞれの大きさと向きをもつ楕円になります。分母の[行列式](A2_linear_algebra.ipynb#determinant)は楕円の広がりを表し、確率の合計を 1 に保つ役目をします。M ステップでは、ずれの二乗の代わりに、説明変数を 2 つずつ組にした、ずれの積の表を使います。
#
# $$
# \begin{aligned}
# N_j(\mathbf{x}) &= \frac{\exp \left( -\frac{1}{2} (\mathbf{x} - \boldsymbol{\mu}_j)^\top \Sigma_j^{-1} (\mathbf{x} - \boldsymbol{\mu}_j) \right)}{\sqrt{(2 \pi)^d \det \Sigma_j}} \\
# \Sigma_j &= \frac{1}{n_j} \sum_{i} r_{ij} (\mathbf{x}_i - \boldsymbol{\mu}_j) (\mathbf{x}_i - \boldsymbol{\mu}_j)^\top
# \end{aligned}
# $$
#
# 縦ベクトルに横ベクトルを掛けたものが、その表です。たとえば、ずれが $(2, 3)$ なら、対角線上に二乗の 4 と 9 が、それ以外の場所に積の 6 が並びます。
#
# まず、E ステップです。`gaussian` は、全データの $N_j$ をまとめて計算します。ずれの各行に $\Sigma_j^{-1}$ を掛け、元の行との内積をとった `squared` が、マハラノビス距離の二乗です。`R[i, j]` が $r_{ij}$ にあたります。


# %%
def gaussian(X: Array, mean: Array, cov: Array) -> Array:
    diff = X - mean
    squared = np.sum((diff @ np.linalg.inv(cov)) * diff, axis=1)
    room = (2 * np.pi) ** len(mean) * np.linalg.det(cov)
    return np.exp(-squared / 2) / np.sqrt(room)


# %%
def e_step(X: Array, pi: Array, mu: Array, Sigma: Array) -> Array:
    R = np.zeros((len(X), len(pi)))
    for j in range(len(pi)):
        R[:, j] = pi[j] * gaussian(X, mu[j], Sigma[j])
    return R / R.sum(axis=1, keepdims=True)


# %% [markdown] lang="en"
# In the M step, a [matrix product](A2_linear_algebra.ipynb#products) does each sum over the rows. Row $j$ of `R.T @ X` is $\sum_i r_{ij} \mathbf{x}_i$. Likewise, `weighted.T @ diff` adds up the tables of products, each times $r_{ij}$.
#
# `fit_mixture` starts from given means, with equal weights and round components, whose $\Sigma_j$ is the identity matrix.

# %% [markdown] lang="ja"
# M ステップでは、データについての和を[行列の積](A2_linear_algebra.ipynb#products)で計算します。`R.T @ X` の第 $j$ 行が $\sum_i r_{ij} \mathbf{x}_i$ です。同じように、`weighted.T @ diff` は、ずれの積の表に $r_{ij}$ を掛けて足したものになります。
#
# `fit_mixture` は、この 2 つのステップを繰り返します。平均の初期値は引数で受け取ります。混合係数はすべて等しい値から、$\Sigma_j$ は単位行列（円形の成分）から始めます。


# %%
def m_step(X: Array, R: Array) -> tuple[Array, Array, Array]:
    n_j = R.sum(axis=0)
    mu = R.T @ X / n_j[:, np.newaxis]
    Sigma = []
    for j in range(len(n_j)):
        diff = X - mu[j]
        weighted = R[:, j, np.newaxis] * diff  # row i times R[i, j]
        Sigma.append(weighted.T @ diff / n_j[j])
    return n_j / len(X), mu, np.array(Sigma)


#: row i times R[i, j] => 第 i 行を R[i, j] 倍する


# %%
def fit_mixture(X: Array, mu: Array, steps: int) -> tuple[Array, Array, Array]:
    k, d = mu.shape
    pi, Sigma = np.ones(k) / k, np.array([np.eye(d)] * k)
    for step in range(steps):
        R = e_step(X, pi, mu, Sigma)
        pi, mu, Sigma = m_step(X, R)
    return pi, mu, Sigma


# %% [markdown] lang="en"
# The next cell makes `X_three`, 300 points in three groups of different shapes, and `start`, three poor first means. Step from 0, and watch the ellipses turn. A point's color mixes the components' colors by its responsibilities.

# %% [markdown] lang="ja"
# 次のセルでは、形の違う 3 つのグループからなる 300 個の点 `X_three` と、わざと外した平均の初期値 `start` を作ります。スライダーを 0 から進めて、楕円が向きを変えていく様子を見てください。点の色は、各成分の色を負担率の割合で混ぜたものです。

# %% tags=["fold"] alt_en="Three ellipses fitted to a long, a round and a slanted group of points, beside k-means, which cuts the long group apart." alt_ja="横長、円形、斜めの 3 つのグループに当てはめた楕円。隣の k-means は、横長のグループを途中で切っている。"
# Figure: EM round by round, and checks of the text
from matplotlib.colors import to_rgba_array

rng = np.random.default_rng(0)
flat = rng.normal([0, 0], [2.5, 0.4], (150, 2))
ball = rng.normal([-2, 2.5], 0.5, (75, 2))
slanted = rng.normal(size=(75, 2)) @ [[0.8, 0.7], [-0.2, 0.25]] + [3, 3.2]
X_three = np.vstack([flat, ball, slanted])
y_three = np.repeat([0, 1, 2], [150, 75, 75])
start = np.array([[-4.0, 0.0], [0.0, 4.0], [4.0, 0.0]])
palette = to_rgba_array(helpers.COLORS[:3])[:, :3]
by_kmeans = KMeans(3, n_init=10, random_state=0).fit_predict(X_three)


def mean_loss(pi: Array, mu: Array, Sigma: Array) -> float:
    p = sum(w * gaussian(X_three, m, S) for w, m, S in zip(pi, mu, Sigma))
    return -np.mean(np.log(p))


rounds = [fit_mixture(X_three, start, steps) for steps in range(16)]
assert np.all(np.diff([mean_loss(*fit) for fit in rounds]) < 0)
by_em = e_step(X_three, *rounds[-1]).argmax(axis=1)
assert metrics.adjusted_rand_score(y_three, by_em) > 0.9
assert metrics.adjusted_rand_score(y_three, by_kmeans) < 0.5
assert_allclose(m_step(x_three, R_three)[1][0], 0.4, atol=0.005)


def draw_em(step: int = 15) -> None:
    pi, mu, Sigma = rounds[step]
    title = f"After round {step}, E / n = {mean_loss(pi, mu, Sigma):.2f}"
    subtitles = ["Gaussian mixture", "k-means, finished"]
    left, right = helpers.panels(title, subtitles, "x1", "x2", share=True)
    colors = np.clip(e_step(X_three, pi, mu, Sigma) @ palette, 0, 1)
    left.scatter(X_three[:, 0], X_three[:, 1], s=12, c=colors)
    angle = np.linspace(0, 2 * np.pi, 80)
    circle = 2 * np.column_stack([np.cos(angle), np.sin(angle)])
    for j in range(3):
        ring = mu[j] + circle @ np.linalg.cholesky(Sigma[j]).T
        left.plot(ring[:, 0], ring[:, 1], color=helpers.COLORS[j])
        mine = X_three[by_kmeans == j]
        right.scatter(mine[:, 0], mine[:, 1], s=12, marker="o^s"[j])
    left.set(xlim=(-9, 9), ylim=(-3, 7))
    helpers.show()


helpers.sliders(draw_em, {"step": "rounds of EM"}, step=range(16))
#: Figure: EM round by round, and checks of the text => 図: EM アルゴリズムの進み方（本文の検算を含む）
#: After round {step}, E / n = {mean_loss(pi, mu, Sigma):.2f} => {step} 回繰り返したあとの損失は E / n = {mean_loss(pi, mu, Sigma):.2f}
#: Gaussian mixture => 混合ガウスモデル
#: k-means, finished => k-means（収束後）
#: rounds of EM => EM の反復回数

# %% [markdown] lang="en"
# The loss falls in every round, and the ellipses find the three groups. k-means cuts the long one apart.
#
# scikit-learn normally takes its start from a randomly started k-means. Give it ours, and run as many rounds as it did, `n_iter_`. Its "precisions" are the inverses of the $\Sigma_j$, and `reg_covar=0` turns off a safeguard that we meet in {ref:mistakes}.

# %% [markdown] lang="ja"
# 損失は毎回下がり、楕円は 3 つのグループをとらえます。一方、k-means は横長のグループを途中で切ってしまいます。
#
# scikit-learn は通常、乱数で始めた k-means の結果を初期値にします。ここでは同じ初期値を渡し、繰り返しの回数（`n_iter_`）もそろえて比べます。precisions は $\Sigma_j$ の逆行列（精度行列）です。`reg_covar=0` は、{ref:mistakes} で説明する安全策を外す指定です。

# %%
library = GaussianMixture(
    3, weights_init=np.ones(3) / 3, means_init=start,
    precisions_init=[np.eye(2)] * 3, reg_covar=0,
).fit(X_three)  # fmt: skip
pi, mu, Sigma = fit_mixture(X_three, start, library.n_iter_)
assert_allclose(pi, library.weights_)
assert_allclose(mu, library.means_)
assert_allclose(Sigma, library.covariances_)

# %% [markdown] lang="en"
# All the parameters agree. How many components should there be? More of them can always fit better, so $E$ alone cannot say. The **Bayesian information criterion** (ベイズ情報量規準), BIC $= 2E + m \log n$, charges for each of the model's $m$ free parameters. Here a component has 2 numbers in its mean and 3 in its symmetric $\Sigma_j$, and two weights fix the third, so $m = 3 \cdot 5 + 2 = 17$. Choose the $k$ with the lowest BIC. Below, `n_init=3` keeps the best of three starts, and `idxmin` gives the key of the smallest value.

# %% [markdown] lang="ja"
# すべてのパラメータが一致しました。では、成分はいくつにすればよいでしょうか。成分を増やすほどデータによく合わせられるので、$E$ だけでは決められません。**ベイズ情報量規準**（Bayesian information criterion）BIC $= 2E + m \log n$ は、自由に決められるパラメータの個数 $m$ に応じたペナルティを加えたものです。この例では、1 つの成分につき、平均に 2 個、対称行列 $\Sigma_j$ に 3 個の数があります。混合係数は 2 個を決めれば残りも決まるので、$m = 3 \cdot 5 + 2 = 17$ です。BIC が最小になる $k$ を選びます。コードの `n_init=3` は初期値を 3 通り試す指定で、`idxmin` は値が最小になるキーを返します。

# %%
bics = {}
for k in range(1, 7):
    candidate = GaussianMixture(k, n_init=3, random_state=0).fit(X_three)
    bics[k] = candidate.bic(X_three)
print("lowest BIC at k =", pd.Series(bics).idxmin())
#: lowest BIC at k = => BIC が最小になるのは k =

# %% [markdown] lang="en"
# It finds the three groups. A real group that is not Gaussian may take several components, so treat the number as advice.

# %% [markdown] lang="ja"
# グループの数 3 を当てました。ただし、実際のデータでは、正規分布に従わない 1 つのグループに複数の成分が使われることもあります。BIC の答えは目安と考えてください。

# %% [markdown] lang="en" tags=["deeper"]
# ### The M step for a covariance matrix
#
# Write $\mathbf{u}_i = \mathbf{x}_i - \boldsymbol{\mu}_j$, and work with the inverse $\Lambda = \Sigma_j^{-1}$, whose determinant is $1 / \det \Sigma_j$. Apart from a constant, $\log N_j = \frac{1}{2} \log \det \Lambda - \frac{1}{2} \mathbf{u}_i^\top \Lambda \mathbf{u}_i$.
#
# Its [gradient](A3_derivatives.ipynb#vector-gradients) for $\boldsymbol{\mu}_j$ is $\Lambda \mathbf{u}_i$. Weighting by $r_{ij}$, adding, and multiplying by $\Sigma_j$ gives $\sum_i r_{ij} \mathbf{u}_i = \mathbf{0}$: the weighted mean again.
#
# Now take one entry $\Lambda_{ab}$. In $\mathbf{u}_i^\top \Lambda \mathbf{u}_i$ it multiplies $u_{ia} u_{ib}$. In the [cofactor expansion](A2_linear_algebra.ipynb#determinant) of $\det \Lambda$ along row $a$ it multiplies its cofactor. So the slope of $\log \det \Lambda$ is that cofactor divided by the determinant, and that is how the entries of an inverse are computed: think of the $2 \times 2$ formula, which divides by $ad - bc$. The inverse here is the symmetric $\Sigma_j$:
#
# $$
# \sum_i r_{ij} \left( \frac{1}{2} (\Sigma_j)_{ab} - \frac{1}{2} u_{ia} u_{ib} \right) = 0
# $$
#
# So $n_j (\Sigma_j)_{ab} = \sum_i r_{ij} u_{ia} u_{ib}$, which is the formula above, one entry at a time.

# %% [markdown] lang="ja"
# ### 分散共分散行列の M ステップ
#
# $\mathbf{u}_i = \mathbf{x}_i - \boldsymbol{\mu}_j$ と置き、逆行列 $\Lambda = \Sigma_j^{-1}$（大文字のラムダ）を変数として考えます。その行列式は $1 / \det \Sigma_j$ なので、定数を除くと $\log N_j = \frac{1}{2} \log \det \Lambda - \frac{1}{2} \mathbf{u}_i^\top \Lambda \mathbf{u}_i$ です。
#
# $\boldsymbol{\mu}_j$ についての[勾配](A3_derivatives.ipynb#vector-gradients)は $\Lambda \mathbf{u}_i$ です。$r_{ij}$ を掛けて足したものを 0 と置き、$\Sigma_j$ を掛けると、$\sum_i r_{ij} \mathbf{u}_i = \mathbf{0}$ となります。やはり、重み付きの平均が得られます。
#
# 次に、行列の要素 $\Lambda_{ab}$ で微分します。$\mathbf{u}_i^\top \Lambda \mathbf{u}_i$ の中で、この要素に掛かっているのは $u_{ia} u_{ib}$ です。$\det \Lambda$ を第 $a$ 行で[余因子展開](A2_linear_algebra.ipynb#determinant)した式では、余因子が掛かっています。よって、$\log \det \Lambda$ の微分は余因子を行列式で割ったものです。実は、これは逆行列の要素を求める式です（2 行 2 列の公式で $ad - bc$ で割るのも、その一例です）。$\Lambda$ の逆行列は対称行列 $\Sigma_j$ なので、次の式が得られます。
#
# $$
# \sum_i r_{ij} \left( \frac{1}{2} (\Sigma_j)_{ab} - \frac{1}{2} u_{ia} u_{ib} \right) = 0
# $$
#
# したがって $n_j (\Sigma_j)_{ab} = \sum_i r_{ij} u_{ia} u_{ib}$ です。これは、先ほどの式を要素ごとに書いたものです。

# %% [markdown] lang="en" section="limit"
# ## k-means is the limit
#
# Hold the weights equal, and make every component round, with one fixed $\sigma$. The factors in front cancel, and the responsibilities become a [softmax](03_logistic_regression.ipynb#softmax) of $-D_{ij} / (2 \sigma^2)$, where $D_{ij}$ is the squared distance from row $i$ to mean $j$.
#
# If mean 1 is the nearest, then $r_{i2} / r_{i1} = \exp(-(D_{i2} - D_{i1}) / (2 \sigma^2))$. As $\sigma$ shrinks, this goes to 0, so the nearest mean takes the whole row. That is the assignment step of k-means. And with responsibilities of 0 and 1, the M step's weighted mean is a plain mean. Try a tiny $\sigma$, with SciPy's `softmax`.

# %% [markdown] lang="ja"
# ## k-means は EM の極限
#
# 混合係数をすべて等しくし、どの成分も、標準偏差が同じ値 $\sigma$ の円形に固定してみます。前に付く係数は約分で消え、負担率は $-D_{ij} / (2 \sigma^2)$ の[ソフトマックス関数](03_logistic_regression.ipynb#softmax)になります。$D_{ij}$ は、データ $i$ から平均 $j$ までの距離の二乗です。
#
# 最も近いのが平均 1 だとすると、$r_{i2} / r_{i1} = \exp(-(D_{i2} - D_{i1}) / (2 \sigma^2))$ です。$\sigma$ を小さくしていくと、この比は 0 に近づき、最も近い成分がそのデータを丸ごと受け持ちます。これは、k-means の割り当てステップです。負担率が 0 か 1 なら、M ステップの重み付き平均も、ただの平均になります。このように、$\sigma$ を限りなく 0 に近づけたときの行き先を、極限といいます。$\sigma$ をごく小さくして確かめましょう。`softmax` は SciPy の関数です。

# %%
centers, sigma = start, 0.001
for step in range(30):
    R = softmax(-(cdist(X_three, centers) ** 2) / (2 * sigma**2), axis=1)
    centers = m_step(X_three, R)[1]  # keep only the means
kmeans = KMeans(3, init=start, n_init=1, tol=0).fit(X_three)
assert_allclose(centers, kmeans.cluster_centers_)
#: keep only the means => 平均だけを使う

# %% [markdown] lang="en"
# The centers are those of k-means. This is why it prefers round clusters of equal spread: it is a mixture that allows no others.

# %% [markdown] lang="ja"
# k-means と同じ中心が得られました。k-means が、広がりの等しい丸いクラスタを作りたがるのは、そのような成分しか使えない混合モデルだからです。

# %% [markdown] lang="en" section="affinities"
# ## t-SNE: neighbors as probabilities
#
# We could check those clusters by eye, because they had two features. With 64, we need a map. [PCA](05_pca.ipynb) casts a flat shadow, in which distant rows can land on each other. **t-SNE** (t 分布型確率的近傍埋め込み) places the points freely, and aims only to keep neighbors together.
#
# First, turn "neighbor" into a number. Let row $i$ pick one other row at random, preferring near ones by a Gaussian of width $\sigma_i$. It picks row $j$ with the probability $p_{j \mid i}$. Averaging both directions, and dividing by the number $n$ of rows, gives the pair's **affinity** (類似度) $p_{ij}$:
#
# $$
# \begin{aligned}
# p_{j \mid i} &= \frac{\exp(-\lVert \mathbf{x}_i - \mathbf{x}_j \rVert^2 / (2 \sigma_i^2))}{\sum_{l \ne i} \exp(-\lVert \mathbf{x}_i - \mathbf{x}_l \rVert^2 / (2 \sigma_i^2))} \\
# p_{ij} &= \frac{p_{j \mid i} + p_{i \mid j}}{2 n}
# \end{aligned}
# $$
#
# Each row's picks add up to 1, so all the $p_{ij}$ together add up to 1.
#
# How many neighbors does a width give? Equal chances among $m$ rows have the [entropy](08_bayes_and_information.ipynb#entropy) $H = \log m$, with natural logarithms in place of bits. So $e^H = m$, and for unequal chances too, $e^H$ says how many neighbors there are in effect. It is the **perplexity** (パープレキシティ) of [chapter 7](07_metrics_and_distances.ipynb#perplexity). House 2 on our road is 4, 3, 6 and 8 away from the others. Try three widths.

# %% [markdown] lang="ja"
# ## t-SNE: 近さを確率で表す
#
# ここまでのクラスタを目で確かめられたのは、説明変数が 2 つだったからです。64 個もあれば、平面の地図に直す必要があります。[主成分分析](05_pca.ipynb)は平面に影を落とす方法なので、離れたデータが重なって見えることがあります。**t-SNE**（ティースニー、t 分布型確率的近傍埋め込み）は、近いものどうしを近くに置くことだけを目指して、点を自由に配置します。
#
# まず、近さを数で表します。データ $i$ が、ほかのデータを 1 つ、くじで選ぶとしましょう。幅 $\sigma_i$ の正規分布の形に従って、近いものほど選ばれやすくします。データ $j$ が選ばれる確率が $p_{j \mid i}$ です。これを両方向で平均し、件数 $n$ で割ったものを、その組の**類似度**（affinity）$p_{ij}$ とします。
#
# $$
# \begin{aligned}
# p_{j \mid i} &= \frac{\exp(-\lVert \mathbf{x}_i - \mathbf{x}_j \rVert^2 / (2 \sigma_i^2))}{\sum_{l \ne i} \exp(-\lVert \mathbf{x}_i - \mathbf{x}_l \rVert^2 / (2 \sigma_i^2))} \\
# p_{ij} &= \frac{p_{j \mid i} + p_{i \mid j}}{2 n}
# \end{aligned}
# $$
#
# くじの確率はデータごとに合計が 1 なので、$p_{ij}$ をすべて足すと 1 になります。
#
# ある幅のとき、くじで選ばれそうなデータ（近傍）は何個くらいあるでしょうか。$m$ 個から等確率で選ぶときの[エントロピー](08_bayes_and_information.ipynb#entropy)は、ビットではなく自然対数で測ると $H = \log m$ です。つまり $e^H = m$ で、確率が等しくない場合も、$e^H$ は実質的な近傍の数を表します。これが、[第 7 章](07_metrics_and_distances.ipynb#perplexity)にも出てきた**パープレキシティ**（perplexity）です。道沿いの家 2 から、ほかの家までの距離は 4、3、6、8 でした。3 通りの幅を試してみます。


# %% tags=["definition"]
def pick(distances: Array, sigma: float) -> tuple[Array, float]:
    p = softmax(-(distances**2) / (2 * sigma**2))
    entropy = -np.sum(p[p > 0] * np.log(p[p > 0]))
    return p, np.exp(entropy)


# %%
for sigma in [0.5, 2, 20]:
    p, count = pick(np.array([4, 3, 6, 8]), sigma)
    print(f"sigma = {sigma}: {p.round(2)}, perplexity {count:.1f}")
#: sigma = {sigma}: {p.round(2)}, perplexity {count:.1f} => sigma = {sigma}: {p.round(2)}、パープレキシティ {count:.1f}

# %% [markdown] lang="en"
# The perplexity grows with the width, from one neighbor to all four. In t-SNE you choose one perplexity, often 30, and each row gets the width that gives it: narrow in a crowd, and wide where rows are sparse. To find that width, try the middle of a range, keep the half that holds the answer, and repeat. This is **bisection** (二分法).

# %% [markdown] lang="ja"
# 幅を広げると、パープレキシティは 1 から 4（ほかの家すべて）まで増えます。t-SNE では、パープレキシティを 1 つ（多くは 30）指定し、その値になる幅をデータごとに求めます。密集した場所では狭く、まばらな場所では広くなります。幅を求めるには、範囲の中央の値を試し、答えを含む側の半分を残すことを繰り返します。これを**二分法**（bisection）といいます。


# %% tags=["definition"]
def affinities(X: Array, perplexity: float) -> Array:
    D = cdist(X, X)
    P = np.zeros(D.shape)
    for i in range(len(X)):
        others = np.arange(len(X)) != i  # every row but i
        low, high = 0.0, 10 * D.max()
        for attempt in range(25):
            sigma = (low + high) / 2
            P[i, others], count = pick(D[i, others], sigma)
            if count > perplexity:  # too wide: keep the lower half
                high = sigma
            else:
                low = sigma
    return (P + P.T) / (2 * len(X))


#: every row but i => 自分以外の行を選ぶマスク
#: too wide: keep the lower half => 広すぎるので、範囲の下半分を残す


# %% [markdown] lang="en" section="tsne"
# ## Drawing the map by gradient descent
#
# Give each row a position $\mathbf{y}_i$ on the map. (It is not a target.) The map has affinities $q_{ij}$ of its own, and we want them to match the $p_{ij}$. A pair's closeness $w_{ij}$ is 1 at distance 0 and falls from there, and dividing by the total $S$ makes it a probability. The loss is the [KL divergence](08_bayes_and_information.ipynb#cross-entropy), which is 0 when the two agree. Every sum here is over the pairs with $i \ne j$:
#
# $$
# \begin{aligned}
# w_{ij} &= \frac{1}{1 + \lVert \mathbf{y}_i - \mathbf{y}_j \rVert^2}, \qquad S = \sum_{i, j} w_{ij} \\
# q_{ij} &= \frac{w_{ij}}{S}, \qquad L = \sum_{i, j} p_{ij} \log \frac{p_{ij}}{q_{ij}}
# \end{aligned}
# $$
#
# Why is $w$ not a Gaussian? Many dimensions have room for many rows at a moderate distance, and a plane does not: the **crowding problem** (混雑問題). This $w$ has the shape of [Student's t distribution](A4_probability.ipynb#standard-error) with one degree of freedom, the t of the name. It falls slowly: at distance 3 it is 0.1, where $e^{-3^2}$ is about 0.0001. So moderate neighbors can move far out, and leave gaps between the groups.
#
# Each pair's term is weighted by $p_{ij}$. Tearing neighbors apart is therefore costly, while two strangers only need to be apart: how far hardly matters.
#
# A position $\mathbf{y}_i$ changes the loss through the $w_{ij}$, so we find the gradient in two steps, and join them by the chain rule. First use $\log q_{ij} = \log w_{ij} - \log S$, and that the $p_{ij}$ add up to 1. That gives the first line. In the second, $S$ has the slope 1 for each $w_{ij}$, and $1 / S = q_{ij} / w_{ij}$.
#
# $$
# \begin{aligned}
# L &= \sum_{i, j} p_{ij} \log p_{ij} - \sum_{i, j} p_{ij} \log w_{ij} + \log S \\
# \frac{\partial L}{\partial w_{ij}} &= -\frac{p_{ij}}{w_{ij}} + \frac{1}{S} = -\frac{p_{ij} - q_{ij}}{w_{ij}}
# \end{aligned}
# $$
#
# Next, write $w_{ij} = 1/u$, with $u = 1 + \lVert \mathbf{y}_i - \mathbf{y}_j \rVert^2$. The slope of $1/u$ is $-1/u^2 = -w_{ij}^2$, and the gradient of $u$ is $2 (\mathbf{y}_i - \mathbf{y}_j)$. Their product is the first line:
#
# $$
# \begin{aligned}
# \frac{\partial w_{ij}}{\partial \mathbf{y}_i} &= -2 w_{ij}^2 (\mathbf{y}_i - \mathbf{y}_j) \\
# \frac{\partial L}{\partial \mathbf{y}_i} &= 4 \sum_{j} (p_{ij} - q_{ij}) \, w_{ij} (\mathbf{y}_i - \mathbf{y}_j)
# \end{aligned}
# $$
#
# The last line multiplies the two steps, adds over all partners $j$, and doubles the result, because $\mathbf{y}_i$ is in both $w_{ij}$ and $w_{ji}$. Read it as springs. A step downhill pulls $i$ toward $j$ if $p_{ij} \gt q_{ij}$, and pushes it away otherwise.
#
# The code puts $F_{ij} = (p_{ij} - q_{ij}) w_{ij}$, and splits the sum into $(\sum_j F_{ij}) \mathbf{y}_i - \sum_j F_{ij} \mathbf{y}_j$. The second part is row $i$ of `F @ Y`. `np.fill_diagonal` sets the diagonal to 0, which leaves out $i = j$.

# %% [markdown] lang="ja"
# ## 勾配降下法で地図を描く
#
# 各データに、地図上の位置 $\mathbf{y}_i$ を与えます（目的変数ではありません）。地図の上でも類似度 $q_{ij}$ を定め、これを $p_{ij}$ に近づけます。まず、距離が 0 なら 1 で、離れるほど小さくなる値 $w_{ij}$ を求め、その合計 $S$ で割って確率にします。損失は [KL ダイバージェンス](08_bayes_and_information.ipynb#cross-entropy)で、2 つの類似度が一致すれば 0 になります。以下の和は、すべて $i \ne j$ の組についてとります。
#
# $$
# \begin{aligned}
# w_{ij} &= \frac{1}{1 + \lVert \mathbf{y}_i - \mathbf{y}_j \rVert^2}, \qquad S = \sum_{i, j} w_{ij} \\
# q_{ij} &= \frac{w_{ij}}{S}, \qquad L = \sum_{i, j} p_{ij} \log \frac{p_{ij}}{q_{ij}}
# \end{aligned}
# $$
#
# なぜ、$w$ には正規分布を使わないのでしょうか。高次元の空間では、ほどほどの距離に多くのデータを置けますが、平面にはそれだけの場所がありません。これを**混雑問題**（crowding problem）といいます。この $w$ は、名前の由来である [t 分布](A4_probability.ipynb#standard-error)（自由度 1）の形をしていて、ゆっくりとしか減りません。距離が 3 のとき、$e^{-3^2}$ は約 0.0001 ですが、$w$ は 0.1 です。そのため、ほどほどに近いデータを遠くに置けるようになり、グループの間にすき間ができます。
#
# 損失の各項には、$p_{ij}$ が掛かっています。したがって、近いものどうしを引き離すと損失は大きく増えますが、もともと遠いものどうしは、ある程度離れてさえいれば、その距離はほとんど影響しません。
#
# 勾配を求めましょう。位置 $\mathbf{y}_i$ は $w_{ij}$ を通して損失を変えるので、2 段に分けて微分し、連鎖律でつなぎます。まず、$\log q_{ij} = \log w_{ij} - \log S$ と、$p_{ij}$ の合計が 1 であることから、次の 1 行目が得られます。2 行目では、$S$ を $w_{ij}$ で微分すると 1 になることと、$1 / S = q_{ij} / w_{ij}$ を使います。
#
# $$
# \begin{aligned}
# L &= \sum_{i, j} p_{ij} \log p_{ij} - \sum_{i, j} p_{ij} \log w_{ij} + \log S \\
# \frac{\partial L}{\partial w_{ij}} &= -\frac{p_{ij}}{w_{ij}} + \frac{1}{S} = -\frac{p_{ij} - q_{ij}}{w_{ij}}
# \end{aligned}
# $$
#
# 次に、$u = 1 + \lVert \mathbf{y}_i - \mathbf{y}_j \rVert^2$ と置くと、$w_{ij} = 1/u$ です。$1/u$ の微分は $-1/u^2 = -w_{ij}^2$ で、$u$ の勾配は $2 (\mathbf{y}_i - \mathbf{y}_j)$ です。この 2 つを掛けると、次の 1 行目になります。
#
# $$
# \begin{aligned}
# \frac{\partial w_{ij}}{\partial \mathbf{y}_i} &= -2 w_{ij}^2 (\mathbf{y}_i - \mathbf{y}_j) \\
# \frac{\partial L}{\partial \mathbf{y}_i} &= 4 \sum_{j} (p_{ij} - q_{ij}) \, w_{ij} (\mathbf{y}_i - \mathbf{y}_j)
# \end{aligned}
# $$
#
# 2 行目は、2 段の微分を掛け、すべての相手 $j$ について足して、2 倍したものです。2 倍するのは、$\mathbf{y}_i$ が $w_{ij}$ と $w_{ji}$ の両方に含まれるからです。この式は、点どうしをつなぐばねと考えられます。勾配と逆向きに動かすと、点 $i$ は、$p_{ij} \gt q_{ij}$ なら点 $j$ に引き寄せられ、逆なら遠ざけられます。
#
# コードでは $F_{ij} = (p_{ij} - q_{ij}) w_{ij}$ と置き、和を $(\sum_j F_{ij}) \mathbf{y}_i - \sum_j F_{ij} \mathbf{y}_j$ に分けます。後ろの項は、`F @ Y` の第 $i$ 行です。また、`np.fill_diagonal` で対角成分を 0 にして、$i = j$ の組を除きます。


# %%
def map_affinities(Y: Array) -> tuple[Array, Array]:
    W = 1 / (1 + cdist(Y, Y, "sqeuclidean"))  # squared distances
    np.fill_diagonal(W, 0)
    return W, W / W.sum()


#: squared distances => 距離の二乗を使う


# %%
def map_loss(P: Array, Y: Array) -> float:
    W, Q = map_affinities(Y)
    return np.sum(P[P > 0] * np.log(P[P > 0] / Q[P > 0]))


# %%
def map_gradient(P: Array, Y: Array) -> Array:
    W, Q = map_affinities(Y)
    F = (P - Q) * W
    return 4 * (F.sum(axis=1, keepdims=True) * Y - F @ Y)


# %% [markdown] lang="en"
# We cannot compare maps with scikit-learn point by point: the loss has many local minima, and even rounding errors send the descent to different ones. But our loss for *its* map of the cities must be the one that it reports as `kl_divergence_` (with `method="exact"`, which turns off its shortcuts). That tests $P$, $Q$ and $L$ at once. A [numerical derivative](A3_derivatives.ipynb#numerical) then tests the gradient.

# %% [markdown] lang="ja"
# できあがった地図を、scikit-learn のものと 1 点ずつ比べることはできません。この損失には局所解が多く、丸め誤差ほどの違いでも、行き着く先が変わるからです。そこで、scikit-learn が描いた都市の地図について損失を自分で計算し、scikit-learn の値 `kl_divergence_` と比べます（`method="exact"` は、近似計算を使わない指定です）。これで、$P$、$Q$、$L$ をまとめて検算できます。勾配は、[数値微分](A3_derivatives.ipynb#numerical)で確かめます。

# %%
tsne = TSNE(perplexity=10, method="exact", learning_rate=10, random_state=0)
Y_cities = tsne.fit_transform(Z_foods)
P_cities = affinities(Z_foods, 10)
assert_allclose(map_loss(P_cities, Y_cities), tsne.kl_divergence_, rtol=0.001)

# %%
Y_any, nudge = Z_foods[:, :2], np.zeros((47, 2))
nudge[0, 0] = 1e-5
rise = map_loss(P_cities, Y_any + nudge) - map_loss(P_cities, Y_any - nudge)
assert_allclose(rise / 2e-5, map_gradient(P_cities, Y_any)[0, 0], rtol=1e-5)

# %% [markdown] lang="en"
# Both hold. Now map 250 handwritten digits, of 64 pixels each, by [descent with momentum](03_logistic_regression.ipynb#descent) from a tiny random cloud. The momentum is 0.8, and the learning rate 50. For the first steps we multiply $P$ by 4, which helps each group to gather before the groups block each other. This is **early exaggeration** (初期の誇張). The labels only color the points. Watch the groups form.

# %% [markdown] lang="ja"
# どちらも一致しました。では、64 画素の手書き数字 250 枚の地図を描きましょう。原点の近くに乱数で点を置き、[モーメンタム付きの勾配降下法](03_logistic_regression.ipynb#descent)で動かします。モーメンタムの係数は 0.8、学習率は 50 です。初めのうちは $P$ を 4 倍にして、グループどうしが邪魔をし合う前に、仲間が集まれるようにします。これを**初期の誇張**（early exaggeration）といいます。正解ラベルは、点の色分けにしか使いません。グループができていく様子を見てください。

# %%
digits = helpers.load_dataset("digits").head(250)
X_digits = digits.drop(columns="digit").to_numpy()
P_digits = affinities(X_digits, 20)

# %%
Y = np.random.default_rng(0).normal(0, 0.01, size=(250, 2))
velocity, maps = np.zeros(Y.shape), [Y]
for step in range(300):
    boost = 4 if step < 100 else 1
    velocity = 0.8 * velocity - 50 * map_gradient(boost * P_digits, Y)
    Y = Y + velocity
    maps.append(Y)

# %% tags=["fold"] alt_en="Two maps of 250 digits. With PCA the ten digits overlap; with t-SNE most of them form islands of their own." alt_ja="手書き数字 250 枚の 2 通りの地図。主成分分析では 10 種類の数字が重なり合うが、t-SNE ではほとんどが別々の島になる。"
# Figure: the digits by PCA and by t-SNE, and checks of the text
shadow = PCA(2, svd_solver="full").fit_transform(X_digits)
shown_digit = digits["digit"].to_numpy()
alike = []
for layout in [shadow, maps[-1]]:
    nearest = cdist(layout, layout).argsort(axis=1)[:, 1]
    alike.append(np.mean(shown_digit[nearest] == shown_digit))
assert alike[0] < 0.75 and alike[1] > 0.9


def draw_map(step: int = 300) -> None:
    title = f"The digits after {step} steps of t-SNE"
    left, right = helpers.panels(title, ["PCA", "t-SNE"], height=4.8)
    for ax, layout in [(left, shadow), (right, maps[step])]:
        helpers.plot_classes(layout, shown_digit, ax=ax)
        ax.set(xticks=[], yticks=[])
    helpers.show()


stops = [0, 5, 10, 15, 20, 30, 50, 100, 120, 150, 200, 300]
helpers.sliders(draw_map, {"step": "steps of descent"}, step=stops)
#: Figure: the digits by PCA and by t-SNE, and checks of the text => 図: 主成分分析と t-SNE による手書き数字の地図（本文の検算を含む）
#: The digits after {step} steps of t-SNE => t-SNE で {step} 回更新したあとの手書き数字の配置
#: PCA => 主成分分析
#: steps of descent => 更新の回数

# %% [markdown] lang="en"
# On the t-SNE map, over 90% of the images lie next to one of the same digit; with PCA, under 75% do. Your islands may lie elsewhere. The axes mean nothing, since turning the map changes no distance. And we have learned positions, not a function, so `TSNE` has no `transform` for new rows.

# %% [markdown] lang="ja"
# 最も近い点が同じ数字である割合は、t-SNE では 90% を超えますが、主成分分析では 75% に届きません。島のように見えるかたまりの位置は、実行する環境によって変わることがあります。地図を回転しても距離は変わらないので、軸に意味はありません。また、学習したのは点の位置であって、変換の式ではありません。そのため、`TSNE` には、新しいデータを変換する `transform` がありません。

# %% [markdown] lang="en" section="mistakes"
# ## Common mistakes
#
# ### Reading sizes and distances off a t-SNE map
#
# These data have only two features, so we can see the truth. Group C is ten times as wide as A and B, and ten times as far from A as B is.

# %% [markdown] lang="ja"
# ## よくある間違い
#
# ### t-SNE の図から大きさや距離を読み取る
#
# 次のデータは説明変数が 2 つだけなので、本当の姿を見られます。グループ C の広がりは A や B の 10 倍で、A から C までの距離は、A から B までの 10 倍です。

# %% tags=["fold"] alt_en="In the data, two tiny groups lie close together and a wide one far away. On the t-SNE map, all three have similar sizes and gaps." alt_ja="元のデータでは、小さい 2 つのグループが隣り合い、大きいグループが遠くにある。t-SNE の図では、3 つの大きさも間隔も似通っている。"
# Figure: what t-SNE does to sizes and distances
rng = np.random.default_rng(0)
places = [([0, 0], 0.3), ([3, 0], 0.3), ([30, 0], 3.0)]
X_uneven = np.vstack([rng.normal(m, s, (40, 2)) for m, s in places])
mapper = TSNE(perplexity=15, max_iter=500, init="random", random_state=0)
Y_uneven = mapper.fit_transform(X_uneven)
islands = Y_uneven.reshape(3, 40, 2)
widths = np.sqrt(islands.var(axis=1).sum(axis=1))
apart = cdist(islands.mean(axis=1), islands.mean(axis=1))
assert widths[2] < 2 * widths[0] and apart[0, 2] < 4 * apart[0, 1]

title = "t-SNE keeps the groups, but not their sizes or distances"
both = helpers.panels(title, ["the data", "t-SNE"])
for ax, layout in zip(both, [X_uneven, Y_uneven]):
    helpers.plot_classes(layout, np.repeat(["A", "B", "C"], 40), ax=ax)
    ax.set_aspect("equal", adjustable="datalim")
both[0].set(xlabel="x1", ylabel="x2")
both[1].set(xticks=[], yticks=[])
helpers.show()
#: Figure: what t-SNE does to sizes and distances => 図: t-SNE で大きさと距離はどうなるか
#: t-SNE keeps the groups, but not their sizes or distances => t-SNE はグループを保つが、大きさと距離は保たない
#: the data => 元のデータ

# %% [markdown] lang="en"
# On the map they look alike. Each row's own $\sigma_i$ has erased the sizes, and the loss hardly sees long distances. Try several perplexities, and measure in the original features.
#
# ### Chaining
#
# Single linkage needs only one close pair to merge two clusters. Here a thin trail of points joins two groups, and each tree is cut in two.

# %% [markdown] lang="ja"
# 地図の上では、3 つがほぼ同じに見えます。データごとに $\sigma_i$ を調整したので大きさの違いが消え、遠い距離は損失にほとんど影響しないからです。パープレキシティは何通りか試し、大きさや距離は元の説明変数で測ってください。
#
# ### 鎖効果を見落とす
#
# 最短距離法では、近い組が 1 つでもあれば、2 つのクラスタが併合されます。次のデータでは、2 つのグループの間に点が細く連なっています。それぞれの木を 2 つに切ってみます。

# %% tags=["fold"] alt_en="Two groups joined by a trail of points. Single linkage splits off one outlying point; Ward's method separates the groups." alt_ja="点の列でつながった 2 つのグループ。最短距離法は外れた 1 点だけを切り離し、ウォード法は 2 つのグループを分ける。"
# Figure: chaining
rng = np.random.default_rng(1)
trail = np.column_stack([np.linspace(-2, 2, 14), rng.normal(0, 0.05, 14)])
ends = [rng.normal([x, 0], 0.6, (50, 2)) for x in [-3, 3]]
X_chain = np.vstack([*ends, trail])
title = "Single linkage follows the trail, and joins the two groups"
subtitles = ["single linkage", "Ward's method"]
both = helpers.panels(title, subtitles, "x1", "x2", share=True)
smaller = []
for ax, rule in zip(both, ["single", "ward"]):
    c = hierarchy.fcluster(hierarchy.linkage(X_chain, rule), 2, "maxclust")
    helpers.plot_classes(X_chain, c, ax=ax)
    smaller.append(np.bincount(c)[1:].min())
helpers.show()
assert smaller[0] == 1 and smaller[1] >= 50
#: Figure: chaining => 図: 鎖効果
#: Single linkage follows the trail, and joins the two groups => 最短距離法は、点の列をたどって 2 つのグループをつなげてしまう
#: single linkage => 最短距離法
#: Ward's method => ウォード法

# %% [markdown] lang="en"
# Single linkage returns one stray point and everything else. This is **chaining** (鎖効果). The same habit lets it follow long, curved clusters, if nothing lies between them. Always print the clusters' sizes.
#
# ### Trusting a collapsed component
#
# Let a component sit on a single row. Its density there is $1 / (\sqrt{2 \pi} \sigma_j)$, which grows without limit as $\sigma_j$ shrinks. Only `reg_covar`, a small number added to every variance, stops it. Fit three components to the five houses. `score_samples` gives each row's $\log p$.

# %% [markdown] lang="ja"
# 最短距離法の答えは、外れた 1 点と、それ以外の全部です。これを**鎖効果**（くさりこうか、chaining）といいます。この性質は、間に点がなければ、細長く曲がったクラスタをたどれるという長所にもなります。各クラスタの件数は、必ず確かめましょう。
#
# ### つぶれた成分を信じる
#
# ある成分が、1 件のデータの真上にあるとします。その点での密度は $1 / (\sqrt{2 \pi} \sigma_j)$ なので、$\sigma_j$ を小さくすれば、いくらでも大きくなります。これを止めているのは、すべての分散に足される小さな数 `reg_covar` だけです。5 軒の家に、3 つの成分を当てはめてみます。`score_samples` は、各データの $\log p$ を返します。

# %%
for floor in [1e-2, 1e-6, 1e-10]:
    fit = GaussianMixture(3, reg_covar=floor, random_state=0).fit(X_road)
    E = -fit.score_samples(X_road).sum()
    print(f"smallest variance {fit.covariances_.min():.0e}, E = {E:.1f}")
#: smallest variance {fit.covariances_.min():.0e}, E = {E:.1f} => 最小の分散 {fit.covariances_.min():.0e}、E = {E:.1f}

# %% [markdown] lang="en"
# One variance is just the floor, and the loss improves as we lower it, though nothing has been learned. It can even be negative, since a density may exceed 1. BIC is fooled too. Repeated values, as in a 0/1 column, do the same. Use fewer components or a larger `reg_covar`.
#
# ### Reading a dendrogram sideways
#
# The two branches of any bridge can be swapped without changing the tree. Names that stand side by side need not be alike: look at the height where they join.

# %% [markdown] lang="ja"
# 分散の 1 つが、`reg_covar` の値そのものになっています。何も新しく学んでいないのに、この値を下げるだけで損失が下がります。密度は 1 を超えることがあるので、損失は負にもなります。これでは BIC もあてになりません。0 と 1 だけの列のように、同じ値が繰り返されるデータでも同じことが起こります。成分を減らすか、`reg_covar` を大きくしてください。
#
# ### 樹形図の並び順を近さと考える
#
# 樹形図は、どの分かれ目で 2 本の枝を入れ替えても、同じ木を表します。名前が隣り合っていても、似ているとは限りません。枝がつながる高さを見てください。

# %% [markdown] lang="en" section="recap"
# ## When to use which
#
# Use a tree when the rows are few and have names, or when groups lie within groups; start with Ward's method. Use a mixture for probabilities, for stretched clusters, or to place new rows. Use t-SNE to look, and then check what you saw by other means. All three return an answer even for pure noise.
#
# | What | Formula |
# |---|---|
# | Single, complete, average linkage | The smallest, largest and mean distance over the pairs |
# | Ward's method | $\Delta = \frac{n_A n_B}{n_A + n_B} \lVert \mathbf{a} - \mathbf{b} \rVert^2$ |
# | E step | $r_{ij} = \pi_j N_j(\mathbf{x}_i) / p(\mathbf{x}_i)$ |
# | M step | Share, mean and covariance, weighted by $r_{ij}$ |
# | BIC | $2E + m \log n$ |
# | t-SNE's loss | $\sum_{i, j} p_{ij} \log (p_{ij} / q_{ij})$ |
# | Its gradient | $4 \sum_j (p_{ij} - q_{ij}) w_{ij} (\mathbf{y}_i - \mathbf{y}_j)$ |

# %% [markdown] lang="ja"
# ## 使いどころとまとめ
#
# 件数が少なく 1 件ずつに名前があるときや、グループの中にさらにグループがあるときは、樹形図が向いています。まずウォード法を試しましょう。所属の確率がほしいとき、クラスタが細長いとき、新しいデータも割り当てたいときは、混合ガウスモデルを使います。t-SNE はデータを眺めるための道具です。気づいたことは、別の方法で確かめてください。どの手法も、ただのノイズに対してさえ、何らかの答えを返します。
#
# | 項目 | 式 |
# |---|---|
# | 最短距離法、最長距離法、群平均法 | すべての組の距離の最小値、最大値、平均 |
# | ウォード法 | $\Delta = \frac{n_A n_B}{n_A + n_B} \lVert \mathbf{a} - \mathbf{b} \rVert^2$ |
# | E ステップ | $r_{ij} = \pi_j N_j(\mathbf{x}_i) / p(\mathbf{x}_i)$ |
# | M ステップ | $r_{ij}$ で重み付けした割合、平均、分散共分散行列 |
# | BIC | $2E + m \log n$ |
# | t-SNE の損失 | $\sum_{i, j} p_{ij} \log (p_{ij} / q_{ij})$ |
# | その勾配 | $4 \sum_j (p_{ij} - q_{ij}) w_{ij} (\mathbf{y}_i - \mathbf{y}_j)$ |

# %% [markdown] lang="en" section="takeaway"
# ## Take it with you
#
# This script needs nothing of the course. It suits a table of numbers with no gaps, and up to a few thousand rows.

# %% [markdown] lang="ja"
# ## 持ち帰り用のコード
#
# このスクリプトは、教材のパッケージがなくても動きます。欠損のない数値の表で、数千行までのものに使えます。[シルエット係数](06_knn_kmeans.ipynb#choosing-clusters)（silhouette）を表示し、左に樹形図の上のほう（かっこ内は件数）を、右に混合ガウスモデルのクラスタで色分けした t-SNE の地図を描きます。

# %% tags=["takeaway"] alt_en="The top of a dendrogram of the wines, beside a t-SNE map colored by three mixture components." alt_ja="ワインのデータの樹形図の上部と、3 つの成分で色分けした t-SNE の地図。"
import matplotlib.pyplot as plt
import pandas as pd
from scipy.cluster import hierarchy
from sklearn.datasets import load_wine
from sklearn.manifold import TSNE
from sklearn.metrics import silhouette_score
from sklearn.mixture import GaussianMixture
from sklearn.preprocessing import StandardScaler

df = load_wine(as_frame=True).data
# df = pd.read_csv("your_file.csv")
Z = StandardScaler().fit_transform(df)
labels = GaussianMixture(3, n_init=5, random_state=0).fit_predict(Z)
print(f"silhouette: {silhouette_score(Z, labels):.1f}")

tree = hierarchy.linkage(Z, "ward")
Y = TSNE(perplexity=30, max_iter=500, random_state=0).fit_transform(Z)
fig, (left, right) = plt.subplots(1, 2, figsize=(10, 4))
hierarchy.dendrogram(tree, truncate_mode="lastp", p=6, ax=left)
right.scatter(Y[:, 0], Y[:, 1], c=labels)
plt.show()
#: silhouette: {silhouette_score(Z, labels):.1f}
#: df = pd.read_csv("your_file.csv") => df = pd.read_csv("自分のファイル.csv")

# %% [markdown] lang="en" section="reading"
# ## Further reading
#
# - [機械学習帳, 階層的クラスタリング](https://chokkan.github.io/mlnote/unsupervised/02hac.html) (in Japanese) follows the table of distances through every merge.
# - [scikit-learn's guide to Gaussian mixtures](https://scikit-learn.org/stable/modules/mixture.html) compares the shapes that a component may take.
# - Wattenberg, Viégas and Johnson, [How to Use t-SNE Effectively](https://doi.org/10.23915/distill.00002), has more misleading maps to play with.

# %% [markdown] lang="ja"
# ## 次に読むもの
#
# - [機械学習帳「階層的クラスタリング」](https://chokkan.github.io/mlnote/unsupervised/02hac.html)は、併合のたびに距離の表がどう変わるかを、順に示しています。
# - [scikit-learn の混合ガウスモデルの解説](https://scikit-learn.org/stable/modules/mixture.html)（英語）では、成分の形の選び方を比べられます。
# - Wattenberg、Viégas、Johnson の [How to Use t-SNE Effectively](https://doi.org/10.23915/distill.00002)（英語）では、誤解を招く t-SNE の図を、動かしながら確かめられます。

# %% [markdown] lang="en" part="experiment" section="experiment"
# ## Experiment
#
# Cluster the wines of chapter 6 with a tree and with a mixture, and see both on one map. Change the values in the next cell and run the cells from there on, or run `mlcourse run 10 -p linkage single -p perplexity 5` in a terminal. The cell after it states the allowed range of each value.
#
# `covariance_type` limits the ellipses: `"full"` allows any, `"tied"` makes all components share one, `"diag"` allows no tilt, and `"spherical"` only circles.
#
# Guess before you run. Which linkages leave nearly all the wines in one cluster? Does the most flexible shape have the lowest BIC? Does the perplexity change any cluster?

# %% [markdown] lang="ja"
# ## 実験
#
# 第 6 章のワインを、樹形図と混合ガウスモデルでクラスタリングし、結果を同じ地図の上で見比べます。次のセルの値を書き換えてそこから先を実行するか、ターミナルで `mlcourse run 10 --lang ja -p linkage single -p perplexity 5` を実行します。指定できる値の範囲は、その次のセルに書いてあります。
#
# `covariance_type` は、楕円の形を制限します。`"full"` は制限なし、`"tied"` は全成分で同じ形、`"diag"` は斜めに傾いていない楕円、`"spherical"` は円です。
#
# 実行する前に、結果を予想してみてください。ほとんどのワインが 1 つのクラスタに入ってしまうのは、どの連結法でしょうか。最も自由な形を選べば、BIC も最小になるでしょうか。パープレキシティを変えると、クラスタは変わるでしょうか。

# %% tags=["parameters"]
n_clusters = 3  # the number of clusters, for the wines and for your own data
linkage = "ward"  # how the tree measures two clusters
covariance_type = "full"  # the shapes that the mixture's components may take
perplexity = 30.0  # how many neighbors t-SNE attends to
#: the number of clusters, for the wines and for your own data => クラスタの数（ワインと自分のデータの両方に使う）
#: how the tree measures two clusters => クラスタ間の距離の測り方
#: the shapes that the mixture's components may take => 混合ガウスモデルの成分の形
#: how many neighbors t-SNE attends to => t-SNE が考慮する近傍の数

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
    n_clusters=practice.Integer(2, 8),
    linkage=practice.Choice(["single", "complete", "average", "ward"]),
    covariance_type=practice.Choice(["full", "tied", "diag", "spherical"]),
    perplexity=practice.Real(2, 100),
)

# %% [markdown] lang="en"
# No method sees the cultivars. We use them afterward, for the [adjusted Rand index](06_knn_kmeans.ipynb#shapes) (ARI): 1 for the same grouping, and about 0 for chance. A mixture can overfit, so we fit it on part of the wines, and record its loss $E / n$ on the rest too. `affinity_within_cultivars` is the share of $P$ that lies on pairs of the same cultivar.

# %% [markdown] lang="ja"
# どの手法にも、品種は教えません。品種は、あとで[調整ランド指数](06_knn_kmeans.ipynb#shapes)（ARI）を求めるのに使います。ARI は、分け方が同じなら 1、でたらめなら約 0 です。混合ガウスモデルは過学習することがあるので、ワインの一部で学習し、残りでの損失 $E / n$ も記録します。`affinity_within_cultivars` は、類似度 $P$ のうち、同じ品種どうしの組が占める割合です。

# %%
wine = helpers.load_dataset("wine")
y_wine = wine["cultivar"].to_numpy()
Z_wine = StandardScaler().fit_transform(wine.drop(columns="cultivar"))
wine_tree = hierarchy.linkage(Z_wine, linkage)
by_tree = hierarchy.fcluster(wine_tree, n_clusters, "maxclust") - 1
Z_fit, Z_held = train_test_split(Z_wine, test_size=test_size, random_state=seed)
wine_mixture = GaussianMixture(
    n_clusters, covariance_type=covariance_type, n_init=5, random_state=seed
)
by_mixture = wine_mixture.fit(Z_fit).predict(Z_wine)
wine_mapper = TSNE(perplexity=perplexity, max_iter=400, random_state=seed)
Y_wine = wine_mapper.fit_transform(Z_wine)

# %% tags=["fold"] alt_en="The same t-SNE map of the wines three times, colored by cultivar, by the tree's clusters and by the mixture's." alt_ja="ワインの t-SNE の地図を、品種、樹形図のクラスタ、混合ガウスモデルのクラスタの 3 通りで色分けした図。"
# Figure and results of the experiment
title = f"One map at perplexity {perplexity:g}; colors are arbitrary"
subtitles = ["the cultivars", f"tree ({linkage})", "Gaussian mixture"]
three = helpers.panels(title, subtitles)
for ax, c in zip(three, [y_wine, by_tree, by_mixture]):
    helpers.plot_classes(Y_wine, c, ax=ax)
    ax.set(xticks=[], yticks=[])
helpers.show()
same_cultivar = y_wine[:, np.newaxis] == y_wine
within = affinities(Z_wine, perplexity)[same_cultivar].sum()
practice.record(
    tree_ari=metrics.adjusted_rand_score(y_wine, by_tree),
    tree_largest_cluster=np.bincount(by_tree).max(),
    mixture_ari=metrics.adjusted_rand_score(y_wine, by_mixture),
    mixture_bic=wine_mixture.bic(Z_fit),
    mixture_train_loss=-wine_mixture.score(Z_fit),
    mixture_test_loss=-wine_mixture.score(Z_held),
    affinity_within_cultivars=within,
)
#: Figure and results of the experiment => 実験の図と結果
#: One map at perplexity {perplexity:g}; colors are arbitrary => パープレキシティ {perplexity:g} の地図（色の対応に意味はない）
#: the cultivars => 品種
#: tree ({linkage}) => 樹形図（{linkage}）
#: Gaussian mixture => 混合ガウスモデル

# %% [markdown] lang="en"
# The three panels show the same points, and differ only in color. If `tree_largest_cluster`, the size of the largest cluster, is near the number of wines, suspect chaining. A `mixture_test_loss` far above `mixture_train_loss` is a sign of overfitting.

# %% [markdown] lang="ja"
# 3 枚の図は、点の位置は同じで、色分けだけが違います。最大のクラスタの件数 `tree_largest_cluster` が全件数に近ければ、鎖効果を疑いましょう。残りのデータでの損失 `mixture_test_loss` が、学習に使ったデータでの `mixture_train_loss` よりずっと大きければ、過学習しています。

# %% [markdown] lang="en" part="own_data" section="own-data"
# ## Your own data
#
# This section clusters and maps any table. That needs no target, so `target` may stay empty here. If you do name one, it is kept out of the clustering, and we ask at the end whether the clusters predict it. Until you give a file, the section uses measurements of breast tumors, with the diagnosis as the target.

# %% [markdown] lang="ja"
# ## 自分のデータで試す
#
# この節では、どんな表でもクラスタリングして、地図に描けます。目的変数は要らないので、`target` は空のままでもかまいません。指定した場合は、その列をクラスタリングには使わず、クラスタからその列を予測できるかを最後に調べます。ファイルを指定しない場合は、乳房の腫瘍の測定値を使い、診断結果を目的変数とします。

# %% include="your_file"

# %%
own = practice.prepare(
    data_path, target, features, task="optional", example="cancer",
    test_size=test_size, seed=seed, exclude=exclude, group=group, time=time,
    categorical=categorical, missing=missing, max_rows=5_000,
)  # fmt: skip

# %% [markdown] lang="en"
# An ellipse in many dimensions has too many parameters, so PCA first keeps at most ten. A mixture cannot have more components than there are different rows. We set `reg_covar` to a tenth of a standardized feature's variance, so that no component collapses onto a category or a repeated value.

# %% [markdown] lang="ja"
# 次元が高いと楕円のパラメータが多くなりすぎるので、まず主成分分析で 10 次元以下に減らします。成分の数は、互いに異なる行の数を超えられません。`reg_covar` は、標準化した説明変数の分散の 10 分の 1 にします。カテゴリや繰り返し現れる値の上で、成分がつぶれるのを防ぐためです。

# %%
preprocessor = own.preprocessor()
F_own = preprocessor.fit_transform(own.X_train)
pca = PCA(min(10, len(F_own), F_own.shape[1]), random_state=seed)
Z_own = pca.fit_transform(F_own)
different = len(np.unique(Z_own.round(6), axis=0))

# %%
mixtures, own_bics = {}, {}
for k in range(1, min(8, different) + 1):
    mixtures[k] = GaussianMixture(
        k, covariance_type=covariance_type, reg_covar=0.1,
        max_iter=500, n_init=2, random_state=seed,
    ).fit(Z_own)  # fmt: skip
    own_bics[k] = mixtures[k].bic(Z_own)
mixture = mixtures[min(n_clusters, different)]
own.conclude(
    clusters_fitted=mixture.n_components,
    clusters_by_bic=pd.Series(own_bics).idxmin(),
    own_train_share_kept=pca.explained_variance_ratio_.sum(),
)

# %% [markdown] lang="en"
# `own_train_share_kept` is the share of the variance that PCA kept. The tree and the map compare all pairs, so they use at most 500 random rows. Look for a dip in the BIC and a long stretch in the tree, and change `n_clusters` if they point elsewhere. A BIC that just keeps falling suggests no particular number.

# %% [markdown] lang="ja"
# `own_train_share_kept` は、主成分分析で残した分散の割合です。樹形図と地図は、すべての組を比べるので、無作為に選んだ最大 500 行で描きます。BIC の谷と、樹形図の長い枝を探してください。別の数がよさそうなら、`n_clusters` を変えます。BIC が下がり続けるだけなら、特定の数を選ぶ根拠にはなりません。

# %%
Z_few = np.random.default_rng(seed).permutation(Z_own)[:500]
own_tree = hierarchy.linkage(Z_few, linkage)
allowed = min(perplexity, (len(Z_few) - 1) / 3)  # a small table has fewer
mapper = TSNE(
    perplexity=allowed, init="random", max_iter=500, random_state=seed
)
Y_own = mapper.fit_transform(Z_few)
#: a small table has fewer => 小さい表では減らす

# %% tags=["fold"] alt_en="BIC against the number of components, the top of the dendrogram, and a t-SNE map colored by the mixture's clusters." alt_ja="成分の数に対する BIC、樹形図の上部、混合ガウスモデルのクラスタで色分けした t-SNE の地図。"
# Figure: three views of your table
subtitles = ["BIC", "top of the tree", "t-SNE, by component"]
left, middle, right = helpers.panels("Are there groups?", subtitles)
left.plot(list(own_bics), list(own_bics.values()), "o-")
left.set(xlabel="components k", xticks=list(own_bics))
hierarchy.dendrogram(
    own_tree,
    truncate_mode="lastp",
    p=12,
    link_color_func=lambda _: helpers.GRAY,
    no_labels=True,
    ax=middle,
)
helpers.plot_classes(Y_own, mixture.predict(Z_few), ax=right)
right.set(xticks=[], yticks=[])
helpers.show()
#: Figure: three views of your table => 図: 自分のデータを 3 通りに眺める
#: top of the tree => 樹形図の上部
#: t-SNE, by component => t-SNE（成分で色分け）
#: Are there groups? => データにまとまりはあるか
#: components k => 成分の数 k

# %% [markdown] lang="en"
# Islands on the map may be nothing more than the values of one category. To find out, describe the clusters. The next figure shows the features in which they differ most from the overall mean, in standard deviations. Try to give each column a name.

# %% [markdown] lang="ja"
# 地図の島は、あるカテゴリの値ごとに分かれているだけかもしれません。それを確かめるために、各クラスタの特徴を調べます。次の図は、全体の平均からのずれが大きい説明変数について、そのずれを標準偏差を単位として示したものです。各クラスタに名前を付けてみてください。

# %% tags=["fold"] alt_en="A heat map of each cluster's mean, for the features that separate the clusters most." alt_ja="クラスタを最もよく分ける説明変数について、各クラスタの平均を示したヒートマップ。"
# Figure: the clusters, feature by feature
scaled = pd.DataFrame(StandardScaler().fit_transform(F_own))
by_cluster = scaled.groupby(mixture.predict(Z_own))
profile, sizes = by_cluster.mean().T, by_cluster.size()
telling = (profile**2 @ sizes).round(6).nlargest(10).index
profile.index = preprocessor.get_feature_names_out()
profile.columns = [f"#{j}: {size:,}" for j, size in sizes.items()]
title = "What sets each cluster apart"
helpers.figure(title, "cluster: number of rows", height=4.6)
helpers.plot_matrix(profile.iloc[telling], digits=1, diverging=True)
helpers.show()
#: Figure: the clusters, feature by feature => 図: 各クラスタの特徴
#: What sets each cluster apart => 各クラスタは、全体の平均とどこが違うか
#: cluster: number of rows => クラスタの番号: 行数

# %% [markdown] lang="en"
# `memberships` gives the responsibilities for any rows with the same columns. If there is a target, a linear model tries to predict it from these alone; `FunctionTransformer` makes our function a step of a pipeline. A low score says that the clusters are about something else, and not that the target cannot be predicted. The mixture has seen the features of all the training rows, so rely on the test score more than on the cross-validation.

# %% [markdown] lang="ja"
# `memberships` は、同じ列をもつ表を渡すと、各行の負担率を返します。目的変数がある場合は、この負担率だけから、線形モデルで予測してみます。`FunctionTransformer` は、関数をパイプラインの部品にするものです。スコアが低くても、目的変数を予測できないという意味ではありません。クラスタが、目的変数とは別の観点で分かれているだけです。なお、混合ガウスモデルは訓練データ全体の説明変数を見ているので、交差検証よりも、テストデータでのスコアを信頼してください。


# %%
def memberships(rows: pd.DataFrame) -> Array:
    return mixture.predict_proba(pca.transform(preprocessor.transform(rows)))


if own.task:
    linear = Ridge() if own.task == "regression" else LogisticRegression()
    model = make_pipeline(FunctionTransformer(memberships), linear)
    own.conclude(model.fit(own.X_train, own.y_train))

# %% [markdown] lang="en" part="build" section="build"
# ## Build it yourself
#
# A mixture also says how probable a row is. Fit one to normal rows only, and a row with a low density is suspect: this is **anomaly detection** (異常検知). You will build a detector that finds malignant tumors without ever having seen one.
#
# Two things differ from the lesson. The ellipses have no tilt, so component $j$ needs only one variance for each feature, `var[j]`. And you work with logarithms, because far from every component the lesson's densities round to 0, and its E step divides 0 by 0.

# %% [markdown] lang="ja"
# ## 自分で作る
#
# 混合ガウスモデルからは、各データの現れやすさもわかります。正常なデータだけで学習しておけば、密度の低いデータは疑わしいと判断できます。これを**異常検知**（anomaly detection）といいます。悪性の腫瘍を一度も見ずに、悪性の腫瘍を見つける検知器を作りましょう。
#
# 本文との違いは 2 つです。1 つは、楕円を傾けないことです。成分 $j$ は、説明変数ごとの分散 `var[j]` だけをもちます。もう 1 つは、対数のまま計算することです。本文のコードでは、どの成分からも遠いデータの密度が 0 に丸められ、E ステップが 0 ÷ 0 になってしまうからです。

# %% include="stages"

# %% [markdown] lang="en"
# ### Stage 1: a table of logarithms
#
# `X` has the shape (n, d), `pi` has k entries, and `mu` and `var` have the shape (k, d). Return the (n, k) table of $A_{ij} = \log (\pi_j N_j(\mathbf{x}_i))$. With no tilt, $N_j$ is a product of one Gaussian for each feature $f$, so its logarithm is a sum. Here $v_{jf}$ is `var[j, f]`, and the $\pi$ of $2 \pi$ is `np.pi`, not a weight:
#
# $$
# A_{ij} = \log \pi_j - \frac{1}{2} \sum_{f=1}^{d} \left( \log (2 \pi v_{jf}) + \frac{(x_{if} - \mu_{jf})^2}{v_{jf}} \right)
# $$

# %% [markdown] lang="ja"
# ### ステップ 1: 対数の表
#
# `X` の形状は (n, d)、`pi` の要素は k 個、`mu` と `var` の形状は (k, d) です。$A_{ij} = \log (\pi_j N_j(\mathbf{x}_i))$ を並べた、形状 (n, k) の表を返してください。楕円が傾いていなければ、$N_j$ は説明変数 $f$ ごとの正規分布の積なので、その対数は和になります。$v_{jf}$ は `var[j, f]` です。$2 \pi$ の $\pi$ は、混合係数ではなく、円周率（`np.pi`）です。
#
# $$
# A_{ij} = \log \pi_j - \frac{1}{2} \sum_{f=1}^{d} \left( \log (2 \pi v_{jf}) + \frac{(x_{if} - \mu_{jf})^2}{v_{jf}} \right)
# $$


# %% exercise="log_table" tags=["build"]
def log_table(X: Array, pi: Array, mu: Array, var: Array) -> Array:
    """Return A, with one column for each component."""
    # BEGIN SOLUTION
    A = np.zeros((len(X), len(pi)))
    for j in range(len(pi)):
        terms = np.log(2 * np.pi * var[j]) + (X - mu[j]) ** 2 / var[j]
        A[:, j] = np.log(pi[j]) - terms.sum(axis=1) / 2
    return A
    # END SOLUTION


#: Return A, with one column for each component. => 成分ごとに 1 列をもつ表 A を返す。

# %% [markdown] lang="en" role="hint"
# Fill one column at a time. `(X - mu[j]) ** 2 / var[j]` has the shape (n, d); add along `axis=1`. The circle's $\pi$ is `np.pi`.

# %% [markdown] lang="ja" role="hint"
# 1 列ずつ埋めます。`(X - mu[j]) ** 2 / var[j]` の形状は (n, d) なので、`axis=1` で足します。円周率は `np.pi` です。

# %% [markdown] lang="en" role="solution"
# No exponential is computed, so nothing can round to 0.

# %% [markdown] lang="ja" role="solution"
# 指数関数を計算しないので、値が 0 に丸められることはありません。

# %% [markdown] lang="en"
# ### Stage 2: adding without leaving the logarithms
#
# For each row of `A`, return $\log p(\mathbf{x}_i) = \log \sum_j e^{A_{ij}}$. It must work for a row such as `[-1000, -1001]`, whose exponentials round to 0. Take out the row's largest entry $m_i$ first: the answer is $m_i + \log \sum_j e^{A_{ij} - m_i}$.

# %% [markdown] lang="ja"
# ### ステップ 2: 対数のまま足す
#
# `A` の各行について、$\log p(\mathbf{x}_i) = \log \sum_j e^{A_{ij}}$ を返してください。`[-1000, -1001]` のように、指数関数の値が 0 に丸められる行でも、正しく計算できるようにします。その行の最大値 $m_i$ を先にくくり出すと、答えは $m_i + \log \sum_j e^{A_{ij} - m_i}$ と書けます。


# %% exercise="log_total" tags=["build"]
def log_total(A: Array) -> Array:
    """Return one number for each row."""
    # BEGIN SOLUTION
    m = A.max(axis=1)
    return m + np.log(np.exp(A - m[:, np.newaxis]).sum(axis=1))
    # END SOLUTION


#: Return one number for each row. => 各行について、数を 1 つ返す。

# %% [markdown] lang="en" role="hint"
# `A.max(axis=1)` has the shape (n,). To subtract it from each row, make it a column with `[:, np.newaxis]`.

# %% [markdown] lang="ja" role="hint"
# `A.max(axis=1)` の形状は (n,) です。各行から引くには、`[:, np.newaxis]` で縦の列にします。

# %% [markdown] lang="en" role="solution"
# The largest term is now $e^0 = 1$, so the sum is never 0. Libraries call this `logsumexp`.

# %% [markdown] lang="ja" role="solution"
# 最大の項が $e^0 = 1$ になるので、和が 0 になることはありません。ライブラリでは `logsumexp` と呼ばれる計算です。

# %% [markdown] lang="en"
# ### Stage 3: one round of EM
#
# The responsibilities are $r_{ij} = \exp (A_{ij} - \log p(\mathbf{x}_i))$. Compute them, do the M step of {ref:em} for each feature, and return the new `pi, mu, var`. Measure the variances around the new means, and add 0.01 to each, so that none collapses.

# %% [markdown] lang="ja"
# ### ステップ 3: EM の 1 回分
#
# 負担率は $r_{ij} = \exp (A_{ij} - \log p(\mathbf{x}_i))$ です。これを求めてから、{ref:em} の M ステップを説明変数ごとに行い、新しい `pi, mu, var` を返してください。分散は新しい平均を使って求め、成分がつぶれないように、それぞれに 0.01 を足します。


# %% exercise="diagonal_round" tags=["build"]
def diagonal_round(
    X: Array, pi: Array, mu: Array, var: Array
) -> tuple[Array, Array, Array]:
    """Return the new pi, mu and var."""
    # BEGIN SOLUTION
    A = log_table(X, pi, mu, var)
    R = np.exp(A - log_total(A)[:, np.newaxis])
    n_j = R.sum(axis=0)
    new_mu, new_var = np.zeros(mu.shape), np.zeros(mu.shape)
    for j in range(len(pi)):
        new_mu[j] = R[:, j] @ X / n_j[j]
        new_var[j] = R[:, j] @ (X - new_mu[j]) ** 2 / n_j[j] + 0.01
    return n_j / len(X), new_mu, new_var
    # END SOLUTION


#: Return the new pi, mu and var. => 新しい pi、mu、var を返す。

# %% [markdown] lang="en" role="hint"
# `R[:, j] @ X` is the weighted sum of the rows. Put the squared deviations in place of `X` for the variances. Write the results into new arrays.

# %% [markdown] lang="ja" role="hint"
# `R[:, j] @ X` は、行の重み付きの和です。分散を求めるときは、`X` の代わりに、ずれの二乗を使います。結果は新しい配列に入れてください。

# %% [markdown] lang="en" role="solution"
# A division of densities has become a subtraction of logarithms. The 0.01 is scikit-learn's `reg_covar`.

# %% [markdown] lang="ja" role="solution"
# 密度の割り算が、対数の引き算になりました。0.01 は、scikit-learn の `reg_covar` にあたります。

# %% [markdown] lang="en"
# ### Stage 4: how strange is a new row?
#
# Start from the given means `mu`, equal weights that add up to 1, and variances of 1. Run `steps` rounds on `X_normal`. Return $-\log p(\mathbf{x})$ for each row of `X_new`: the larger, the stranger. Both tables are already standardized.

# %% [markdown] lang="ja"
# ### ステップ 4: 新しいデータの異常度
#
# 平均は引数の `mu`、混合係数は合計が 1 の等しい値、分散はすべて 1 から始めます。`X_normal` で EM を `steps` 回繰り返し、`X_new` の各行の $-\log p(\mathbf{x})$ を返してください。この値が大きいほど、異常だと考えます。どちらの表も標準化は済んでいます。


# %% exercise="strangeness" tags=["build"]
def strangeness(X_normal: Array, X_new: Array, mu: Array, steps: int) -> Array:
    """Return -log p for each row of X_new."""
    # BEGIN SOLUTION
    pi, var = np.ones(len(mu)) / len(mu), np.ones(mu.shape)
    for step in range(steps):
        pi, mu, var = diagonal_round(X_normal, pi, mu, var)
    return -log_total(log_table(X_new, pi, mu, var))
    # END SOLUTION


#: Return -log p for each row of X_new. => X_new の各行の -log p を返す。

# %% [markdown] lang="en" role="hint"
# The number of components is `len(mu)`. After the loop, stages 1 and 2 give $\log p$.

# %% [markdown] lang="ja" role="hint"
# 成分の数は `len(mu)` です。繰り返しが終わったら、ステップ 1 と 2 の関数で $\log p$ を求めます。

# %% [markdown] lang="en" role="solution"
# The new rows take no part in the fit. If they did, a component could move over to the anomalies, and make them look normal.

# %% [markdown] lang="ja" role="solution"
# 新しいデータは、学習には使いません。使ってしまうと、成分の 1 つが異常なデータのほうへ動き、異常が正常に見えるおそれがあります。

# %% [markdown] lang="en"
# ### Yours beside scikit-learn's
#
# Once all four stages pass, the next cell learns from 200 benign tumors, and scores all the others. The [AUC](03_logistic_regression.ipynb#roc) is the chance that a malignant tumor looks stranger than a benign one.

# %% [markdown] lang="ja"
# ### scikit-learn と比べる
#
# 4 つのステップがすべて正解になると、次のセルが良性の腫瘍 200 件で学習し、残りすべての異常度を求めます。[AUC](03_logistic_regression.ipynb#roc) は、悪性の腫瘍の異常度が、良性の腫瘍より高くなる確率です。

# %% tags=["build"]
if practice.solved(
    "10.log_table", "10.log_total", "10.diagonal_round", "10.strangeness"
):
    tumors = helpers.load_dataset("cancer")
    malignant = tumors.pop("malignant")
    known = tumors[malignant == 0].sample(200, random_state=0)
    scaler = StandardScaler().fit(known)
    X_known = scaler.transform(known)
    X_rest = scaler.transform(tumors.drop(known.index))
    theirs = GaussianMixture(
        3, covariance_type="diag", reg_covar=0.01, means_init=X_known[:3],
        weights_init=np.ones(3) / 3, precisions_init=np.ones((3, 30)),
    ).fit(X_known)  # fmt: skip
    mine = strangeness(X_known, X_rest, X_known[:3], theirs.n_iter_)
    scores = {"yours": mine, "scikit-learn": -theirs.score_samples(X_rest)}
    for name in scores:
        auc = metrics.roc_auc_score(malignant.drop(known.index), scores[name])
        print(f"{name}: AUC {auc:.3f}")
    assert_allclose(mine, scores["scikit-learn"], rtol=1e-5)
#: yours => 自作
#: {name}: AUC {auc:.3f}

# %% part="exercises" include="exercises"

# %% [markdown] lang="en"
# ### Exercise 1: a tree by hand
#
# A warm-up, on paper. Four houses stand at 0, 2, 7 and 10. Type the three heights at which complete linkage merges them, as a list in the order of the merges.

# %% [markdown] lang="ja"
# ### 演習 1: 手計算で樹形図を作る
#
# まずは肩慣らしです。紙の上で解いてみましょう。4 軒の家が、位置 0、2、7、10 にあります。最長距離法で併合するときの 3 つの高さを、併合の順にリストで答えてください。

# %% exercise="complete_heights"
complete_heights = [2, 3, 10]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Two pairs form first. Their distance is then that of their farthest members.

# %% [markdown] lang="ja" role="hint"
# 先に 2 つの組ができます。その 2 つの距離は、最も遠い家どうしの距離です。

# %% [markdown] lang="en" role="solution"
# The pairs merge at 2 and 3, and the last height is $10 - 0$. With single linkage it would be $7 - 2 = 5$.

# %% [markdown] lang="ja" role="solution"
# 2 つの組は高さ 2 と 3 ででき、最後の高さは $10 - 0$ です。最短距離法なら $7 - 2 = 5$ になります。

# %% [markdown] lang="en"
# ### Exercise 2: how many clusters does a cut leave?
#
# `heights` holds the heights of all the merges of a tree. Return the number of clusters left by a cut at the height `cut`, which equals none of them.

# %% [markdown] lang="ja"
# ### 演習 2: 切ったあとのクラスタの数
#
# `heights` は、ある樹形図のすべての併合の高さです。高さ `cut` で切ったときのクラスタの数を返してください。`cut` は、どの併合の高さとも一致しないものとします。


# %% exercise="clusters_left"
def clusters_left(heights: Array, cut: float) -> int:
    """Return the number of clusters."""
    return 1 + int(np.sum(heights > cut))  # SOLUTION


#: Return the number of clusters. => クラスタの数を返す。

# %% [markdown] lang="en" role="hint"
# Above the whole tree there is one cluster. What happens each time the line goes down past a merge?

# %% [markdown] lang="ja" role="hint"
# 木より上で切れば、クラスタは 1 つです。線を下げて併合を 1 つ通り過ぎるたびに、どうなるでしょうか。

# %% [markdown] lang="en" role="solution"
# Each merge above the cut is undone, and undoing a merge adds one cluster.

# %% [markdown] lang="ja" role="solution"
# 切る高さより上の併合は、すべて取り消されます。併合を 1 つ取り消すと、クラスタは 1 つ増えます。

# %% [markdown] lang="en"
# ### Exercise 3: updating a distance
#
# Our `agglomerate` measures every pair afresh, but the old distances are enough. Clusters $A$ and $B$, of `n_a` and `n_b` rows, have just merged. Their average-linkage distances to a third cluster $C$ were `d_ac` and `d_bc`. Return the merged cluster's average-linkage distance to $C$.

# %% [markdown] lang="ja"
# ### 演習 3: 距離を更新する
#
# 本文の `agglomerate` は、毎回すべての組を測り直しますが、実は併合前の距離だけで計算できます。`n_a` 件のクラスタ $A$ と、`n_b` 件のクラスタ $B$ を併合したとします。別のクラスタ $C$ までの群平均法の距離は、それぞれ `d_ac` と `d_bc` でした。併合後のクラスタから $C$ までの、群平均法の距離を返してください。


# %% exercise="merged_average"
def merged_average(d_ac: float, d_bc: float, n_a: int, n_b: int) -> float:
    """Return the distance from the merged cluster to C."""
    return (n_a * d_ac + n_b * d_bc) / (n_a + n_b)  # SOLUTION


#: Return the distance from the merged cluster to C. => 併合後のクラスタから C までの距離を返す。

# %% [markdown] lang="en" role="hint"
# If $C$ has $n_C$ rows, the distances between $A$ and $C$ add up to $n_A n_C$ times their mean. Add $B$'s, and divide by the number of pairs.

# %% [markdown] lang="ja" role="hint"
# $C$ の件数を $n_C$ とすると、$A$ と $C$ の間の距離の合計は、平均の $n_A n_C$ 倍です。これに $B$ の分を足し、組の総数で割ります。

# %% [markdown] lang="en" role="solution"
# $n_C$ cancels. All four linkages have such a rule; together they are called the Lance-Williams formula.

# %% [markdown] lang="ja" role="solution"
# $n_C$ は約分で消えます。4 つの連結法のすべてにこのような更新式があり、まとめてランス・ウィリアムズの更新式と呼ばれます。

# %% [markdown] lang="en"
# ### Exercise 4: the variance of a mixture
#
# A mixture of one feature has the weights `pi`, the means `mu` and the variances `var`, each an array with one entry for each component. Return the [variance](A4_probability.ipynb#expectation) of the whole mixture.

# %% [markdown] lang="ja"
# ### 演習 4: 混合分布の分散
#
# 説明変数が 1 つの混合ガウスモデルがあります。混合係数 `pi`、平均 `mu`、分散 `var` は、成分ごとの値を並べた配列です。混合分布全体の[分散](A4_probability.ipynb#expectation)を返してください。


# %% exercise="mixture_variance"
def mixture_variance(pi: Array, mu: Array, var: Array) -> float:
    """Return the variance of the mixture."""
    # BEGIN SOLUTION
    mean = np.sum(pi * mu)
    return np.sum(pi * (var + (mu - mean) ** 2))
    # END SOLUTION


#: Return the variance of the mixture. => 混合分布の分散を返す。

# %% [markdown] lang="en" role="hint"
# The overall mean is $m = \sum_j \pi_j \mu_j$. As in {ref:linkage}, a component's mean squared distance from $m$ is its own variance plus $(\mu_j - m)^2$.

# %% [markdown] lang="ja" role="hint"
# 全体の平均は $m = \sum_j \pi_j \mu_j$ です。{ref:linkage} と同じ計算により、各成分での $m$ からのずれの二乗の平均は、その成分の分散に $(\mu_j - m)^2$ を足したものになります。

# %% [markdown] lang="en" role="solution"
# The variance has a part within the components and a part between them. Two narrow components far apart make a wide mixture.

# %% [markdown] lang="ja" role="solution"
# 全体の分散は、成分内のばらつきと、成分間のばらつきの和です。幅の狭い成分でも、互いに離れていれば、全体の分散は大きくなります。

# %% [markdown] lang="en"
# ### Exercise 5: BIC from scratch
#
# A mixture of `k` components with full covariance matrices was fitted to `n` rows of `d` features, and has the negative log-likelihood `E`. Count its free parameters, and return its BIC. A number that follows from the others is not free.

# %% [markdown] lang="ja"
# ### 演習 5: BIC を計算する
#
# 説明変数が `d` 個のデータ `n` 件に、成分が `k` 個の混合ガウスモデル（楕円の形に制限なし）を当てはめたところ、負の対数尤度は `E` でした。自由に決められるパラメータを数えて、BIC を返してください。ほかの値から自動的に決まる値は、数に入れません。


# %% exercise="full_bic"
def full_bic(E: float, n: int, d: int, k: int) -> float:
    """Return the BIC."""
    # BEGIN SOLUTION
    m = (k - 1) + k * d + k * d * (d + 1) / 2
    return 2 * E + m * np.log(n)
    # END SOLUTION


#: Return the BIC. => BIC を返す。

# %% [markdown] lang="en" role="hint"
# The weights add up to 1. A covariance matrix is symmetric, so count only its diagonal and what lies above it.

# %% [markdown] lang="ja" role="hint"
# 混合係数の合計は 1 です。分散共分散行列は対称なので、対角線上と、その上側の要素だけを数えます。

# %% [markdown] lang="en" role="solution"
# For the wines, with 13 features, three components have 314 parameters, and there are only 178 rows. That is why a simpler shape can have the lower BIC.

# %% [markdown] lang="ja" role="solution"
# 説明変数が 13 個のワインのデータでは、3 成分でパラメータが 314 個になります。データは 178 件しかありません。単純な形のほうが BIC が小さくなることがあるのは、このためです。

# %% [markdown] lang="en"
# ### Exercise 6: how faithful is a map?
#
# `Y` is a map of the rows `X`. For each row, find its `m` nearest other rows in `X`, and in `Y`, by the Euclidean distance. Return the share of the first that are also among the second, in any order, averaged over the rows. Then investigate with `Z_foods`: at `m = 3`, does t-SNE or PCA keep more? And at `m = 35`?

# %% [markdown] lang="ja"
# ### 演習 6: 地図はどれだけ正確か
#
# `Y` は、データ `X` の地図です。各データについて、ユークリッド距離で近い順に `m` 個（自分自身を除く）を、`X` と `Y` のそれぞれで求めます。`X` での近傍のうち、`Y` でも近傍に入っているものの割合（順位は問いません）を、全データで平均して返してください。できたら、`Z_foods` で調べてみましょう。`m = 3` のとき、近傍をよく保つのは t-SNE と主成分分析のどちらでしょうか。`m = 35` ではどうでしょうか。


# %% exercise="neighbors_kept"
def neighbors_kept(X: Array, Y: Array, m: int) -> float:
    """Return the share of the neighbors that the map keeps."""
    # BEGIN SOLUTION
    near_X = np.argsort(cdist(X, X), axis=1)[:, 1 : m + 1]
    near_Y = np.argsort(cdist(Y, Y), axis=1)[:, 1 : m + 1]
    kept = 0
    for i in range(len(X)):
        kept += np.isin(near_X[i], near_Y[i]).sum()
    return kept / (len(X) * m)
    # END SOLUTION


#: Return the share of the neighbors that the map keeps. => 地図でも保たれている近傍の割合を返す。

# %% [markdown] lang="en" role="hint"
# Sort each row of `cdist(X, X)` with `np.argsort`; the first place is the row itself. `np.isin(a, b)` says which entries of `a` are in `b`. For the maps, use `TSNE(perplexity=5).fit_transform(Z_foods)` and `PCA(2).fit_transform(Z_foods)`.

# %% [markdown] lang="ja" role="hint"
# `cdist(X, X)` の各行を `np.argsort` で並べます。先頭は自分自身です。`np.isin(a, b)` は、`a` の各要素が `b` に含まれるかを返します。地図は、`TSNE(perplexity=5).fit_transform(Z_foods)` と `PCA(2).fit_transform(Z_foods)` で作れます。

# %% [markdown] lang="en" role="solution"
# You should find that t-SNE keeps more of the 3 nearest, and PCA more of the 35 nearest. Each is better at what its loss asks for: close neighbors, or the overall spread.

# %% [markdown] lang="ja" role="solution"
# 近い 3 個は t-SNE のほうが、近い 35 個は主成分分析のほうが、よく保たれるはずです。t-SNE の損失はすぐ近くの関係を、主成分分析は全体の広がりを重視するからです。

# %% [markdown] lang="en" part="discussion"
# - The tree split the cities into east and west. How much of that came from the data, and how much from the choice of the eight foods? How could you find out?
# - Think of rows from your own work. What would you do differently with a row whose responsibilities are half and half?
# - A colleague points at a t-SNE map and says, "This group of customers is the most varied, and the least like the others." What would you check before agreeing?

# %% [markdown] lang="ja"
# - 樹形図は、都市を東と西に分けました。この結果のうち、どこまでがデータの性質で、どこからが 8 品目の選び方によるものでしょうか。どうすれば確かめられますか。
# - 自分の仕事に関係のあるデータを 1 つ挙げてください。負担率が半々のデータがあったら、ほかのデータと扱いをどう変えますか。
# - 同僚が t-SNE の図を指して、「この顧客層は最もばらつきが大きく、ほかの層から最も離れている」と言いました。同意する前に、何を確かめますか。
