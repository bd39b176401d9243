# %% [markdown] lang="en"
# # 0. The modeling process
#
# Someone shows you a program that tells malignant tumors from benign ones, and says that it is right 100% of the time. Should you be impressed? By the end of this chapter you will have reached 100% yourself in a few lines, seen why it means nothing, and built a tumor classifier whose score you can defend. The later chapters each teach a model. This one teaches the routine that they all share: how to prepare data, choose among models, and find out how good the result really is.
#
# By the end you will be able to
#
# - name the six steps of a modeling project, and walk through them on real data,
# - explain why fitting the data is not the goal, and what training, validation and test data are each for,
# - write cross-validation and grid search in NumPy, and get the same answers as scikit-learn, and
# - spot the common ways in which a score comes out better than the model is.
#
# You need only basic Python: variables, lists, loops and functions. If NumPy is new to you, keep [chapter A1](A1_numpy_and_pandas.ipynb) at hand. It also shows [how to work in a notebook](A1_numpy_and_pandas.ipynb#notebook). To run a code cell in JupyterLab or Colab, click it and press Shift+Enter.

# %% [markdown] lang="ja"
# # 0. 機械学習のモデリングプロセス
#
# 腫瘍が悪性か良性かを見分けるプログラムを見せられて、「正解率は 100% です」と言われたとします。感心してよいのでしょうか。この章では、まず数行のコードで正解率 100% を出し、それに意味がない理由を確かめたうえで、根拠をもって性能を示せる腫瘍の分類器を作ります。個々のモデルは第 1 章以降で学ぶことにして、ここでは、どのモデルにも共通する手順を取り上げます。データをどう準備し、モデルをどう選び、本当の性能をどう測るかを見ていきます。
#
# この章の目標は次のとおりです。
#
# - モデリングの 6 つのステップを挙げ、実データでひととおり実行できる。
# - データへの当てはまりが目的ではない理由と、訓練・検証・テストの各データの役割を説明できる。
# - 交差検証とグリッドサーチを NumPy で実装し、scikit-learn と同じ結果を出せる。
# - スコアが実力以上に高く出てしまう典型的なパターンを見抜ける。
#
# 前提となるのは、変数、リスト、ループ、関数といった Python の基本だけです。NumPy が初めてなら、[A1 章](A1_numpy_and_pandas.ipynb)を見ながら進めてください。[ノートブックの使い方](A1_numpy_and_pandas.ipynb#notebook)も、そこで説明しています。JupyterLab や Colab では、コードのセルをクリックして Shift+Enter を押すと実行できます。

# %% part="setup" include="setup"

# %%
import numpy as np
import pandas as pd
import seaborn as sns
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.feature_selection import SelectKBest
from sklearn.metrics import ConfusionMatrixDisplay
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    PredefinedSplit,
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

# %% [markdown] lang="en" part="lesson" section="how-to"
# ## How to use this course
#
# Run the cells from top to bottom, because each may use names that earlier ones defined. Change anything you like. If you get a `NameError`, [restart the kernel and run all cells](A1_numpy_and_pandas.ipynb#notebook). For other errors, and for what `assert` does, see [errors and checks](A1_numpy_and_pandas.ipynb#errors).

# %% [markdown] lang="ja"
# ## この教材の使い方
#
# セルは上から順に実行します。前のセルで定義した名前を、後のセルで使うからです。コードは自由に書き換えてかまいません。`NameError` が出たら、[カーネルを再起動して、最初から実行し直して](A1_numpy_and_pandas.ipynb#notebook)ください。ほかのエラーや `assert` については、[エラーの読み方と検算](A1_numpy_and_pandas.ipynb#errors)を見てください。

# %% [markdown] lang="en"
# The methods that we teach are written out in open cells. Chores, such as drawing and reading your files, are done out of sight. A folded cell shows only its first line; click it to look inside. A heading that begins with "Going deeper" marks a proof or a side topic, which you can skip: nothing later needs it.
#
# | Part of a chapter | What you do there |
# |---|---|
# | Lesson and course task | Work a small example, run the code, and move the sliders. Then use real data. |
# | Experiment, your own data | Change some values, or try a file of yours. |
# | Build it yourself | Write the method, one checked stage at a time. |
# | Exercises, quiz | Practice, with folded hints and solutions. Try for ten minutes before you open them. |
# | In your own words | Write a summary and a discussion, which `mlcourse report` gathers with your work. |
#
# Read chapters 0 to 6 in order; the later ones add exam topics and further methods. Four foundations refresh what you may have forgotten: [A1, NumPy and pandas](A1_numpy_and_pandas.ipynb), [A2, linear algebra](A2_linear_algebra.ipynb), [A3, derivatives](A3_derivatives.ipynb) and [A4, probability](A4_probability.ipynb). Links lead there when you need them.

# %% [markdown] lang="ja"
# 各章で学ぶ手法は、開いたセルに書いてあります。描画やファイルの読み込みなどは、見えないところで行います。折りたたんだセルは 1 行目だけが見えていて、クリックすると中身を読めます。見出しが「発展」で始まる部分は、証明や補足です。飛ばしても、その先で困ることはありません。
#
# | 各章のパート | すること |
# |---|---|
# | 本文と課題 | 小さな例を手で計算し、コードを実行し、スライダーを動かします。そのあと、実データを分析します。 |
# | 実験、自分のデータで試す | 設定の値を変えたり、手持ちのファイルを使ったりします。 |
# | 自分で作る | 1 ステップずつ答え合わせをしながら、手法を実装します。 |
# | 演習、確認テスト | 問題を解きます。ヒントと解答は折りたたんであります。まず 10 分は自分で考えましょう。 |
# | 自分の言葉でまとめる | 要点のまとめと考察を書きます。`mlcourse report` コマンドが、実装と合わせてレポートにします。 |
#
# 第 0 章から第 6 章までは、順に読んでください。その後の章では、試験に出るほかの話題や、さらに進んだ手法を扱います。忘れていることがあれば、基礎の 4 つの章で復習できます。[A1 章（NumPy と pandas）](A1_numpy_and_pandas.ipynb)、[A2 章（線形代数）](A2_linear_algebra.ipynb)、[A3 章（微分）](A3_derivatives.ipynb)、[A4 章（確率）](A4_probability.ipynb)です。必要になる箇所には、リンクを置いてあります。

# %% [markdown] lang="en" tags=["deeper"]
# ### The mlcourse command
#
# The `mlcourse` command goes with the notebooks, though you do not need it to read on. Type it in a terminal, after activating the course's environment (in the course's folder, `source .venv/bin/activate`, or `.venv\Scripts\activate` on Windows). On Colab, type it in a cell, after a `!`. `mlcourse --help` lists all that it can do.
#
# | Command | What it does |
# |---|---|
# | `mlcourse lab` | Opens your own copy of the notebooks, in `~/mlcourse/en`. The first time, it makes that copy. |
# | `mlcourse check` | Runs your copy, and lists what is done and what is missing: exercises, summaries and discussions. |
# | `mlcourse report` | Gathers your code, figures, summaries and discussions into a report to hand in. |
# | `mlcourse exam` | Writes `exam.html`, a timed mock exam to open in a browser. |
# | `mlcourse exam --placement` | Writes a short test that tells you which foundations to read. |
# | `mlcourse run 0 -p folds 10` | Runs a chapter from top to bottom, with other values for its experiment. |
# | `mlcourse sweep 0 --grid folds=2,5,10` | Runs the experiment once for each value, and writes a table and a plot. |
#
# `check` and `report` read the saved files, so save first. If your copy is in another folder, as it is on Colab, name that folder after the command. `run` and `sweep` use the original chapters, without your edits, and write to the folder `out`.

# %% [markdown] lang="ja"
# ### mlcourse コマンド
#
# この教材には `mlcourse` というコマンドも付属しています（この先を読むだけなら必要ありません）。教材のフォルダで `source .venv/bin/activate`（Windows では `.venv\Scripts\activate`）を実行して環境を有効にしてから、ターミナルに入力してください。Colab では、先頭に `!` を付けてセルに入力します。コマンドの一覧は `mlcourse --help` で表示できます。
#
# | コマンド | 働き |
# |---|---|
# | `mlcourse lab --lang ja` | 学習用フォルダ `~/mlcourse/ja` のノートブックを開きます。初回は、そこに教材をコピーします。 |
# | `mlcourse check` | 学習用フォルダのノートブックを実行し、演習、要点のまとめ、考察について、済んだものと残っているものを一覧にします。 |
# | `mlcourse report` | 自分のコード、図、要点のまとめ、考察を集めて、提出用のレポートを作ります。 |
# | `mlcourse exam --lang ja` | ブラウザで解ける、制限時間付きの模擬試験 `exam.html` を作ります。 |
# | `mlcourse exam --placement --lang ja` | 基礎の章のうち、どれを読めばよいかがわかる短いテストを作ります。 |
# | `mlcourse run 0 --lang ja -p folds 10` | 実験の設定を変えて、章を最初から最後まで実行します。 |
# | `mlcourse sweep 0 --lang ja --grid folds=2,5,10` | 値ごとに実験を繰り返し、結果を表とグラフにまとめます。 |
#
# `check` と `report` は保存済みのファイルを読むので、先にノートブックを保存してください。Colab のように学習用フォルダが別の場所にある場合は、コマンドの後ろにその場所を指定します。`run` と `sweep` は、みなさんが書き換えたものではなく元の教材を実行し、結果を `out` フォルダに書き出します。

# %% [markdown] lang="en" section="learning"
# ## Learning from examples
#
# A bakery wants to know which oven settings give a good cake. Nobody can state the rule, but there is a log of past cakes: the temperature, the baking time, and whether the cake came out good or failed. In **machine learning** (機械学習) we do not write the rule. We write a program that finds one in the examples, and the rule that it finds is called a model.
#
# Tom Mitchell made "learning" precise in 1997. A program learns if its performance at a task T, by some measure P, improves with experience E. Here T is to predict how a cake turns out, P is the share of right predictions, and E is the log.
#
# Each thing that we know about an example is a **feature** (説明変数), and the thing that we want to predict is the **target** (目的変数), also called the label. Predicting a class, one of a few kinds such as good or failed, is **classification** (分類). Predicting a quantity, such as a price, is **regression** (回帰).
#
# Our bakery is a simulation, so we can bake new cakes whenever we want to check a claim. The folded cell defines `bake`, and logs 200 cakes: their settings in `cakes`, and their outcomes in `good`. The figure shows that log three times. Look at how many outcomes were written down.

# %% [markdown] lang="ja"
# ## データから学ぶということ
#
# ある洋菓子店で、オーブンをどう設定すればケーキがうまく焼けるかを調べることになりました。その規則を言葉で説明できる人はいませんが、これまでに焼いたケーキの温度、焼き時間、そして成功か失敗かの記録は残っています。**機械学習**（machine learning）では、規則を人が書くのではなく、データから規則を見つけるプログラムを書きます。こうして得られた規則をモデルと呼びます。
#
# トム・ミッチェルは 1997 年に、学習を次のように定義しました。あるタスク T をこなす性能を指標 P で測ったとき、経験 E によってその性能が上がるなら、そのプログラムは学習しているといいます。この店なら、タスク T は焼き上がりの予測、性能指標 P は予測が当たる割合、経験 E はこれまでの記録です。
#
# 個々のデータについてわかっている量を**説明変数**または特徴量（feature）、予測したいものを**目的変数**（target）またはラベルといいます。成功か失敗かのような種類（クラス）を予測する問題が**分類**（classification）、価格のような量を予測する問題が**回帰**（regression）です。
#
# この店のデータは、シミュレーションで作ります。新しいケーキをいくらでも焼けるので、性能の見積もりが当たっていたかどうかを、あとで確かめられます。次の折りたたんだセルは、ケーキを焼く関数 `bake` を定義し、200 個分の記録を作ります。オーブンの設定が `cakes`、結果が `good` です。3 枚の図は、どれも同じ記録です。結果がどれだけ書き残されているかを見比べてください。


# %% tags=["fold"] alt_en="The same cakes three times: all labeled good or failed, none labeled, and only a few labeled. The good ones lie in a curved band." alt_ja="同じケーキのデータを、すべてにラベルがある場合、まったくない場合、一部にだけある場合の 3 通りで示した図。成功例は曲がった帯の中にある。"
# The simulated bakery, and a figure of its log
def bake(n: int, seed: int) -> tuple[Array, Array]:
    """A cake is good when heat times time is about right, luck aside."""
    rng = np.random.default_rng(seed)
    temperature, hours = rng.uniform(140, 220, n), rng.uniform(0.25, 1, n)
    doneness = (temperature - 100) * hours + rng.normal(scale=5, size=n)
    is_good = (doneness > 38) & (doneness < 60)
    return np.column_stack([temperature, hours]), is_good.astype(int)


cakes, good = bake(200, seed=0)
OUTCOMES, OVEN_AXES = ["failed", "good"], ("temperature (°C)", "time (hours)")

kinds = {"supervised": 200, "unsupervised": 0, "semi-supervised": 20}
title = "The kind of learning depends on the labels"
axes = helpers.panels(title, list(kinds), *OVEN_AXES, share=True)
for ax, known in zip(axes, kinds.values()):
    ax.plot(*cakes[known:].T, ".", color=helpers.GRAY, label="no label")
    helpers.plot_classes(cakes[:known], good[:known], OUTCOMES, ax=ax)
helpers.show()
#: The simulated bakery, and a figure of its log => ケーキのシミュレーションと、その記録の図
#: A cake is good when heat times time is about right, luck aside. => 火力と時間の積がほどよければ成功。多少の運も入る。
#: failed => 失敗
#: good => 成功
#: temperature (°C) => 温度（°C）
#: time (hours) => 焼き時間（時間）
#: supervised => 教師あり学習
#: unsupervised => 教師なし学習
#: semi-supervised => 半教師あり学習
#: The kind of learning depends on the labels => 学習の種類は、ラベルの有無で決まる
#: no label => ラベルなし

# %% [markdown] lang="en"
# On the left every example has its label, and the good cakes form a band between underbaked and burned. Learning to predict known labels is **supervised learning** (教師あり学習). In the middle there are no labels. **Unsupervised learning** (教師なし学習) looks for structure in the features alone, such as a shorter description ([chapter 5](05_pca.ipynb)) or natural groups ([chapter 6](06_knn_kmeans.ipynb)).
#
# The right is common, since measurements are cheap and labels need an expert. **Semi-supervised learning** (半教師あり学習) uses both kinds of row, for instance by treating its most confident predictions as extra labels. A fourth kind, **reinforcement learning** (強化学習), learns from the rewards that its own actions bring. It is outside this course.
#
# Whatever the method, a project goes through six steps.
#
# | Step | The question to answer |
# |---|---|
# | 1. Problem | What is to be predicted, who will use it, and how will we measure success? Would a simple rule do? |
# | 2. Data | Which examples resemble the cases that the model will meet? |
# | 3. Preprocessing | How do we turn them into a full table of comparable numbers? |
# | 4. Model choice | Which family of rules do we consider? |
# | 5. Training | Which rule of that family suits the data best? |
# | 6. Evaluation | How well does it do on cases that it has not seen? |
#
# We build the tools on the cakes, and walk through all six steps in {ref:tumors}.

# %% [markdown] lang="ja"
# 左の図ではすべてのデータにラベルがあり、成功例は生焼けと焦げの間に帯状に並んでいます。正解のラベルを手本にして予測を学ぶのが、**教師あり学習**（supervised learning）です。中央の図にはラベルがありません。**教師なし学習**（unsupervised learning）では、説明変数だけからデータの構造を探します。少ない変数でデータを要約したり（[第 5 章](05_pca.ipynb)）、似たものどうしのグループを見つけたり（[第 6 章](06_knn_kmeans.ipynb)）するのがその例です。
#
# 実務でよくあるのは、右の図の状況です。測定は安く済んでも、ラベル付けには専門家の手間がかかるからです。**半教師あり学習**（semi-supervised learning）は、ラベルのあるデータとないデータの両方を使います。たとえば、確信度の高い予測を仮のラベルとして加え、学習し直します。このほかに、決まったデータをもたず、自分の行動に対する報酬から学ぶ**強化学習**（reinforcement learning）がありますが、この教材では扱いません。
#
# どの手法を使う場合でも、モデリングは次の 6 つのステップで進みます。
#
# | ステップ | 答えるべき問い |
# |---|---|
# | 1. 問題設定 | 何を予測し、誰が使い、成否を何で測るのか。単純なルールで済まないか。 |
# | 2. データ選定 | モデルを実際に使う場面に近いのは、どのデータか。 |
# | 3. 前処理 | データをどう整えれば、欠損がなく尺度のそろった数値の表になるか。 |
# | 4. モデルの選定 | どのような形の規則を候補にするか。 |
# | 5. モデルの学習 | 候補のうち、データに最もよく合うのはどれか。 |
# | 6. モデルの評価 | 未知のデータに対して、どのくらいの性能が出るか。 |
#
# まずケーキのデータでステップ 3 から 6 の道具をそろえ、{ref:tumors} では実データを使って、6 つのステップを最初から最後までたどります。

# %% [markdown] lang="en" section="arrays"
# ## Data as NumPy arrays
#
# Here is a log that is short enough for a pencil, with the time in minutes.
#
# | Cake | A | B | C | D | E | F |
# |---|---|---|---|---|---|---|
# | Temperature (°C) | 183 | 174 | 192 | 165 | 180 | 204 |
# | Time (minutes) | 34 | 38 | 25 | 22 | 50 | 40 |
# | Good? | 1 | 0 | 1 | 0 | 0 | 0 |
#
# Throughout the course the features go into a [matrix](A2_linear_algebra.ipynb#vectors) $X$, a [NumPy array](A1_numpy_and_pandas.ipynb#arrays) with one row for each of the $n$ examples and one column for each of the $d$ features. Row $i$ is written $\mathbf{x}_i$, its feature $j$ is $x_{ij}$, and its target is $y_i$. In code they are `X[i]`, `X[i, j]` and `y[i]`, counted from 0.

# %% [markdown] lang="ja"
# ## データを NumPy の配列で表す
#
# 手で計算できるように、ケーキ 6 個だけの記録を用意しました。この表では、焼き時間を分で表しています。
#
# | ケーキ | A | B | C | D | E | F |
# |---|---|---|---|---|---|---|
# | 温度（°C） | 183 | 174 | 192 | 165 | 180 | 204 |
# | 時間（分） | 34 | 38 | 25 | 22 | 50 | 40 |
# | 成功なら 1 | 1 | 0 | 1 | 0 | 0 | 0 |
#
# この教材では一貫して、説明変数を[行列](A2_linear_algebra.ipynb#vectors) $X$ にまとめます。コードでは [NumPy の配列](A1_numpy_and_pandas.ipynb#arrays)を使います。$n$ 件のデータが行に、$d$ 個の説明変数が列に対応します。第 $i$ 行を $\mathbf{x}_i$、その $j$ 番目の説明変数を $x_{ij}$、目的変数を $y_i$ と書きます。コードではそれぞれ `X[i]`、`X[i, j]`、`y[i]` で、番号は 0 から数えます。

# %%
X_six = np.array(
    [[183, 34], [174, 38], [192, 25], [165, 22], [180, 50], [204, 40]]
)
y_six = np.array([1, 0, 1, 0, 0, 0])
X_six.shape, y_six.shape

# %% [markdown] lang="en"
# The shapes are $(n, d)$ and $(n,)$: six cakes, two features, and one label for each cake.

# %% [markdown] lang="ja"
# 形状は、$X$ が $(n, d)$、$y$ が $(n,)$ です。ケーキが 6 個、説明変数が 2 つで、ラベルはケーキごとに 1 つあります。

# %% [markdown] lang="en" section="neighbors"
# ## A first model, and a baseline
#
# Will a cake baked at 180 °C for 30 minutes be good? A baker would look up the most similar cakes in the log. That is a complete model, called **k-nearest neighbors** (k近傍法): find the $k$ examples closest to the new one, and answer with the class that most of them have. Training it just means storing the log. [Chapter 6](06_knn_kmeans.ipynb) studies it in depth; here it is our practice model.
#
# "Closest" is by Pythagoras' theorem. Cake A differs from the new cake by 3 degrees and 4 minutes, so its [distance](A2_linear_algebra.ipynb#dot) is $\sqrt{3^2 + 4^2} = 5$. With more features we [add up](A3_derivatives.ipynb#sums) more squares. From a new row $\mathbf{q}$, the distance is
#
# $$
# \lVert \mathbf{x}_i - \mathbf{q} \rVert = \sqrt{\sum_{j=1}^{d} (x_{ij} - q_j)^2}
# $$
#
# In code, `X_train - q` [subtracts `q` from every stored row](A1_numpy_and_pandas.ipynb#broadcasting), and [`axis=1`](A1_numpy_and_pandas.ipynb#axis) adds within each row. `: Array` is an [annotation](A1_numpy_and_pandas.ipynb#python). The stored rows are `X_train`, and the new ones `X_new`, a table even when there is just one.

# %% [markdown] lang="ja"
# ## 最初のモデルとベースライン
#
# 180 °C で 30 分焼いたケーキは成功するでしょうか。職人なら、記録の中から条件の似たケーキを探すはずです。実はこれだけで立派なモデルになり、**k近傍法**（ケイきんぼうほう、k-nearest neighbors）と呼ばれます。新しいデータに近いものを $k$ 件選び、その多数決でクラスを答えるのです。このモデルの学習は、記録を覚えておくことだけです。詳しくは[第 6 章](06_knn_kmeans.ipynb)で学ぶことにして、ここでは練習台として使います。
#
# 近さは、三平方の定理で測ります。ケーキ A と新しいケーキの差は、温度が 3、時間が 4 なので、[距離](A2_linear_algebra.ipynb#dot)は $\sqrt{3^2 + 4^2} = 5$ です。説明変数が増えても、差の二乗を[すべて足す](A3_derivatives.ipynb#sums)だけです。新しいデータを $\mathbf{q}$ とすると、距離は次の式で書けます。
#
# $$
# \lVert \mathbf{x}_i - \mathbf{q} \rVert = \sqrt{\sum_{j=1}^{d} (x_{ij} - q_j)^2}
# $$
#
# コードの `X_train - q` は、[記録のすべての行から `q` を引く](A1_numpy_and_pandas.ipynb#broadcasting)計算です。[`axis=1`](A1_numpy_and_pandas.ipynb#axis) を付けると、行ごとの合計が求まります。`: Array` は[型アノテーション](A1_numpy_and_pandas.ipynb#python)です。`X_train` には記録を、`X_new` には新しいデータを渡します。新しいデータは、1 件だけでも 1 行の表にします。


# %% tags=["definition"]
def distances(X_train: Array, X_new: Array) -> Array:
    D = []  # for each new row, its distances to all stored rows
    for q in X_new:
        squares = (X_train - q) ** 2
        D.append(np.sqrt(squares.sum(axis=1)))
    return np.array(D)


#: for each new row, its distances to all stored rows => 新しいデータごとに、記録の各行までの距離を入れる

# %%
query = np.array([[180, 30]])
distances(X_six, query)

# %% [markdown] lang="en"
# From A to F, the cakes get further away. With $k = 1$, A decides: good. With $k = 3$, A and C outvote B: good. With $k = 5$, the vote is two to three: failed.
#
# [`np.argsort`](A1_numpy_and_pandas.ipynb#indexing) lists the row numbers from the smallest distance up, and `[:k]` keeps the first $k$. The mean of those rows' labels is the share that votes "good". An odd $k$ avoids ties.

# %% [markdown] lang="ja"
# A から F の順に遠くなっています。$k = 1$ なら A だけで決まり、予測は「成功」です。$k = 3$ でも、A と C の 2 票が B の 1 票を上回って「成功」です。$k = 5$ では、2 対 3 で「失敗」になります。
#
# この多数決をコードにします。[`np.argsort`](A1_numpy_and_pandas.ipynb#indexing) で距離の小さい順に行番号を並べ、`[:k]` で先頭の $k$ 個を取ります。ラベルは 0 か 1 なので、その平均が「成功」の得票率です。$k$ を奇数にしておけば、同数にはなりません。


# %% tags=["definition"]
def knn_predict(X_train: Array, y_train: Array, X_new: Array, k: int) -> Array:
    answers = []
    for row in distances(X_train, X_new):
        nearest = np.argsort(row)[:k]
        share = y_train[nearest].mean()
        answers.append(1 if share > 0.5 else 0)
    return np.array(answers)


# %% [markdown] lang="en"
# In the figure, lines join the new cake to the neighbors that vote. Run the cell to get its sliders, and look for a place where the answer is "good" with $k = 5$.

# %% [markdown] lang="ja"
# 次の図では、新しいケーキと、多数決に加わるケーキを線で結んでいます。セルを実行するとスライダーが現れるので、$k = 5$ で予測が「成功」になる場所を探してみてください。

# %% tags=["fold"] alt_en="Six cakes and a star for the new one, joined by lines to its three nearest neighbors, two good and one failed." alt_ja="6 個のケーキと、星印で示した新しいケーキ。線で結ばれた 3 つの近傍のうち、2 つが成功で 1 つが失敗。"
# Figure: the vote of the neighbors
assert [knn_predict(X_six, y_six, query, k)[0] for k in (1, 3, 5)] == [1, 1, 0]


def draw_vote(temperature: int = 180, minutes: int = 30, k: int = 3) -> None:
    q = np.array([[temperature, minutes]])
    answer = OUTCOMES[knn_predict(X_six, y_six, q, k)[0]]
    title = f"With k = {k} the vote says: {answer}"
    ax = helpers.figure(title, OVEN_AXES[0], "time (minutes)")
    for neighbor in X_six[np.argsort(distances(X_six, q)[0])[:k]]:
        ax.plot(*np.c_[q[0], neighbor], color=helpers.GRAY, linewidth=1)
    helpers.plot_classes(X_six, y_six, OUTCOMES)
    for name, point in zip("ABCDEF", X_six):
        ax.text(point[0] + 0.8, point[1] + 0.8, name)
    ax.plot(*q[0], "*", color="black", markersize=13, label="new cake")
    ax.set(xlim=(150, 220), ylim=(17, 54), aspect="equal")
    helpers.show()


helpers.sliders(
    draw_vote,
    {
        "temperature": OVEN_AXES[0],
        "minutes": "time (minutes)",
        "k": "neighbors k",
    },
    temperature=range(160, 211, 10),
    minutes=range(25, 46, 5),
    k=[1, 3, 5],
)
#: Figure: the vote of the neighbors => 図: 近傍の多数決
#: With k = {k} the vote says: {answer} => k = {k} のとき、多数決の結果は「{answer}」
#: time (minutes) => 焼き時間（分）
#: new cake => 新しいケーキ
#: neighbors k => 近傍の数 k

# %% [markdown] lang="en"
# There is none: two good cakes can never win a vote of five. So $k$ matters, and to choose it we need a score.
#
# The **accuracy** (正解率) is the share of predictions $\hat{y}$ that equal the truth $y$. Three right out of four is 0.75. In the formula, $\mathbf{1}[\cdot]$ is 1 when the statement in the brackets is true, and 0 otherwise:
#
# $$
# \mathrm{accuracy} = \frac{1}{n} \sum_{i=1}^{n} \mathbf{1}[\hat{y}_i = y_i]
# $$
#
# In code, it is the mean of the [mask](A1_numpy_and_pandas.ipynb#indexing) `y == y_hat`.

# %% [markdown] lang="ja"
# そのような場所はありません。成功例は 2 つしかないので、5 票の多数決では決して勝てないのです。このように、$k$ の選び方は結果を左右します。よい $k$ を選ぶために、まず成績の測り方を決めましょう。
#
# 予測を $\hat{y}$（ワイハット）と書きます。予測が正解 $y$ と一致した割合が、**正解率**（accuracy）です。4 件中 3 件当たれば 0.75 です。次の式の $\mathbf{1}[\cdot]$ は、括弧の中が成り立てば 1、成り立たなければ 0 を表します。
#
# $$
# \mathrm{accuracy} = \frac{1}{n} \sum_{i=1}^{n} \mathbf{1}[\hat{y}_i = y_i]
# $$
#
# コードでは、当たったかどうかを表す[マスク](A1_numpy_and_pandas.ipynb#indexing) `y == y_hat` の平均をとります。


# %% tags=["definition"]
def accuracy(y: Array, y_hat: Array) -> float:
    return np.mean(y == y_hat)


# %% [markdown] lang="en"
# Let the model store the log of 200 cakes, and try it on 1000 new ones. The [seed](A1_numpy_and_pandas.ipynb#random) gives you the same cakes as the text.

# %% [markdown] lang="ja"
# 200 個の記録をモデルに覚えさせ、新しく焼いた 1000 個で試します。[シード](A1_numpy_and_pandas.ipynb#random)を指定してあるので、本文と同じケーキが焼けます。

# %%
new_cakes, new_good = bake(1000, seed=100)
raw_guess = knn_predict(cakes, good, new_cakes, k=5)
print(accuracy(new_good, raw_guess))

# %% [markdown] lang="en"
# It scores 0.622. The library scikit-learn has this model too. All its models work alike: create one with its settings, `fit` it to the examples, and `predict` new rows. Here the setting `n_neighbors` is our $k$, and [`assert_array_equal`](A1_numpy_and_pandas.ipynb#errors) compares the answers.

# %% [markdown] lang="ja"
# 正解率は 0.622 でした。同じモデルは、機械学習のライブラリ scikit-learn にもあります。scikit-learn のモデルは、どれも使い方が同じです。設定を指定してモデルを作り、`fit` で学習し、`predict` で予測します。ここでの設定 `n_neighbors` は、$k$ のことです。予測が一致するかどうかは、[`assert_array_equal`](A1_numpy_and_pandas.ipynb#errors) で確かめます。

# %%
raw_model = KNeighborsClassifier(n_neighbors=5)
raw_model.fit(cakes, good)
assert_array_equal(raw_model.predict(new_cakes), raw_guess)

# %% [markdown] lang="en"
# Silence: all 1000 answers agree with ours. But is 0.622 good? A score means nothing until you compare it with a **baseline** (ベースライン), the score of a rule that ignores the features. For classification, always answer the most frequent class; for regression, the mean. scikit-learn calls these dummy models. `fit` returns the model itself, so we can create and fit it in one line. `score` predicts and takes the accuracy in one call.

# %% [markdown] lang="ja"
# 何も表示されなければ、1000 個の予測はすべて自作の関数と一致しています。ところで、0.622 はよい成績でしょうか。成績を表す数値（スコア）は、**ベースライン**（baseline）と比べて初めて意味をもちます。説明変数をまったく見ずに予測したときの成績のことです。分類なら常に最も多いクラスを、回帰なら常に平均値を答えます。scikit-learn では、これをダミーモデルと呼びます。`fit` は学習済みのモデル自身を返すので、作成と学習を 1 行で書けます。`score` は、予測と正解率の計算をまとめて行います。

# %%
dummy = DummyClassifier(strategy="most_frequent").fit(cakes, good)
print(dummy.score(new_cakes, new_good))

# %% [markdown] lang="en"
# Saying "failed" every time scores 0.655, which beats our model. Without the baseline we might never have noticed that something is wrong.

# %% [markdown] lang="ja"
# 毎回「失敗」と答えるだけで 0.655 になり、先ほどのモデルを上回ってしまいました。ベースラインと比べなければ、何かがおかしいことに気づけなかったかもしれません。

# %% [markdown] lang="en" section="standardization"
# ## Standardization and pipelines
#
# Why did the neighbors do so badly? The culprit is the units. The long log gives the time in hours, so two times differ by less than 1, while two temperatures differ by up to 80. In the distance, the time hardly counts.
#
# The cure is to measure each feature against its own spread. Take the values 1, 3, 4, 5, 7. Their mean is 4, and they are off from it by −3, −1, 0, 1, 3. So their [variance](A4_probability.ipynb#samples) is $(9 + 1 + 0 + 1 + 9) / 5 = 4$, and their [standard deviation](A4_probability.ipynb#expectation) is 2. **Standardization** (標準化) subtracts the mean and divides by the standard deviation, which gives −1.5, −0.5, 0, 0.5, 1.5. The same three steps give column $j$ its mean $\bar{x}_j$, its standard deviation $s_j$, and its standardized values $z_{ij}$:
#
# $$
# \begin{aligned}
# \bar{x}_j &= \frac{1}{n} \sum_{i=1}^{n} x_{ij} \\
# s_j &= \sqrt{\frac{1}{n} \sum_{i=1}^{n} (x_{ij} - \bar{x}_j)^2} \\
# z_{ij} &= \frac{x_{ij} - \bar{x}_j}{s_j}
# \end{aligned}
# $$
#
# Every column now has mean 0 and variance 1, whatever its unit was. This step *learns* $\bar{x}_j$ and $s_j$, from the stored rows only, and converts new rows with those same numbers. Otherwise 180 °C would mean one thing in the log and another for a new cake.

# %% [markdown] lang="ja"
# ## 標準化とパイプライン
#
# k近傍法の成績は、なぜこれほど悪かったのでしょうか。原因は単位です。ケーキ 200 個の記録では、焼き時間を「分」ではなく「時間」で表しているので、ケーキどうしの差は 1 にも届きません。一方、温度の差は最大で 80 もあります。これでは、距離に焼き時間がほとんど反映されません。
#
# そこで、どの説明変数も、その変数のばらつきを基準にして測り直します。1, 3, 4, 5, 7 という値でやってみましょう。平均は 4 で、平均からのずれは −3, −1, 0, 1, 3 です。[分散](A4_probability.ipynb#samples)は $(9 + 1 + 0 + 1 + 9) / 5 = 4$ で、[標準偏差](A4_probability.ipynb#expectation)は 2 になります。平均を引いて標準偏差で割る操作が**標準化**（standardization）で、結果は −1.5, −0.5, 0, 0.5, 1.5 です。いまの 3 段階を、第 $j$ 列について式で書きます。$\bar{x}_j$ が平均、$s_j$ が標準偏差、$z_{ij}$ が標準化した値です。
#
# $$
# \begin{aligned}
# \bar{x}_j &= \frac{1}{n} \sum_{i=1}^{n} x_{ij} \\
# s_j &= \sqrt{\frac{1}{n} \sum_{i=1}^{n} (x_{ij} - \bar{x}_j)^2} \\
# z_{ij} &= \frac{x_{ij} - \bar{x}_j}{s_j}
# \end{aligned}
# $$
#
# 元の単位が何であっても、どの列も平均 0、分散 1 にそろいます。ここで、$\bar{x}_j$ と $s_j$ もデータから学習する値であることに注意してください。この 2 つはモデルに覚えさせるデータだけから求め、新しいデータも同じ値で変換します。そうしないと、同じ 180 °C が、記録の中と新しいケーキとで別の値になってしまいます。


# %% tags=["definition"]
def standardize(X_train: Array, X_new: Array) -> tuple[Array, Array]:
    mean = X_train.mean(axis=0)  # one for each column
    std = X_train.std(axis=0)
    return (X_train - mean) / std, (X_new - mean) / std


#: one for each column => 列ごとに 1 つ


# %% [markdown] lang="en"
# Our whole model now has two steps: standardize, then vote. `scale=False` skips the first, for comparisons.

# %% [markdown] lang="ja"
# これで、モデル全体は、標準化と多数決の 2 段階になりました。1 つの関数にまとめておきます。あとで比べられるように、`scale=False` なら標準化を省くことにします。


# %% tags=["definition"]
def fit_predict(
    X_train: Array, y_train: Array, X_new: Array, k: int, scale: bool = True
) -> Array:
    if scale:
        X_train, X_new = standardize(X_train, X_new)
    return knn_predict(X_train, y_train, X_new, k)


# %% [markdown] lang="en"
# scikit-learn joins such steps in a **pipeline** (パイプライン), which behaves like one model. In the diagram, `fit` runs along the top, where each step learns. `predict` runs along the bottom, and only uses what was learned.

# %% [markdown] lang="ja"
# scikit-learn では、このような処理を**パイプライン**（pipeline）でつなぎます。全体が 1 つのモデルとして振る舞います。次の図の上の段が `fit` で、各処理がデータから学習します。下の段が `predict` で、上の段で学習した結果を使うだけです。

# %% tags=["fold"] alt_en="A pipeline in two rows. In fit, the scaler learns from the log and the model stores it. In predict, new rows pass through the same scaler and model." alt_ja="パイプラインの 2 段の図。fit では、記録から標準化の値を求め、モデルが記録を覚える。predict では、新しいデータが同じ標準化とモデルを通る。"
# Diagram: a pipeline
top = [
    "fit:\nthe log",
    "learn mean and std,\nand standardize",
    "store the rows",
]
bottom = ["predict:\nnew rows", "standardize with\nthe same numbers", "vote"]
places = {text: (x, 0) for x, text in enumerate(top)}
places |= {text: (x, -1) for x, text in enumerate(bottom)}
arrows = [top[:2], top[1:], bottom[:2], bottom[1:]]
arrows += [[top[1], bottom[1]], [top[2], bottom[2]]]
helpers.figure("A pipeline learns only in fit", height=2.6)
helpers.plot_flow(places, arrows, colors=dict.fromkeys(bottom, helpers.ORANGE))
helpers.show()
#: Diagram: a pipeline => 図: パイプライン
#: fit:\nthe log => fit:\nこれまでの記録
#: learn mean and std,\nand standardize => 平均と標準偏差を求めて\n標準化する
#: store the rows => データを覚える
#: predict:\nnew rows => predict:\n新しいデータ
#: standardize with\nthe same numbers => 同じ平均と標準偏差で\n標準化する
#: vote => 多数決で答える
#: A pipeline learns only in fit => パイプラインが学習するのは、fit のときだけ

# %% [markdown] lang="en"
# `make_pipeline` takes the steps in order, and `StandardScaler` is our `standardize`.

# %% [markdown] lang="ja"
# パイプラインは、`make_pipeline` に処理を順に渡して作ります。`StandardScaler` が、自作の `standardize` にあたります。

# %%
model = make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=5))
model.fit(cakes, good)
guess = fit_predict(cakes, good, new_cakes, k=5)
assert_array_equal(model.predict(new_cakes), guess)
print(accuracy(new_good, guess))

# %% [markdown] lang="en"
# From 0.622 to 0.866, with the same data. To see why, color every oven setting by what the model answers there. The edge between the colors is the **decision boundary** (決定境界).

# %% [markdown] lang="ja"
# データは同じなのに、正解率は 0.622 から 0.866 に上がりました。理由を見るために、温度と時間の平面全体を、モデルの予測で塗り分けてみます。色の境目を**決定境界**（decision boundary）といいます。

# %% tags=["fold"] alt_en="Two maps of predictions. With raw features the regions are vertical stripes; standardized, they follow the curved band of good cakes." alt_ja="予測を塗り分けた 2 枚の図。そのままの説明変数では縦縞になり、標準化すると成功例の曲がった帯に沿う。"
# Figure: predictions without and with standardization
five = np.array([1, 3, 4, 5, 7])
assert_allclose(standardize(five, five)[0], [-1.5, -0.5, 0, 0.5, 1.5])
cake_baseline = dummy.score(new_cakes, new_good)
scores = [
    accuracy(new_good, raw_guess),
    cake_baseline,
    accuracy(new_good, guess),
]
assert_allclose(scores, [0.622, 0.655, 0.866])

title = "Without standardization, the model hardly sees the time"
axes = helpers.panels(title, ["raw", "standardized"], *OVEN_AXES, share=True)
for ax, fitted in zip(axes, [raw_model, model]):
    helpers.plot_regions(
        fitted.predict, cakes, good, OUTCOMES, resolution=90, ax=ax
    )
helpers.show()
#: Figure: predictions without and with standardization => 図: 標準化の有無と予測
#: Without standardization, the model hardly sees the time => 標準化しないと、焼き時間はほとんど無視される
#: raw => 標準化なし
#: standardized => 標準化あり

# %% [markdown] lang="en"
# The vertical stripes on the left show a model that goes by temperature alone. On the right it has found the band.

# %% [markdown] lang="ja"
# 左の図が縦縞になるのは、モデルがほぼ温度だけで判断しているからです。右の図では、成功例の帯をきちんと捉えています。

# %% [markdown] lang="en" tags=["deeper"]
# ### Why the unit disappears
#
# Why do the mean and the variance become 0 and 1? The divisor $s_j$ is the same in every row, so take it out of each sum. What remains is the mean deviation, which is 0, and the mean squared deviation, which is the variance $s_j^2$:
#
# $$
# \begin{aligned}
# \frac{1}{n} \sum_{i=1}^{n} z_{ij} &= \frac{1}{s_j} \cdot \frac{1}{n} \sum_{i=1}^{n} (x_{ij} - \bar{x}_j) = 0 \\
# \frac{1}{n} \sum_{i=1}^{n} z_{ij}^2 &= \frac{1}{s_j^2} \cdot \frac{1}{n} \sum_{i=1}^{n} (x_{ij} - \bar{x}_j)^2 = 1
# \end{aligned}
# $$
#
# Going from hours to minutes multiplies $x_{ij}$, $\bar{x}_j$ and $s_j$ all by 60, which cancels in $z_{ij}$. Try it on the six cakes, with their times in hours.

# %% [markdown] lang="ja"
# ### 単位の影響が消える理由
#
# 平均が 0、分散が 1 になることを確かめましょう。$s_j$ はどの行でも同じ値なので、和の外に出せます。残るのは、ずれの平均と、ずれの二乗の平均です。前者は 0、後者は分散 $s_j^2$ です。
#
# $$
# \begin{aligned}
# \frac{1}{n} \sum_{i=1}^{n} z_{ij} &= \frac{1}{s_j} \cdot \frac{1}{n} \sum_{i=1}^{n} (x_{ij} - \bar{x}_j) = 0 \\
# \frac{1}{n} \sum_{i=1}^{n} z_{ij}^2 &= \frac{1}{s_j^2} \cdot \frac{1}{n} \sum_{i=1}^{n} (x_{ij} - \bar{x}_j)^2 = 1
# \end{aligned}
# $$
#
# 単位を「時間」から「分」に直すと、$x_{ij}$、$\bar{x}_j$、$s_j$ はどれも 60 倍になりますが、$z_{ij}$ では約分されて消えます。6 個のケーキの焼き時間を「時間」に直して、試してみましょう。

# %%
X_hours, query_hours = X_six / [1, 60], query / [1, 60]
Z_hours, _ = standardize(X_hours, query_hours)
Z_minutes, _ = standardize(X_six, query)
assert_allclose(Z_hours, Z_minutes, atol=1e-9)
distances(X_hours, query_hours).round(2)

# %% [markdown] lang="en"
# In raw hours, cake E, which stayed in the oven 20 minutes too long, is the nearest, at 0.33. After standardizing, hours and minutes give the same table.
#
# Two cautions. A constant column has $s_j = 0$ and cannot be standardized, so drop it. And scikit-learn divides by $n$, as we do, so to match it with pandas' `std`, pass [`ddof=0`](A4_probability.ipynb#samples).

# %% [markdown] lang="ja"
# 標準化しないと、20 分も長く焼いたケーキ E までの距離が 0.33 になり、E が最も近いことになってしまいます。標準化した表は、単位が時間でも分でも同じです。
#
# 注意点が 2 つあります。値が一定の列は $s_j = 0$ となって標準化できないので、取り除きます。また、scikit-learn は、本文と同じく $n$ で割って分散を求めます。pandas の `std` で同じ値を得るには、[`ddof=0`](A4_probability.ipynb#samples) を指定します。

# %% [markdown] lang="en" section="generalization"
# ## Fitting is not generalizing
#
# Now for $k$. The examples that a model learns from are its **training data** (訓練データ), and the obvious idea is to pick the $k$ that does best on them.

# %% [markdown] lang="ja"
# ## 当てはまりのよさと汎化性能
#
# 次は $k$ を決めましょう。モデルの学習に使うデータを**訓練データ**（training data）といいます。すぐに思いつくのは、訓練データで最も成績のよい $k$ を選ぶ方法です。

# %%
for k in [1, 5, 25]:
    y_hat = fit_predict(cakes, good, cakes, k)
    print(f"k = {k}: {accuracy(good, y_hat)}")

# %% [markdown] lang="en"
# With $k = 1$ we are right 100% of the time! Should we be pleased? Move the slider, and watch the boundary and the score on our new cakes.

# %% [markdown] lang="ja"
# $k = 1$ で、正解率 100% が出ました。喜んでよいのでしょうか。スライダーを動かして、境界の形と、新しいケーキでの正解率がどう変わるかを見てください。

# %% tags=["fold"] alt_en="Prediction regions for one neighbor. The boundary is ragged and bends around single points." alt_ja="近傍を 1 つにしたときの予測領域。境界はぎざぎざで、個々の点を回り込んでいる。"
# Figure: the boundary for each k
cake_models, on_training, on_new = {}, {}, {}
for k in [1, 3, 5, 9, 15, 25, 45, 75, 125]:
    voter = KNeighborsClassifier(k, algorithm="brute")
    cake_models[k] = make_pipeline(StandardScaler(), voter).fit(cakes, good)
    on_training[k] = cake_models[k].score(cakes, good)
    on_new[k] = cake_models[k].score(new_cakes, new_good)


def draw_regions(k: int = 1) -> None:
    seen, unseen = on_training[k], on_new[k]
    title = (
        f"k = {k}: {seen:.3f} on the training cakes, {unseen:.3f} on new ones"
    )
    helpers.figure(title, *OVEN_AXES)
    predict = cake_models[k].predict
    helpers.plot_regions(predict, cakes, good, OUTCOMES, resolution=60)
    helpers.show()


helpers.sliders(draw_regions, {"k": "neighbors k"}, k=list(cake_models))
#: Figure: the boundary for each k => 図: k と決定境界
#: k = {k}: {seen:.3f} on the training cakes, {unseen:.3f} on new ones => k = {k} の正解率は、訓練データで {seen:.3f}、新しいケーキで {unseen:.3f}
#: neighbors k => 近傍の数 k

# %% [markdown] lang="en"
# The perfect score is empty: each training cake's nearest neighbor is itself. The boundary bends around every cake that was merely lucky or unlucky, and those bends are wrong for the next cake.
#
# What we want is **generalization performance** (汎化性能): how well the model does on cases that it has not seen. The share that it gets wrong on its training data is the **training error** (訓練誤差), and the share on endless new data is the **generalization error** (汎化誤差). The figure puts $k$ on a [log scale](A3_derivatives.ipynb#exp-log). Look at where each curve peaks.

# %% [markdown] lang="ja"
# この満点には意味がありません。訓練データの各点にとって、最も近い点は自分自身だからです。これが、冒頭のプログラムの正体です。境界は、たまたま成功したり失敗したりしただけのケーキまで律儀に回り込んでいます。こうした凹凸は、次に焼くケーキには通用しません。
#
# 本当に高めたいのは、未知のデータに対する性能、すなわち**汎化性能**（はんかせいのう、generalization performance）です。性能は、間違える割合で表すこともあります。訓練データで間違える割合が**訓練誤差**（training error）、新しいデータを無限に集めたときに間違える割合が**汎化誤差**（generalization error）です。次の図で、2 本の曲線がそれぞれどこで最大になるかを見てください。横軸は[対数目盛](A3_derivatives.ipynb#exp-log)です。

# %% tags=["fold"] alt_en="Accuracy against k. The training curve starts at 1 and falls; the curve for new cakes peaks at moderate k and then falls to the baseline." alt_ja="k に対する正解率。訓練データの曲線は 1 から下がっていく。新しいケーキの曲線は中程度の k で最大になり、その後ベースラインまで下がる。"
# Figure: accuracy on training cakes and on new ones
assert on_training[1] == 1 and on_new[9] == max(on_new.values())
assert_allclose([on_new[1], on_new[9]], [0.827, 0.867])
assert on_new[125] == cake_baseline and good.sum() == 62

title = "The best fit is not the best model"
ax = helpers.figure(title, "neighbors k", "accuracy")
curves = {
    "training cakes": [*on_training.values()],
    "new cakes": [*on_new.values()],
}
helpers.plot_curves(list(on_new), curves, log_x=True)
ax.axhline(cake_baseline, color=helpers.GRAY, linestyle=":", label="baseline")
ax.set_xticks(list(on_new))
helpers.show()
#: Figure: accuracy on training cakes and on new ones => 図: 訓練データと新しいケーキでの正解率
#: The best fit is not the best model => 訓練データに最もよく合うモデルが、最良とは限らない
#: neighbors k => 近傍の数 k
#: accuracy => 正解率
#: training cakes => 訓練データ
#: new cakes => 新しいケーキ
#: baseline => ベースライン

# %% [markdown] lang="en"
# On new cakes, $k = 1$ scores only 0.827, and $k = 9$ scores 0.867. The left end shows **overfitting** (過学習): the model is so flexible that it learns the luck, and the sign is a wide gap between the curves. The right end shows **underfitting** (未学習): it is too stiff to learn even the pattern, and both curves are low. At $k = 125$ the 62 good cakes can never win a vote, and the model has turned into the baseline.
#
# Most models have a dial like this, and the training score cannot tell you where to set it.

# %% [markdown] lang="ja"
# 新しいケーキでの正解率は、$k = 1$ では 0.827 にとどまり、$k = 9$ では 0.867 です。図の左端で起きているのが**過学習**（overfitting、過剰適合）です。モデルが柔軟すぎて、偶然のばらつき（ノイズ）まで覚えてしまった状態で、2 本の曲線が大きく離れます。右端は**未学習**（underfitting、過少適合）です。モデルが単純すぎて本来の傾向さえ捉えられず、どちらの曲線も低くなります。$k = 125$ では、62 個しかない成功例は多数決で決して勝てず、モデルはベースラインと同じになります。
#
# たいていのモデルには、この $k$ のように、柔軟さを調節するつまみがあります。つまみをどこに合わせればよいかは、訓練データでの成績からはわかりません。

# %% [markdown] lang="en" section="hold-out"
# ## The hold-out method
#
# In real life nobody bakes us a thousand new cakes. But we can hide some of the ones we have. The **hold-out method** (ホールドアウト法) splits the rows at random, trains on one part, and scores on the other, the **test data** (テストデータ). To the model, those rows are as good as new. [`permutation`](A1_numpy_and_pandas.ipynb#random) shuffles the row numbers, and we keep the first 50 for the test.

# %% [markdown] lang="ja"
# ## ホールドアウト法
#
# 現実には、新しいケーキを 1000 個も焼いてくれる人はいません。しかし、手元のデータの一部を隠しておくことならできます。データを無作為に 2 つに分け、一方で学習し、もう一方の**テストデータ**（test data）で評価します。これが**ホールドアウト法**（hold-out method）です。学習に使っていないデータは、モデルにとって未知のデータと同じです。[`permutation`](A1_numpy_and_pandas.ipynb#random) で行番号をシャッフルし、先頭の 50 個をテスト用にしてみましょう。

# %%
order = np.random.default_rng(0).permutation(200)
test, train = order[:50], order[50:]
y_hat = fit_predict(cakes[train], good[train], cakes[test], k=5)
print(accuracy(good[test], y_hat))

# %% [markdown] lang="en"
# That comes close to the 0.866 above, without one new cake. scikit-learn's `train_test_split` shuffles and cuts in one call, and returns the training and test parts of the features, and then those of the target. `test_size` is a number of rows, or a share if it is below 1. `random_state` is the seed, and we try four.

# %% [markdown] lang="ja"
# 新しいケーキを焼かなくても、先ほどの 0.866 に近い見積もりが得られました。scikit-learn の `train_test_split` を使うと、シャッフルと分割を一度に行えます。戻り値は 4 つで、説明変数の訓練用とテスト用、目的変数の訓練用とテスト用の順です。`test_size` には、テスト用の件数か、1 未満の割合を指定します。`random_state` はシードで、ここでは 4 通りを試します。

# %%
for split in range(4):
    X_train, X_test, y_train, y_test = train_test_split(
        cakes, good, test_size=50, random_state=split
    )
    print(accuracy(y_test, fit_predict(X_train, y_train, X_test, k=5)))

# %% [markdown] lang="en"
# Four splits of the same log do not agree. A test score is a measurement, with an error of its own. For an accuracy $p$ measured on $m$ rows, the [standard error](A4_probability.ipynb#standard-error) is
#
# $$
# \mathrm{SE} = \sqrt{\frac{p (1 - p)}{m}}
# $$
#
# With $p = 0.866$ and $m = 50$ that is 0.048. About 95% of measurements land within two standard errors of the truth, so our score can be off by almost 0.1. (In practice the measured accuracy stands in for $p$. The rule of two standard errors fails when $m$ is tiny, or $p$ is very near 0 or 1.)
#
# The figure scores one model on 2000 random test sets. How many rows does it take to halve the spread?

# %% [markdown] lang="ja"
# 同じ記録を使っても、分け方によって結果が変わります。テストのスコアも測定値なので、誤差を含むのです。正解率 $p$ を $m$ 件のデータで測るとき、[標準誤差](A4_probability.ipynb#standard-error)は次の式で求まります。
#
# $$
# \mathrm{SE} = \sqrt{\frac{p (1 - p)}{m}}
# $$
#
# $p = 0.866$、$m = 50$ なら 0.048 です。測定値の約 95% は、真の値から標準誤差の 2 倍以内に収まります。つまり、スコアは 0.1 近くずれても不思議ではありません。実際には真の $p$ はわからないので、測定した正解率で代用します。なお、$m$ がごく小さいときや、$p$ が 0 や 1 にごく近いときは、標準誤差の 2 倍という目安は当てになりません。
#
# 次の図は、同じモデルを 2000 通りのテストデータで測った結果です。ばらつきを半分にするには何件必要か、スライダーで調べてください。

# %% tags=["fold"] alt_en="The accuracies measured on many test sets of 50 rows spread from about 0.7 to 1, mostly within two standard errors of the true value." alt_ja="50 件のテストデータで繰り返し測った正解率の分布。約 0.7 から 1 まで広がり、大半は真の値から標準誤差の 2 倍以内にある。"
# Figure: the luck of a test set, drawn from the new cakes
was_right = guess == new_good


def measure_often(m: int) -> Array:
    return np.random.default_rng(0).choice(was_right, (2000, m)).mean(axis=1)


def draw_luck(m: int = 50) -> None:
    p = was_right.mean()
    error = np.sqrt(p * (1 - p) / m)
    title = f"Tested on {m} rows, the standard error is {error:.3f}"
    ax = helpers.figure(title, "measured accuracy", "number of test sets")
    band = (p - 2 * error, p + 2 * error)
    ax.axvspan(*band, color=helpers.GRAY, alpha=0.15, label="±2 SE")
    measured, counts = np.unique(measure_often(m), return_counts=True)
    ax.vlines(measured, 0, counts, color=helpers.BLUE, linewidth=3)
    ax.axvline(p, color=helpers.ORANGE, linestyle="--", label="true accuracy")
    ax.set(xlim=(0.55, 1.02), ylim=(0, None))
    helpers.show()


off_by = measure_often(50) - 0.866
assert_allclose([off_by.std(), np.sqrt(0.866 * 0.134 / 50)], 0.048, rtol=0.05)
assert_allclose(np.mean(np.abs(off_by) < 2 * 0.048), 0.95, atol=0.02)
helpers.sliders(draw_luck, {"m": "test rows m"}, m=[25, 50, 100, 200, 400, 800])
#: Figure: the luck of a test set, drawn from the new cakes => 図: テストデータ（新しいケーキから抽出）によるスコアのばらつき
#: Tested on {m} rows, the standard error is {error:.3f} => {m} 件でテストすると、標準誤差は {error:.3f}
#: measured accuracy => 測定した正解率
#: number of test sets => その値が出た回数
#: ±2 SE => 標準誤差の 2 倍以内
#: true accuracy => 真の正解率
#: test rows m => テストの件数 m

# %% [markdown] lang="en"
# It takes four times the rows. A large test set measures precisely, but its rows are missing from training. Holding out 20 to 30% is a common compromise.

# %% [markdown] lang="ja"
# ばらつきを半分にするには、4 倍の件数が必要です。テストデータを増やせば正確に測れますが、その分だけ学習に使えるデータが減ります。全体の 20〜30% をテスト用にするのが、よくある落としどころです。

# %% [markdown] lang="en"
# ### Training, validation and test data
#
# May we try every $k$ on the test rows and keep the best? No. Choosing is a form of learning, and the winner would be partly the one that got lucky on those rows. So we split the training rows again, and choose on the **validation data** (検証データ). For a student, training data is the textbook, validation data the mock exams, and test data the real exam, taken once.

# %% [markdown] lang="ja"
# ### 訓練データ・検証データ・テストデータ
#
# では、いろいろな $k$ をテストデータで試して、最良のものを選んでよいでしょうか。それはいけません。選ぶことも学習の一種で、そのデータでたまたま運のよかった候補が選ばれやすいからです。そこで訓練データをもう一度分けて、候補を選ぶための**検証データ**（validation data）を用意します。受験勉強でいえば、訓練データは教科書、検証データは模擬試験、テストデータは一度きりの本番です。

# %% tags=["fold"] alt_en="Two bars of rows. The first is cut into training and test data; in the second, part of the training data has become validation data." alt_ja="データの分け方を示す 2 本の帯。1 本目は訓練データとテストデータに分かれ、2 本目では訓練データの一部が検証データになっている。"
# Diagram: the hold-out method
plans = {
    "only measuring": ["training: fit", "training: fit", "test: measure once"],
    "choosing too": [
        "training: fit",
        "validation: choose",
        "test: measure once",
    ],
}
helpers.figure("Validation rows come out of the training rows", height=2.2)
helpers.plot_blocks(plans, [100, 50, 50])
helpers.show()
#: Diagram: the hold-out method => 図: ホールドアウト法
#: only measuring => 性能を測るだけ
#: choosing too => 候補も選ぶ
#: training: fit => 訓練データ（学習する）
#: validation: choose => 検証データ（選ぶ）
#: test: measure once => テストデータ（一度だけ測る）
#: Validation rows come out of the training rows => 検証データは、訓練データの中から取り分ける

# %% [markdown] lang="en"
# As in the lower bar, we cut the last split's 150 training cakes into 100 and 50, and compare three values of $k$.

# %% [markdown] lang="ja"
# 図の下の段のとおりに、やってみましょう。先ほどの最後の分割の訓練データ 150 個を、100 個と 50 個に分けて、3 通りの $k$ を比べます。

# %%
X_fit, X_valid, y_fit, y_valid = train_test_split(
    X_train, y_train, test_size=50, random_state=0
)
for k in [1, 5, 25]:
    y_hat = fit_predict(X_fit, y_fit, X_valid, k)
    print(f"k = {k}: {accuracy(y_valid, y_hat)}")

# %% [markdown] lang="en"
# Unlike the training score, the validation score is not fooled by $k = 1$, and picks $k = 5$. Its rows may now rejoin the training rows for the final fit, which the last split above already tested: 0.86. But the choice was coarse, since with 50 rows a single cake is worth 0.02.

# %% [markdown] lang="ja"
# 訓練データで選んだときと違い、今度は $k = 5$ が選ばれました。$k$ が決まったら、検証データを訓練データに戻して学習し直し、テストデータで測ります。先ほどの最後の分割がちょうどこの計算で、結果は 0.86 でした。ただし、この選び方はかなり粗いものです。50 件では、ケーキ 1 個の当たり外れで、スコアが 0.02 も動きます。

# %% [markdown] lang="en" section="cross-validation"
# ## Cross-validation
#
# Cutting a small data set in three leaves each part too small. **Cross-validation** (交差検証, CV) lets the rows take turns. Divide them into $K$ parts of nearly equal size, called folds. In each round, validate on one fold, with a fresh model trained on all the others. The CV score is the mean of the $K$ scores. This is **k-fold cross-validation** (k分割交差検証); our capital $K$ keeps it apart from the number of neighbors. Follow the validation fold down the diagram.

# %% [markdown] lang="ja"
# ## 交差検証
#
# 少ないデータを 3 つに分けると、どの部分も小さくなりすぎます。**交差検証**（cross-validation, CV）は、役割を交代させて、データを無駄なく使う方法です。まずデータを、ほぼ同じ大きさの $K$ 個のグループに分けます。このグループをフォールド（fold）と呼びます。各回では、1 つのフォールドを検証用に残し、ほかのすべてでモデルを一から学習します。$K$ 回のスコアの平均が、交差検証のスコアです。
#
# これを **k分割交差検証**（k-fold cross-validation）といいます。近傍の数と区別するため、この章では分割数を大文字の $K$ で表します。次の図で、検証データの位置が移っていく様子を見てください。

# %% tags=["fold"] alt_en="Five rounds, in each of which another fold is the validation data. The test data is set aside throughout, and a last row trains on all five folds." alt_ja="5 回のそれぞれで、別のフォールドが検証データになる。テストデータは終始取り分けてあり、最後の行では 5 つのフォールドすべてで学習する。"
# Diagram: 5-fold cross-validation
plans = {}
for j in range(5):
    roles = ["validation" if fold == j else "training" for fold in range(5)]
    plans[f"round {j + 1}"] = roles + ["test (kept for the end)"]
plans["final model"] = ["training"] * 5 + ["test (kept for the end)"]
helpers.figure("Each fold is the validation data once", height=3.4)
helpers.plot_blocks(plans, [30, 30, 30, 30, 30, 50])
helpers.show()
#: Diagram: 5-fold cross-validation => 図: 5 分割交差検証
#: validation => 検証データ
#: training => 訓練データ
#: round {j + 1} => {j + 1} 回目
#: test (kept for the end) => テストデータ（最後まで使わない）
#: final model => 最終モデル
#: Each fold is the validation data once => どのフォールドも、1 回ずつ検証データになる

# %% [markdown] lang="en"
# Test rows take no part; for the cakes, the 1000 new ones have that role. Try it by hand, with one neighbor and $K = 3$. The rows are $x = 1, 2, 4, 6, 11, 12$, with labels $0, 0, 0, 1, 1, 1$.
#
# | Round | Validation $x$ | Nearest training $x$ | Predictions | Truth | Accuracy |
# |---|---|---|---|---|---|
# | 1 | 1, 2 | 4, 4 | 0, 0 | 0, 0 | 1 |
# | 2 | 4, 6 | 2, 2 | 0, 0 | 0, 1 | 0.5 |
# | 3 | 11, 12 | 6, 6 | 1, 1 | 1, 1 | 1 |
#
# The CV score is $(1 + 0.5 + 1) / 3 = 5/6$. In code, a round is a pair: the row numbers to train on, and those to validate on. `np.array_split` cuts the numbers into a list of folds. `+` joins the [slices](A1_numpy_and_pandas.ipynb#indexing) of that list before and after fold `j`, and [`np.concatenate`](A1_numpy_and_pandas.ipynb#arrays) makes them one array. The first line only gives a long annotation the short name `Rounds`.

# %% [markdown] lang="ja"
# テストデータは、交差検証には加わりません。ケーキの例では、新しい 1000 個をテストデータとし、記録の 200 個すべてを交差検証に使うことにします。その前に、小さな例を手で計算しましょう。データは $x = 1, 2, 4, 6, 11, 12$、ラベルは $0, 0, 0, 1, 1, 1$ です。近傍の数を 1、分割数を $K = 3$ とします。
#
# | 回 | 検証データの $x$ | 最も近い訓練データの $x$ | 予測 | 正解 | 正解率 |
# |---|---|---|---|---|---|
# | 1 | 1, 2 | 4, 4 | 0, 0 | 0, 0 | 1 |
# | 2 | 4, 6 | 2, 2 | 0, 0 | 0, 1 | 0.5 |
# | 3 | 11, 12 | 6, 6 | 1, 1 | 1, 1 | 1 |
#
# 交差検証のスコアは $(1 + 0.5 + 1) / 3 = 5/6$ です。コードでは、各回を、訓練用の行番号と検証用の行番号の組で表します。`np.array_split` は、行番号を $K$ 個のフォールドに切り分けて、リストにします。`j` 番目より前と後を[スライス](A1_numpy_and_pandas.ipynb#indexing)で取り出して `+` で連結し、[`np.concatenate`](A1_numpy_and_pandas.ipynb#arrays) で 1 本の配列にすると、訓練用の行番号になります。セルの 1 行目は、長い型アノテーションに `Rounds` という短い名前を付けているだけです。

# %% tags=["definition"]
Rounds = list[tuple[Array, Array]]  # a list of (train, valid) pairs


def take_turns(parts: list[Array]) -> Rounds:
    rounds = []
    for j in range(len(parts)):
        train = np.concatenate(parts[:j] + parts[j + 1 :])
        rounds.append((train, parts[j]))
    return rounds


def k_fold(n: int, K: int) -> Rounds:
    return take_turns(np.array_split(np.arange(n), K))


#: a list of (train, valid) pairs => (訓練用, 検証用) の組のリスト

# %%
k_fold(6, 3)

# %% [markdown] lang="en"
# These are the table's three rounds. Now score each round, and compare with scikit-learn's `cross_val_score`, which fits a fresh copy of our pipeline every time. `cv` says how to split, and `KFold(5)` splits as our `k_fold` does.

# %% [markdown] lang="ja"
# 表の 3 回分の分け方が、行番号で得られました。あとは、各回で学習して正解率を測るだけです。ケーキの記録で、scikit-learn の `cross_val_score` と比べましょう。こちらも、渡したパイプラインを毎回一から学習し直します。分け方は `cv` で指定します。`KFold(5)` は、自作の `k_fold` と同じ分け方です。


# %% tags=["definition"]
def cv_scores(
    X: Array, y: Array, rounds: Rounds, k: int, scale: bool = True
) -> Array:
    scores = []
    for train, valid in rounds:
        y_hat = fit_predict(X[train], y[train], X[valid], k, scale)
        scores.append(accuracy(y[valid], y_hat))
    return np.array(scores)


# %%
ours = cv_scores(cakes, good, k_fold(200, 5), k=5)
assert_allclose(ours, cross_val_score(model, cakes, good, cv=KFold(5)))
print(ours, ours.mean().round(3))

# %% [markdown] lang="en"
# They agree, round for round. The mean, 0.895, is steadier than any one round, at the price of $K$ fits. The usual $K$ is 5 or 10. The extreme $K = n$ is **leave-one-out cross-validation** (一つ抜き交差検証, LOOCV).
#
# ### Stratified folds
#
# A fold may get too few rows of a class, or none. **Stratified k-fold cross-validation** (層化k分割交差検証) gives every fold the class proportions of the whole. It works like dealing cards: shuffle, sort by class, and hand the rows out in turn. The slice `[j::K]` takes every $K$-th row from position $j$. `kind="stable"` keeps the shuffled order within each class, and a [list comprehension](A1_numpy_and_pandas.ipynb#python) collects the folds.

# %% [markdown] lang="ja"
# 各回のスコアまで一致しました。平均の 0.895 は、1 回だけのスコアより安定した値です。その代わり、学習は $K$ 回必要になります。ふつうは $K$ を 5 か 10 にします。最大の $K = n$ にしたものは、**一つ抜き交差検証**（leave-one-out cross-validation, LOOCV）と呼ばれます。
#
# ### 層化
#
# 分け方によっては、あるクラスがほとんど入らないフォールドができます。**層化k分割交差検証**（stratified k-fold cross-validation）では、どのフォールドでも、クラスの比率が全体とほぼ同じになるようにします。やり方はトランプを配るのと同じです。シャッフルしてからクラスごとに並べ、各フォールドに 1 件ずつ順に配ります。配る操作がスライス `[j::K]` で、位置 $j$ から始めて、$K$ 件ごとに 1 件を取り出します。これを[リスト内包表記](A1_numpy_and_pandas.ipynb#python)で $K$ 回繰り返します。`kind="stable"` は、同じクラスの中ではシャッフルした順序を保つ、という指定です。


# %% tags=["definition"]
def stratified_k_fold(y: Array, K: int, seed: int) -> Rounds:
    shuffled = np.random.default_rng(seed).permutation(len(y))
    deck = shuffled[np.argsort(y[shuffled], kind="stable")]  # class 0 first
    parts = [deck[j::K] for j in range(K)]
    return take_turns(parts)


#: class 0 first => クラス 0 を先に並べる

# %% [markdown] lang="en"
# Here are 30 cakes, with the good ones last. Count the orange triangles in each round.

# %% [markdown] lang="ja"
# 成功例が最後に来るように並べた 30 個のケーキで試します。各回のオレンジの三角を数えてみてください。

# %% tags=["fold"] alt_en="Five rounds over 30 sorted rows. Four of the consecutive folds hold a single class, while every stratified fold holds four failed cakes and two good ones." alt_ja="並べ替えた 30 件に対する 5 回の分割。連続したフォールドではクラスが偏るが、層化したフォールドはどれも失敗 4 件と成功 2 件を含む。"
# Figure: consecutive and stratified folds
by_hand = np.c_[[1, 2, 4, 6, 11, 12]], np.repeat([0, 1], 3)
assert_allclose(cv_scores(*by_hand, k_fold(6, 3), k=1), [1, 0.5, 1])

y_sorted = np.repeat([0, 1], [20, 10])
dealt = stratified_k_fold(y_sorted, 5, seed=0)
for rounds in dealt, list(StratifiedKFold(5).split(y_sorted, y_sorted)):
    for train, valid in rounds:
        assert list(np.bincount(y_sorted[valid])) == [4, 2]

title = "Stratified folds each get their share of both classes"
subtitles = ["consecutive", "stratified"]
axes = helpers.panels(title, subtitles, "row", "round", height=3.4, share=True)
for ax, rounds in zip(axes, [k_fold(30, 5), dealt]):
    scored = []
    for j, (train, valid) in enumerate(rounds, 1):
        heights = np.full(len(train), j)
        ax.plot(train, heights, ".", color=helpers.GRAY, label="training")
        scored += [(row, j) for row in valid]
    names = ["validation: failed", "validation: good"]
    helpers.plot_classes(scored, y_sorted[np.array(scored)[:, 0]], names, ax=ax)
    ax.set(yticks=range(1, 6), ylim=(5.5, 0.5))
helpers.show()
#: Figure: consecutive and stratified folds => 図: 先頭から区切ったフォールドと、層化したフォールド
#: Stratified folds each get their share of both classes => 層化すると、どのフォールドにも全体と同じ比率で各クラスが入る
#: consecutive => 先頭から区切る
#: stratified => 層化
#: row => 行番号
#: round => 何回目か
#: training => 訓練データ
#: validation: failed => 検証データ（失敗）
#: validation: good => 検証データ（成功）

# %% [markdown] lang="en"
# On the left, three rounds have no good cake to validate on. On the right each has two, as with scikit-learn's `StratifiedKFold`. For classification, stratify as a matter of course; `train_test_split` does it with `stratify=y`.

# %% [markdown] lang="ja"
# 左では、検証データに成功例が 1 つもない回が 3 回あります。右ではどの回にも 2 つずつ入っていて、scikit-learn の `StratifiedKFold` と同じ配分です。分類では、層化するのを基本にしましょう。`train_test_split` でも、`stratify=y` を指定すれば層化できます。
#
# %% [markdown] lang="en" tags=["deeper"]
# ### How much steadier cross-validation is
#
# Is the extra work worth it? Split the log in 50 different ways, and compare how much the answer moves: that of a single round, which is a hold-out, and the mean of all five.

# %% [markdown] lang="ja"
# ### 交差検証でスコアはどれだけ安定するか
#
# 交差検証には、手間に見合う効果があるのでしょうか。記録の分け方を 50 通り試して、結果のぶれを比べてみます。比べるのは、1 回分だけのスコア（ホールドアウト法にあたります）と、5 回の平均です。

# %%
singles, means = [], []
for split in range(50):
    five_scores = cv_scores(cakes, good, stratified_k_fold(good, 5, split), k=5)
    singles.append(five_scores[0])
    means.append(five_scores.mean())
assert np.std(means) < np.std(singles) / 2
print(f"standard deviation of a hold-out: {np.std(singles):.3f}")
print(f"standard deviation of a CV score: {np.std(means):.3f}")
#: standard deviation of a hold-out: {np.std(singles):.3f} => ホールドアウト法の標準偏差: {np.std(singles):.3f}
#: standard deviation of a CV score: {np.std(means):.3f} => 交差検証の標準偏差: {np.std(means):.3f}

# %% [markdown] lang="en"
# Cross-validation moves less than half as much. It removes most of the luck of the split, though not the luck of which 200 cakes are in the log.
#
# Each round trains on only $(K - 1) / K$ of the rows. With a small $K$, the score is therefore somewhat pessimistic.

# %% [markdown] lang="ja"
# 交差検証のぶれは、ホールドアウト法の半分未満です。分け方による運不運は、これでほとんど取り除けます。ただし、手元の記録がたまたまこの 200 個だったことによる誤差は残ります。
#
# なお、各回の学習に使えるのは、全体の $(K - 1) / K$ のデータだけです。そのため、$K$ が小さいと、スコアは実力よりやや低めに出ます。

# %% [markdown] lang="en" section="grid-search"
# ## Hyperparameters and grid search
#
# A number that training works out from the data, like the means in our scaler, is a **parameter** (パラメータ). A setting that we fix before training, like $k$ or whether to standardize, is a **hyperparameter** (ハイパーパラメータ).
#
# **Grid search** (グリッドサーチ) cross-validates every combination of settings on the same folds, and keeps the best. With 9 values of $k$, scaling on or off, and 5 folds, that makes $9 \times 2 \times 5 = 90$ fits. We collect the scores in a [pandas table](A1_numpy_and_pandas.ipynb#pandas), and `nlargest` shows the top three.

# %% [markdown] lang="ja"
# ## ハイパーパラメータとグリッドサーチ
#
# 標準化に使う平均のように、学習によってデータから決まる値を**パラメータ**（parameter）といいます。これに対して、$k$ の値や標準化の有無のように、学習の前に人が決めておく設定を**ハイパーパラメータ**（hyperparameter）といいます。
#
# **グリッドサーチ**（grid search）では、設定のすべての組み合わせを同じフォールドで交差検証して、最良のものを選びます。$k$ が 9 通り、標準化の有無で 2 通り、フォールドが 5 つなら、学習は $9 \times 2 \times 5 = 90$ 回です。スコアを [pandas の表](A1_numpy_and_pandas.ipynb#pandas)にまとめて、`nlargest` で上位 3 つを見てみましょう。

# %%
cake_ks = [1, 3, 5, 9, 15, 25, 45, 75, 125]
results = []
for k in cake_ks:
    for scale in [True, False]:
        score = cv_scores(cakes, good, k_fold(200, 5), k, scale).mean()
        results.append([k, scale, score])
tried = pd.DataFrame(results, columns=["k", "scale", "score"])
tried.nlargest(3, "score")

# %% [markdown] lang="en"
# The winner is $k = 5$, standardized. In scikit-learn the search is `GridSearchCV`, which then refits the winner on all the rows. The values to try go in a [dictionary](A1_numpy_and_pandas.ipynb#python). Each key is a step's name in lower case, two underscores, and the setting's name. `with_std=False` leaves the distances unscaled.
#
# scikit-learn keeps what `fit` found in attributes that end in an underscore. Here `cv_results_` holds all the scores, and `best_params_` the winning settings.

# %% [markdown] lang="ja"
# 1 位は、標準化ありの $k = 5$ です。scikit-learn では `GridSearchCV` を使います。探索のあと、1 位の設定で、渡したデータ全体から学習し直すところまで行ってくれます。試す値は[辞書](A1_numpy_and_pandas.ipynb#python)で渡します。キーは、`StandardScaler` などの処理の名前を小文字にしたものと引数名を、アンダースコア 2 つでつないで書きます。`with_std=False` は標準偏差で割らないという指定で、距離は標準化なしの場合と同じになります。
#
# scikit-learn では、`fit` で求めた結果は、名前の末尾にアンダースコアが付いた属性に入ります。`cv_results_` はすべてのスコア、`best_params_` は 1 位の設定です。

# %%
grid = {
    "kneighborsclassifier__n_neighbors": cake_ks,
    "standardscaler__with_std": [True, False],
}
cake_search = GridSearchCV(model, grid, cv=KFold(5)).fit(cakes, good)
assert_allclose(cake_search.cv_results_["mean_test_score"], tried["score"])
cake_search.best_params_

# %% [markdown] lang="en"
# All 18 scores agree. (Despite the name `mean_test_score`, they are validation scores.) Look at the whole grid: which choice matters more?

# %% [markdown] lang="ja"
# 18 個のスコアがすべて一致しました（`mean_test_score` という名前ですが、中身は検証データでのスコアです）。1 位だけでなく、表の全体も眺めましょう。$k$ と標準化では、どちらの影響が大きいでしょうか。

# %% tags=["fold"] alt_en="A heat map of CV accuracy for nine values of k, with and without standardization. Only standardized models with k up to 25 score above 0.8." alt_ja="9 通りの k と標準化の有無に対する交差検証の正解率のヒートマップ。0.8 を超えるのは、標準化ありで k が 25 以下の場合だけ。"
# Figure: the whole grid
table = tried.pivot(index="scale", columns="k", values="score").iloc[::-1]
with_scaling, without = table.to_numpy()
assert_allclose([with_scaling[:6].min(), with_scaling.max()], [0.850, 0.895])
assert_allclose([without.max(), np.mean(good == 0)], 0.690)
assert_allclose(cake_search.score(new_cakes, new_good), 0.866)

title = "CV accuracy: scaling matters more than the exact k"
helpers.figure(title, "neighbors k", height=2.6)
helpers.plot_matrix(table.set_axis(["standardized", "raw"]), digits=3)
helpers.show()
#: Figure: the whole grid => 図: すべての組み合わせのスコア
#: CV accuracy: scaling matters more than the exact k => 交差検証の正解率は、k の細かい違いより標準化の有無で決まる
#: neighbors k => 近傍の数 k
#: standardized => 標準化あり
#: raw => 標準化なし

# %% [markdown] lang="en"
# Standardized, every $k$ up to 25 scores 0.850 or more. Raw, none beats the log's baseline of 0.690. Without seeing one new cake, the search has found a model that scores 0.866 on them, where the best $k$ scored 0.867. Its CV score of 0.895 promised more; {ref:mistakes} shows why a winner's score tends to be too high.
#
# Our values of $k$ grow by a roughly constant factor, which covers a wide range cheaply. Still, the combinations multiply with each hyperparameter. With many, **random search** (ランダムサーチ) tries a fixed number at random, and **Bayesian optimization** (ベイズ最適化) uses the scores so far to decide what to try next.

# %% [markdown] lang="ja"
# 標準化すると、$k$ が 25 以下ならどれでも 0.850 以上です。標準化しないと、どの $k$ でも、この記録でのベースライン 0.690 を超えません。選ばれたモデルの、新しいケーキでの正解率は 0.866 です。新しいケーキを 1 つも見ずに、最良の $k$ での 0.867 とほぼ同じ成績に届きました。ただし、交差検証のスコア 0.895 には及びません。1 位のスコアが高めに出やすい理由は、{ref:mistakes} で説明します。
#
# $k$ の候補は、ほぼ一定の倍率で増やしています。少ない候補で、広い範囲を調べられるからです。それでも組み合わせの数は、ハイパーパラメータが増えるたびに掛け算で増えます。多すぎるときは、決めた回数だけ無作為に試す**ランダムサーチ**（random search）や、それまでのスコアをもとに次の候補を決める**ベイズ最適化**（Bayesian optimization）を使います。

# %% [markdown] lang="en" part="task" section="tumors"
# ## Course task: the six steps on real data
#
# ### Step 1: the problem
#
# Given measurements of cells from a breast tumor, predict whether it is malignant: supervised classification. We fix the yardstick before seeing any result: accuracy on held-out patients, against the baseline. Missing a cancer is worse than a false alarm, so we also count each kind of error.
#
# ### Step 2: the data
#
# The Wisconsin breast cancer data has 569 tumors. Its 30 features describe cell nuclei in a microscope image, and `malignant` is 1 or 0. `helpers.load_dataset` returns it as a [DataFrame](A1_numpy_and_pandas.ipynb#pandas), which scikit-learn accepts as it does an array. First we lock away a quarter of the rows, because even looking at them could steer our choices.

# %% [markdown] lang="ja"
# ## 課題: 実データで 6 つのステップをたどる
#
# ### ステップ 1: 問題設定
#
# 乳房の腫瘍から採取した細胞の測定値をもとに、悪性かどうかを予測します。過去の症例には正解があり、予測するのはクラスなので、教師あり学習の分類問題です。評価の基準は、結果を見る前に決めておきます。テスト用に取り分けた患者での正解率を、ベースラインと比べることにしましょう。がんの見逃しは、良性を悪性と誤るよりも深刻なので、2 種類の誤りの件数も別々に数えます。
#
# ### ステップ 2: データ選定
#
# ウィスコンシン乳がん診断データには、569 件の腫瘍が記録されています。30 個の説明変数は、顕微鏡画像に写った細胞核の大きさ、形、濃淡を表します。目的変数の `malignant` は、悪性なら 1、良性なら 0 です。`helpers.load_dataset` は、付属のデータを[データフレーム](A1_numpy_and_pandas.ipynb#pandas)として読み込みます。scikit-learn には、データフレームもそのまま渡せます。
#
# 何よりも先に、全体の 4 分の 1 をテストデータとして取り分けます。テストデータは、眺めるだけでも、その後の判断に影響しかねないからです。

# %% tags=["definition"]
cancer = helpers.load_dataset("cancer")
measurements = cancer.drop(columns="malignant")
X_cancer, y_cancer = measurements.to_numpy(), cancer["malignant"].to_numpy()
TUMOR_KS = [1, 3, 5, 9, 15, 25, 45]  # the values of k to try
#: the values of k to try => 試す k の候補

# %%
X_train, X_test, y_train, y_test = train_test_split(
    measurements, y_cancer, test_size=0.25, stratify=y_cancer, random_state=0
)

# %% [markdown] lang="en"
# ### Step 3: preprocessing
#
# Look at the training rows. Are values missing? Are the units comparable? Read the axes of this [seaborn plot](A1_numpy_and_pandas.ipynb#plots) of two features ("worst" refers to an image's largest values).
#
# The first `sum` counts each column's gaps, and the second adds those up. In the plot, `hue` and `style` give each diagnosis its color and its marker, and `hue_order` sets their order.

# %% [markdown] lang="ja"
# ### ステップ 3: 前処理
#
# 訓練データを調べます。欠損値（空欄）はないでしょうか。尺度はそろっているでしょうか。説明変数を 2 つ選び、[seaborn](A1_numpy_and_pandas.ipynb#plots) で散布図を描くので、軸の目盛りに注目してください。area は細胞核の面積、smoothness は輪郭の滑らかさの指標です。worst は、画像の中で特に大きかった値を表します。
#
# 1 行目では、列ごとの欠損値の数を、もう一度 `sum` で合計しています。散布図の `hue` は色分け、`style` は点の形、`hue_order` は色を割り当てる順序の指定です。

# %% alt_en="Training tumors by worst area and worst smoothness. Malignant ones lie to the upper right. One axis runs to thousands, the other to about 0.2." alt_ja="訓練データの腫瘍を worst area と worst smoothness で描いた散布図。悪性は右上にある。一方の軸は数千まで、もう一方は約 0.2 までの範囲。"
print("missing values:", X_train.isnull().sum().sum())
kind = np.where(y_train == 1, "malignant", "benign")
ax = helpers.figure("Both features help, on very different scales")
sns.scatterplot(
    X_train, x="worst area", y="worst smoothness", ax=ax,
    hue=kind, hue_order=["benign", "malignant"], style=kind,
)  # fmt: skip
ax.set(xlabel="area (worst)", ylabel="smoothness (worst)")
helpers.show()
#: missing values: => 欠損値の数:
#: benign => 良性
#: malignant => 悪性
#: Both features help, on very different scales => どちらの説明変数も役立つが、尺度がまったく違う
#: worst area
#: worst smoothness
#: area (worst) => 面積（worst area）
#: smoothness (worst) => 滑らかさの指標（worst smoothness）

# %% [markdown] lang="en"
# Nothing is missing, but one axis runs to thousands and the other to about 0.2. It is the cakes' problem again, so standardization goes into the pipeline.
#
# ### Step 4: model choice
#
# Tumors that lie close together mostly share a diagnosis, which suits nearest neighbors. We list the settings to compare.

# %% [markdown] lang="ja"
# 欠損値はありません。しかし、横軸は数千まであるのに、縦軸は 0.2 程度までです。ケーキのときと同じ問題なので、パイプラインに標準化を入れます。
#
# ### ステップ 4: モデルの選定
#
# 図を見ると、近くにある腫瘍どうしは、診断もたいてい同じです。これなら k近傍法が使えます。比べる設定として、$k$ の候補と標準化の有無を並べます。

# %%
tumor_model = make_pipeline(StandardScaler(), KNeighborsClassifier())
grid = {
    "kneighborsclassifier__n_neighbors": TUMOR_KS,
    "standardscaler__with_std": [True, False],
}

# %% [markdown] lang="en"
# ### Step 5: training
#
# One `fit` runs the search on the training rows, and trains the winner.

# %% [markdown] lang="ja"
# ### ステップ 5: モデルの学習
#
# `fit` を 1 回呼ぶと、訓練データでの交差検証で設定を選び、その設定でモデルを学習します。

# %%
cv = StratifiedKFold(5, shuffle=True, random_state=0)
tumor_search = GridSearchCV(tumor_model, grid, cv=cv).fit(X_train, y_train)

# %% tags=["fold"] alt_en="CV accuracy against k. The standardized curve lies above the raw one at every k, and peaks at k = 5." alt_ja="k に対する交差検証の正解率。標準化した場合の曲線はどの k でも標準化しない場合より上にあり、k = 5 で最大になる。"
# Figure: the CV scores of the search
searched = tumor_search.cv_results_["mean_test_score"]
with_scaling, without = searched[0::2], searched[1::2]
assert np.all(with_scaling > without) and np.ptp(with_scaling[:4]) < 0.01
assert list(tumor_search.best_params_.values()) == [5, True]
assert X_cancer.shape == (569, 30)

title = "Standardizing wins at every k"
ax = helpers.figure(title, "neighbors k", "CV accuracy")
curves = {"standardized": with_scaling, "raw": without}
helpers.plot_curves(TUMOR_KS, curves, log_x=True)
ax.set_xticks(TUMOR_KS)
helpers.show()
#: Figure: the CV scores of the search => 図: 各候補の交差検証のスコア
#: Standardizing wins at every k => どの k でも、標準化したほうがよい
#: neighbors k => 近傍の数 k
#: CV accuracy => 交差検証の正解率
#: standardized => 標準化あり
#: raw => 標準化なし

# %% [markdown] lang="en"
# The search picks standardized features and $k = 5$, though 1, 3 and 9 are close behind.
#
# ### Step 6: evaluation
#
# Every decision has been made, so now we open the test rows, once. The **confusion matrix** (混同行列) counts the tumors by their true class, in rows, and by the prediction, in columns. `ConfusionMatrixDisplay` draws it from the truth and the predictions; its other arguments only set the look. The scores for our report follow it.

# %% [markdown] lang="ja"
# 選ばれたのは「標準化あり、$k = 5$」です。ただし、$k$ が 1、3、9 の場合との差はわずかです。
#
# ### ステップ 6: モデルの評価
#
# 決めるべきことはすべて決めたので、ここで一度だけテストデータを使います。次の図は**混同行列**（confusion matrix）で、行を実際のクラス、列を予測したクラスとして件数を数えたものです。対角線から外れたマスが誤りです。`ConfusionMatrixDisplay` に正解と予測を渡すと描けます（残りの引数は、見た目の指定です）。

# %% alt_en="A confusion matrix of the test tumors: 84 benign and 50 malignant are right, with 6 false alarms and 3 missed cancers." alt_ja="テストデータの混同行列。良性 84 件と悪性 50 件は正解で、良性を悪性と誤ったものが 6 件、悪性の見逃しが 3 件。"
diagnosis = tumor_search.predict(X_test)
ax = helpers.figure("The errors are off the diagonal", height=3.2)
ConfusionMatrixDisplay.from_predictions(
    y_test, diagnosis, display_labels=["benign", "malignant"],
    cmap="Blues", colorbar=False, ax=ax,
)  # fmt: skip
ax.set(xlabel="predicted class", ylabel="actual class")
helpers.show()
#: The errors are off the diagonal => 対角線から外れたマスが誤り
#: benign => 良性
#: malignant => 悪性
#: predicted class => 予測したクラス
#: actual class => 実際のクラス

# %% tags=["fold"]
# The scores for the report
from_scratch = fit_predict(X_train.to_numpy(), y_train, X_test.to_numpy(), k=5)
assert_array_equal(diagnosis, from_scratch)
tested = accuracy(y_test, diagnosis)
error = np.sqrt(tested * (1 - tested) / len(y_test))
missed = np.sum((y_test == 1) & (diagnosis == 0))
assert [np.sum(diagnosis == y_test), missed, y_test.sum()] == [134, 3, 53]
assert tumor_search.best_score_ - tested < 2 * error
practice.record(
    task_best_k=tumor_search.best_params_["kneighborsclassifier__n_neighbors"],
    task_baseline=DummyClassifier().fit(X_train, y_train).score(X_test, y_test),
    task_cv_accuracy=tumor_search.best_score_,
    task_test_accuracy=tested,
    task_standard_error=error,
    task_missed_cancers=missed,
)
#: The scores for the report => 報告に使うスコア

# %% [markdown] lang="en"
# Report it like this: the model is right on 0.937 of 143 unseen tumors, give or take 0.04 (two standard errors), against a baseline of 0.629. It misses 3 of the 53 cancers and raises 6 false alarms. [Chapter 3](03_logistic_regression.ipynb) shows how to trade one kind of error for the other.
#
# The CV score was 0.972, and it is tempting to try other settings until the test score catches up. Resist. The gap is within the error, and each look that changes the model turns test data into validation data. And the number covers only patients like these: another clinic's microscope would need its own test.

# %% [markdown] lang="ja"
# 図の下の出力は、上から順に、選ばれた $k$、ベースライン、交差検証のスコア、テストデータでの正解率、その標準誤差、悪性を見逃した件数です。結果は、たとえば次のように報告します。「未知の腫瘍 143 件に対する正解率は 0.937、誤差の幅は ±0.04（標準誤差の 2 倍）で、ベースラインは 0.629 である。悪性 53 件のうち 3 件を見逃し、良性 6 件を悪性と誤った。」2 種類の誤りのバランスを調整する方法は、[第 3 章](03_logistic_regression.ipynb)で学びます。
#
# 交差検証のスコアは 0.972 だったので、テストのスコアが追いつくまで、設定を変えてみたくなるかもしれません。しかし、そこは我慢しましょう。この差は誤差の範囲内です。それに、結果を見てモデルを変えると、テストデータは検証データに変わってしまいます。また、この数値が当てはまるのは、同じような患者を同じ方法で測定した場合だけです。別の病院の顕微鏡で使うなら、改めてテストが必要です。

# %% [markdown] lang="en" part="lesson" section="mistakes"
# ## Common mistakes
#
# To test a procedure, give it data with nothing to learn. Here are 100 rows of 2000 random features, half of them labeled 1 at random: the labels are shuffled numbers' [remainders](A1_numpy_and_pandas.ipynb#notebook) after dividing by 2. On new rows every model scores 0.5, so an honest score on 100 rows should land between about 0.4 and 0.6.

# %% [markdown] lang="ja"
# ## よくある間違い
#
# 手順が正しいかどうかは、学べることが何もないデータを与えてみるとわかります。2000 個の説明変数がすべて乱数であるデータを 100 件作り、無作為に選んだ半数のラベルを 1 にします（シャッフルした番号を 2 で割った[余り](A1_numpy_and_pandas.ipynb#notebook)を使います）。どんなモデルでも、未知のデータでの正解率は 0.5 です。100 件で正しく測れば、スコアはおよそ 0.4〜0.6 に収まるはずです。

# %%
rng = np.random.default_rng(0)
X_noise = rng.normal(size=(100, 2000))
y_noise = rng.permutation(100) % 2
noise_rounds = k_fold(100, 5)

# %% [markdown] lang="en"
# ### Scoring on the training data
#
# Let one nearest neighbor memorize the noise, and score it in two ways.

# %% [markdown] lang="ja"
# ### 訓練データで評価する
#
# 近傍が 1 つのモデルに、この乱数を丸暗記させます。訓練データでの正解率と、交差検証のスコアを並べてみましょう。

# %%
memorized = accuracy(y_noise, fit_predict(X_noise, y_noise, X_noise, k=1))
honest = cv_scores(X_noise, y_noise, noise_rounds, k=1).mean()
print(f"training rows {memorized:.2f}, cross-validated {honest:.2f}")
#: training rows {memorized:.2f}, cross-validated {honest:.2f} => 訓練データ {memorized:.2f}、交差検証 {honest:.2f}

# %% [markdown] lang="en"
# One neighbor is perfect even on coin flips. Always ask which rows a score was measured on.
#
# ### Preprocessing outside the pipeline
#
# It seems sensible to keep the 20 features that are most related to the label, which `SelectKBest(k=20)` does; this `k` counts columns, not neighbors. The first version selects once, before the folds: `fit_transform` learns which columns to keep, and returns them. The second puts the selection in a pipeline ({ref:standardization}), so every round selects anew from its own training rows. `model` is still our scaler and five neighbors.

# %% [markdown] lang="ja"
# コイン投げと変わらないラベルでも、訓練データでは満点が出ます。スコアを見せられたら、どのデータで測ったものかを必ず確かめましょう。
#
# ### 前処理をパイプラインの外で行う
#
# 説明変数が 2000 個もあると、ラベルとの関連が強い 20 個に絞りたくなります。この特徴選択は `SelectKBest(k=20)` で行えます（この `k` は近傍の数ではなく、残す列の数です）。
#
# 次の 1 つ目の書き方では、交差検証の前に 1 回だけ選びます。`fit_transform` は、どの列を残すかを学習して、その列だけの表を返します。2 つ目は、`make_pipeline` で、選択とモデルを 1 つのパイプライン（{ref:standardization}）につなぎます。こうすると、交差検証の各回で、その回の訓練データだけから選び直されます。`model` は、これまでと同じ、標準化と 5 近傍のモデルです。

# %%
X_selected = SelectKBest(k=20).fit_transform(X_noise, y_noise)  # wrong
leaky = cross_val_score(model, X_selected, y_noise, cv=noise_rounds).mean()

pipeline = make_pipeline(SelectKBest(k=20), model)
sealed = cross_val_score(pipeline, X_noise, y_noise, cv=noise_rounds).mean()
print(f"outside the pipeline {leaky:.2f}, inside it {sealed:.2f}")
#: wrong => 誤り
#: outside the pipeline {leaky:.2f}, inside it {sealed:.2f} => パイプラインの外 {leaky:.2f}、中 {sealed:.2f}

# %% [markdown] lang="en"
# The first version claims to predict coin flips. Some columns match the labels by accident, and the selection found them by looking at *all* rows, the validation rows included. When information that is not available at prediction time gets into a model, we speak of **leakage** (リーク). Standardizing before the split leaks too, though usually much less. One rule covers both: whatever has a `fit` goes inside the pipeline.
#
# No pipeline can spot a feature that is recorded only after the answer is known. For that you have to know your data.
#
# ### Reporting the best CV score as the test score
#
# Let us search among 50 models, each of which uses [one noise column](A1_numpy_and_pandas.ipynb#indexing), and then try the winner on fresh noise.

# %% [markdown] lang="ja"
# 1 つ目の書き方では、でたらめなラベルなのに、高いスコアが出てしまいました。列が 2000 本もあれば、たまたまラベルと合う列があります。それを選ぶときに、あとで検証に使うデータのラベルまで見てしまったのです。予測の時点では手に入らないはずの情報がモデルに入り込むことを、**リーク**（leakage）といいます。分割の前に標準化するのも、影響はふつうずっと小さいものの、同じ種類のリークです。どちらも、「`fit` するものはすべてパイプラインに入れる」という原則で防げます。
#
# ただし、答えが判明したあとで記録される列が説明変数に混じっていると、パイプラインでは防げません。データの成り立ちを知っておく必要があります。
#
# ### 交差検証の最高スコアをテストのスコアとして報告する
#
# 乱数の[列を 1 本ずつ](A1_numpy_and_pandas.ipynb#indexing)使うモデルを 50 個用意して、交差検証で最良のものを選んでみましょう。そして、選ばれたモデルを、新しい乱数のデータで試します。

# %%
candidates = []
for j in range(50):
    column = X_noise[:, [j]]  # a table with one column
    candidates.append(cv_scores(column, y_noise, noise_rounds, k=5).mean())
#: a table with one column => 1 列だけの表

# %% tags=["fold"] alt_en="The CV scores of 50 useless models scatter around 0.5. The best reaches 0.62, and scores about 0.5 on fresh rows." alt_ja="役に立たない 50 個のモデルの交差検証スコアは 0.5 のまわりに散らばる。最高は 0.62 だが、新しいデータでは約 0.5 になる。"
# Figure: the 50 scores; and the same search on all 2000 columns
lucky = np.argmax(candidates)
rng = np.random.default_rng(1)
X_fresh, y_fresh = rng.normal(size=(2000, 1)), rng.permutation(2000) % 2
fresh_guess = fit_predict(X_noise[:, [lucky]], y_noise, X_fresh, k=5)
on_fresh = accuracy(y_fresh, fresh_guess)
assert_allclose(candidates[lucky], 0.62)
assert_allclose([honest, sealed], 0.5, atol=0.1)
assert abs(on_fresh - 0.5) < 0.02 and memorized == 1 and leaky > 0.75

# One row for each search. A single column needs no standardizing.
all_scores = np.zeros((40, 50))
columns = X_noise.T.reshape(40, 50, 100)
for number, block in enumerate(columns):
    for train, valid in noise_rounds:
        gaps = np.abs(block[:, valid, None] - block[:, None, train])
        votes = y_noise[train][gaps.argpartition(4)[:, :, :5]].sum(axis=2)
        all_scores[number] += np.sum((votes > 2) == y_noise[valid], axis=1)
all_scores /= 100
assert_allclose(all_scores[0], candidates)
assert np.sum(all_scores.max(axis=1) >= 0.62) == 36

title = "The best of many useless models looks useful"
ax = helpers.figure(title, "candidate", "accuracy")
helpers.plot_fit(np.arange(50), candidates, label="CV scores")
ax.axhline(0.5, color=helpers.GRAY, linestyle=":", label="chance")
ax.plot(
    lucky, max(candidates), "*", color=helpers.ORANGE, ms=15, label="winner"
)
ax.plot(lucky, on_fresh, "s", color=helpers.BLUE, label="winner on fresh rows")
helpers.show()
#: Figure: the 50 scores; and the same search on all 2000 columns => 図: 50 個のスコア（2000 列すべてでの検算も含む）
#: One row for each search. A single column needs no standardizing. => 探索ごとに 1 行。列が 1 本なら、標準化しても近傍は変わらない。
#: The best of many useless models looks useful => 役に立たないモデルでも、たくさん試せば 1 位はよく見える
#: candidate => 候補の番号
#: accuracy => 正解率
#: CV scores => 交差検証のスコア
#: chance => 当て推量
#: winner => 1 位
#: winner on fresh rows => 1 位の候補の、新しいデータでの成績

# %% [markdown] lang="en"
# The winner's 0.62 falls back to chance. Each score is a noisy measurement of 0.5, and the maximum picks the kindest noise. That is no fluke: the 2000 columns make 40 such searches, and 36 of them reach 0.62 or more. So report a test set that took no part in the choice.

# %% [markdown] lang="ja"
# 1 位のスコアは 0.62 ですが、新しいデータでは当て推量と変わりません。個々のスコアは、真の値 0.5 のまわりにばらついています。その最大値をとると、誤差が最も有利に働いた候補を選ぶことになるのです。これは珍しいことではありません。2000 列を 50 列ずつに分けて同じ探索を 40 回行うと、36 回で 0.62 以上が出ます。報告には、候補の選択に使っていないテストデータでのスコアを使いましょう。

# %% [markdown] lang="en" tags=["deeper"]
# ### Why luck wins so often, and nested cross-validation
#
# The folded cell above left the scores of all 2000 columns in `all_scores`. How often does a single column reach 0.62?

# %% [markdown] lang="ja"
# ### まぐれの 1 位が出やすい理由と、入れ子の交差検証
#
# 上の折りたたんだセルは、2000 列すべてのスコアを `all_scores` に残しています。1 本の列が 0.62 以上になる割合は、どのくらいでしょうか。

# %%
by_luck = np.mean(all_scores >= 0.62)
print(f"one column: {by_luck:.3f}")
print(f"at least one of 50: {1 - (1 - by_luck) ** 50:.2f}")
print(f"standard deviation of the scores: {all_scores.std():.3f}")
#: one column: {by_luck:.3f} => 1 本の列: {by_luck:.3f}
#: at least one of 50: {1 - (1 - by_luck) ** 50:.2f} => 50 本のうち少なくとも 1 本: {1 - (1 - by_luck) ** 50:.2f}
#: standard deviation of the scores: {all_scores.std():.3f} => スコアの標準偏差: {all_scores.std():.3f}

# %% [markdown] lang="en"
# Only 0.034 of the time. But a search stays below 0.62 only if all 50 columns do, which has probability $(1 - 0.034)^{50}$. That leaves 0.82 for a "discovery", close to our 36 of 40.
#
# The scores also spread more than the standard error of 100 coin flips: 0.065 against 0.05. That formula assumes independent rows, but in cross-validation close rows vote for each other, and tend to be right or wrong together. For a CV score it is only a rough guide.
#
# What if rows are too scarce for a test set? **Nested cross-validation** (入れ子の交差検証) repeats the whole search inside each round of an outer cross-validation, and scores each winner on rows that its search never saw.

# %% [markdown] lang="ja"
# わずか 0.034 です。しかし、探索の結果が 0.62 未満に収まるのは、50 本すべてが 0.62 未満のときだけで、その確率は $(1 - 0.034)^{50}$ です。残りの 0.82 の確率で、見かけの発見が得られます。40 回中 36 回という結果に近い値です。
#
# スコアの標準偏差は 0.065 で、100 回のコイン投げの標準誤差 0.05 より大きくなっています。標準誤差の式は、各データの当たり外れが独立だと仮定しているからです。交差検証では、近くのデータどうしが互いの予測に使われるので、そろって当たったり外れたりしがちです。交差検証のスコアに対しては、この式は大まかな目安と考えてください。
#
# データが少なくて、テストデータを取り分けられないときは、**入れ子の交差検証**（nested cross-validation）を使います。外側の交差検証の各回で、探索を最初からやり直します。そして、選ばれた候補を、その探索に使わなかったデータで評価します。

# %%
outer_scores = []
for train, valid in noise_rounds:
    inner_scores = []
    for j in range(50):  # the search sees only this round's training rows
        column = X_noise[train][:, [j]]
        inner = cv_scores(column, y_noise[train], k_fold(80, 5), k=5)
        inner_scores.append(inner.mean())
    column = X_noise[:, [np.argmax(inner_scores)]]
    y_hat = fit_predict(column[train], y_noise[train], column[valid], k=5)
    outer_scores.append(accuracy(y_noise[valid], y_hat))
assert 0.4 < np.mean(outer_scores) < 0.6
print(f"{np.mean(outer_scores):.2f}")
#: the search sees only this round's training rows => 探索には、この回の訓練データだけを使う

# %% [markdown] lang="en"
# That is in the range of chance, as it should be.

# %% [markdown] lang="ja"
# 今度は当て推量の範囲に収まり、妥当な結果になりました。

# %% [markdown] lang="en"
# ### Unshuffled folds on sorted rows
#
# A score can also come out too low. `KFold` does not shuffle unless told to. Nor does the shorthand `cv=5`, though it stratifies for a classifier. The wine data lists three grape cultivars, one after another.

# %% [markdown] lang="ja"
# ### クラス順に並んだデータをシャッフルせずに分割する
#
# スコアが低く出すぎることもあります。`KFold` は、指定しないかぎりシャッフルしません。`cv=5` という略記も、分類なら層化はしますが、シャッフルはしません。ワインのデータで試しましょう。3 品種のブドウから造ったワインが、品種ごとにまとまって並んでいます。

# %%
wine = helpers.load_dataset("wine")
X_wine, y_wine = wine.drop(columns="cultivar"), wine["cultivar"]
for cv in [KFold(3), StratifiedKFold(3, shuffle=True, random_state=0)]:
    print(cross_val_score(model, X_wine, y_wine, cv=cv).round(2))

# %% [markdown] lang="en"
# In the first line, each round is examined mostly on a class that it has barely seen. Shuffle and stratify, with two exceptions. To predict the future, validate on later rows (`TimeSeriesSplit`). When several rows come from one person, keep them in one fold (`GroupKFold`). Shuffling would leak in both cases.
#
# ### A seed that seeds nothing
#
# Older code fixes the random numbers with the call `np.random.seed(0)`, which is easily mistyped as an assignment. Were it fixed, the two draws of `np.random.rand()` below would be equal.

# %% [markdown] lang="ja"
# 1 行目では、ほとんど学習していないクラスで評価されるので、ひどい成績になります。2 行目のように、シャッフルして層化するのが基本です。ただし、シャッフルするとリークになる場合が 2 つあります。将来を予測したいなら、時間の順序を保ち、後の時点のデータで検証します（`TimeSeriesSplit`）。同じ人のデータが複数行あるなら、それらを同じフォールドにまとめます（`GroupKFold`）。
#
# ### 固定したつもりのシード
#
# 古いコードでは、`np.random.seed(0)` という関数呼び出しで乱数を固定します。これを代入の形に書き間違えることがよくあります。固定できていれば、`np.random.rand()` で 2 回作る乱数は、同じ値になるはずです。

# %%
seed_function = np.random.seed
np.random.seed = 0  # type: ignore[assignment]
first = np.random.rand()  # noqa: NPY002
np.random.seed = 0  # type: ignore[assignment]
second = np.random.rand()  # noqa: NPY002
print("the same number again:", first == second)
np.random.seed = seed_function  # repair the damage
#: the same number again: => 同じ乱数が出たか:
#: repair the damage => 上書きした関数を元に戻す

# %% [markdown] lang="en"
# No error, and nothing is fixed: the assignment only overwrites the function, so that a correct call would now fail. Hand the seed to whatever needs it, as in `random_state=0`. And a seed makes a result repeatable, not reliable: distrust a conclusion that changes with it.

# %% [markdown] lang="ja"
# エラーは出ませんが、乱数は固定されません。関数を 0 で上書きしただけだからです。元に戻さないと、あとで正しく呼び出してもエラーになります。シードは、`np.random.default_rng(0)` や `random_state=0` のように、乱数を使う相手に直接渡しましょう。なお、シードを固定すれば結果は再現できますが、信頼できるようになるわけではありません。シードを変えると覆るような結論は、疑ってください。

# %% [markdown] lang="en" section="recap"
# ## When to use what
#
# The routine is the same for every supervised model. Split off the test data, score a baseline, put the preprocessing and the model into one pipeline, choose hyperparameters by cross-validation on the training rows, and test once.
#
# With plenty of rows, or a model that takes days to train, one validation set is enough, as in deep learning. Otherwise, cross-validate. Either way, the split should imitate how the model will be used.
#
# | What | Formula |
# |---|---|
# | Accuracy | $\frac{1}{n} \sum_i \mathbf{1}[\hat{y}_i = y_i]$ |
# | Baseline | the most frequent class, or the mean, of the training targets |
# | Standardization | $z_{ij} = (x_{ij} - \bar{x}_j) / s_j$, with $\bar{x}_j$ and $s_j$ from the training rows |
# | Standard error of an accuracy on $m$ rows | $\sqrt{p (1 - p) / m}$ |
# | Cross-validation score | the mean of the $K$ rounds' scores |
# | Training rows in one round | about $n (K - 1) / K$ |
# | Fits in a grid search | combinations $\times K$, and one more for the final model |

# %% [markdown] lang="ja"
# ## 使い分けとまとめ
#
# 教師あり学習なら、どのモデルでも手順は同じです。テストデータを取り分け、ベースラインを測り、前処理とモデルを 1 つのパイプラインにまとめ、訓練データでの交差検証でハイパーパラメータを選び、最後に一度だけテストします。
#
# データが十分に多い場合や、学習に何日もかかる場合は、検証データを 1 つ取り分けるだけで足ります。深層学習ではこちらが一般的です。数百件から数千件程度なら、交差検証を使いましょう。どちらの場合も、分け方はモデルの実際の使われ方に合わせます。予測の対象が新しい患者なのか、将来の日付なのか、同じ種類のデータの続きなのかを考えてください。
#
# | 項目 | 式 |
# |---|---|
# | 正解率 | $\frac{1}{n} \sum_i \mathbf{1}[\hat{y}_i = y_i]$ |
# | ベースライン | 訓練データの目的変数のうち最も多いクラス、または平均値 |
# | 標準化 | $z_{ij} = (x_{ij} - \bar{x}_j) / s_j$（$\bar{x}_j$ と $s_j$ は訓練データから求める） |
# | $m$ 件で測った正解率の標準誤差 | $\sqrt{p (1 - p) / m}$ |
# | 交差検証のスコア | $K$ 回のスコアの平均 |
# | 1 回あたりの訓練データの件数 | 約 $n (K - 1) / K$ |
# | グリッドサーチの学習回数 | 組み合わせの数 $\times K$（最終モデルの学習でさらに 1 回） |

# %% [markdown] lang="en" section="takeaway"
# ## Take it with you
#
# This script needs nothing of the course. Put in your own file and column: it suits a table of numbers with no gaps, and a class to predict. `load_wine` only supplies an example table.

# %% [markdown] lang="ja"
# ## 持ち帰り用のコード
#
# 次のコードは、この教材がなくても動きます。コピーして、ファイル名と列名を自分のものに書き換えてください。説明変数がすべて数値で、空欄のない表の分類に使えます。`load_wine` の行は、例としてワインの表を読み込んでいるだけです。出力の baseline はベースライン、test はテストデータでの正解率です。図は混同行列で、縦軸（True label）が実際のクラス、横軸（Predicted label）が予測です。

# %% tags=["takeaway"] alt_en="A confusion matrix of three classes of wine, with nearly all test rows on the diagonal." alt_ja="3 クラスのワインの混同行列。テストデータのほとんどが対角線上にある。"
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.datasets import load_wine
from sklearn.dummy import DummyClassifier
from sklearn.metrics import ConfusionMatrixDisplay
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

df = load_wine(as_frame=True).frame
# df = pd.read_csv("your_file.csv")
X, y = df.drop(columns="target"), df["target"]
X_train, X_test, y_train, y_test = train_test_split(
    X, y, stratify=y, random_state=0
)

pipeline = make_pipeline(StandardScaler(), KNeighborsClassifier())
grid = {"kneighborsclassifier__n_neighbors": [1, 3, 5, 9, 15]}
search = GridSearchCV(pipeline, grid, cv=5).fit(X_train, y_train)
baseline = DummyClassifier().fit(X_train, y_train).score(X_test, y_test)
print(f"baseline {baseline:.3f}, test {search.score(X_test, y_test):.3f}")
ConfusionMatrixDisplay.from_estimator(search, X_test, y_test)
plt.show()
#: df = pd.read_csv("your_file.csv") => df = pd.read_csv("自分のファイル.csv")
#: baseline {baseline:.3f}, test {search.score(X_test, y_test):.3f}

# %% [markdown] lang="en" section="reading"
# ## Further reading
#
# - [機械学習帳, モデル選択と正則化](https://chokkan.github.io/mlnote/regression/03regularization.html) (in Japanese) shows overfitting with curves.
# - scikit-learn's guides to [cross-validation](https://scikit-learn.org/stable/modules/cross_validation.html) and to [common pitfalls](https://scikit-learn.org/stable/common_pitfalls.html) have more splits and more mistakes.

# %% [markdown] lang="ja"
# ## 次に読むもの
#
# - [機械学習帳「モデル選択と正則化」](https://chokkan.github.io/mlnote/regression/03regularization.html): 曲線の当てはめを題材に、汎化と過学習を説明しています。
# - [scikit-learn の交差検証のガイド](https://scikit-learn.org/stable/modules/cross_validation.html)（英語）: グループや時系列に合わせた分け方が、図つきで載っています。
# - [scikit-learn の Common pitfalls](https://scikit-learn.org/stable/common_pitfalls.html)（英語）: 前処理などでよくある間違いを、正しい書き方と並べて示しています。

# %% [markdown] lang="en" part="experiment" section="experiment"
# ## Experiment
#
# Repeat the course task with another number of folds, another split or another test size. Change the values in the next cell and run the cells from there on, or run `mlcourse run 0 -p folds 10` in a terminal. The cell after it states the allowed range of `folds`.
#
# Guess before you run. With more folds, do the single rounds agree more or less, and what happens to their mean? Does the best $k$ survive a change of `seed`? How often is the test score above the CV score? (Here we study the procedure. In a real project you would not get to choose among test scores.)

# %% [markdown] lang="ja"
# ## 実験
#
# フォールドの数、データの分け方、テストデータの割合を変えて、課題をやり直してみましょう。次のセルの値を書き換えてそこから先を実行するか、ターミナルで `mlcourse run 0 --lang ja -p folds 10` を実行します。`folds` に指定できる範囲は、その次のセルに書いてあります。
#
# 実行する前に、結果を予想してみてください。フォールドを増やすと、各回のスコアのばらつきは大きくなるでしょうか、小さくなるでしょうか。その平均はどうでしょうか。`seed` を変えても、最良の $k$ は同じでしょうか。テストのスコアが交差検証のスコアを上回ることは、どのくらいあるでしょうか（ここでは手順そのものの性質を調べています。実際の分析では、テストのスコアを見比べて選んではいけません）。

# %% tags=["parameters"]
folds = 5  # number of cross-validation folds in the experiment
#: number of cross-validation folds in the experiment => 実験で使う交差検証の分割数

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
practice.validate(globals(), folds=practice.Integer(2, 20))

# %% [markdown] lang="en"
# This time the search uses the functions that we wrote, so its folds are dealt differently from the course task's. Each gray dot is one round's score, and the line joins their means. Among the results, `spread_of_rounds` is the standard deviation of the chosen $k$'s rounds, and `fits` counts the models trained. The parameters from `data_path` on are for {ref:own-data}.

# %% [markdown] lang="ja"
# 今回は自作の関数で探索するので、フォールドの分け方は課題のときと異なります。灰色の点は各回のスコアで、その平均を線で結んでいます。結果の `spread_of_rounds` は、選ばれた $k$ での各回のスコアの標準偏差、`fits` は学習の回数です。`data_path` から下のパラメータは、{ref:own-data} で使います。

# %%
X_train, X_test, y_train, y_test = train_test_split(
    X_cancer,
    y_cancer,
    test_size=test_size,
    stratify=y_cancer,
    random_state=seed,
)
rounds = stratified_k_fold(y_train, folds, seed)
by_round = np.zeros((len(TUMOR_KS), folds))  # one row for each k
for i, k in enumerate(TUMOR_KS):
    by_round[i] = cv_scores(X_train, y_train, rounds, k)
best = by_round.mean(axis=1).argmax()
tested = accuracy(y_test, fit_predict(X_train, y_train, X_test, TUMOR_KS[best]))
#: one row for each k => k の候補ごとに 1 行

# %% tags=["fold"] alt_en="The validation accuracy of each round and their mean against k, with a star for the test accuracy of the chosen k." alt_ja="k に対する各回の検証データでの正解率とその平均。星印は、選ばれた k のテストデータでの正解率。"
# Figure and results of the experiment
chosen = TUMOR_KS[best]
title = f"{folds} folds choose k = {chosen}"
ax = helpers.figure(title, "neighbors k", "accuracy")
helpers.plot_fit(np.repeat(TUMOR_KS, folds), by_round, label="single rounds")
helpers.plot_curves(TUMOR_KS, {"CV score": by_round.mean(axis=1)}, log_x=True)
ax.plot(chosen, tested, "*", color=helpers.ORANGE, ms=15, label="test score")
ax.set_xticks(TUMOR_KS)
helpers.show()
practice.record(
    chosen_k=TUMOR_KS[best],
    cv_accuracy=by_round[best].mean(),
    spread_of_rounds=by_round[best].std(),
    test_accuracy=tested,
    fits=by_round.size + 1,
)
#: Figure and results of the experiment => 実験の図と結果
#: {folds} folds choose k = {chosen} => {folds} 分割の交差検証で選ばれたのは k = {chosen}
#: neighbors k => 近傍の数 k
#: accuracy => 正解率
#: single rounds => 各回のスコア
#: CV score => 交差検証のスコア
#: test score => テストのスコア

# %% [markdown] lang="en" part="own_data" section="own-data"
# ## Your own data
#
# This section takes any table through the same steps, whether its target is a class or a quantity. Until you give it one, it predicts a quantity: the progression of diabetes after one year, from ten measurements of each patient.

# %% [markdown] lang="ja"
# ## 自分のデータで試す
#
# この節では、目的変数がクラスでも量でも、手持ちの表に同じ手順を適用できます。ファイルを指定しない場合は、回帰の例として、患者ごとの 10 項目の測定値から 1 年後の糖尿病の進行度を予測します。

# %% include="your_file"

# %%
own = practice.prepare(
    data_path, target, features, task="either", example="diabetes",
    test_size=test_size, seed=seed, exclude=exclude, group=group, time=time,
    categorical=categorical, missing=missing,
    max_rows=20_000, tuning_rows=4_000,
)  # fmt: skip

# %% [markdown] lang="en"
# `prepare` has set the test rows aside and decided what kind of problem this is. For a class, the neighbors vote and the score is the accuracy. For a quantity, the prediction is the mean of the neighbors' targets, and the score is $R^2$, which [chapter 1](01_linear_regression.ipynb) explains: 1 is perfect, and 0 is no better than answering the mean. If a class is rare, the search uses a score that does not overlook it, which the figure names.
#
# A real table has gaps and words, while a model wants a full table of numbers. The preprocessor fills each gap with its column's [median](A1_numpy_and_pandas.ipynb#pandas), which is called **imputation** (欠損値補完), and gives each category a column of zeros and ones. Both are learned from the data, so they belong inside the pipeline. `Pipeline` is `make_pipeline` with step names of our own choice, and `own.folds` are folds that suit your table.
#
# Nearest neighbors compares each new row with the stored ones, so ten times the data can mean a hundred times the work. A large table is therefore sampled, and the output says so. More rows might do a little better.

# %% [markdown] lang="ja"
# `prepare` は、テストデータを取り分け、分類と回帰のどちらの問題かを判定します。分類では近傍の多数決で予測し、スコアは正解率です。回帰では近傍の目的変数の平均を予測値とし、スコアには[第 1 章](01_linear_regression.ipynb)で学ぶ決定係数 $R^2$ を使います。1 なら完璧、0 なら常に平均値を答えるのと同程度です。まれなクラスがある場合、探索には、そのクラスの見逃しが反映される別の指標を使います。指標の名前は、図の縦軸に表示されます。
#
# 現実の表には空欄や文字列がありますが、モデルが受け取れるのは、欠けのない数値の表だけです。そこで前処理では、空欄をその列の[中央値](A1_numpy_and_pandas.ipynb#pandas)で埋めます。これを**欠損値補完**（imputation）といいます。文字列の列は、カテゴリごとの 0 と 1 の列に直します。中央値もカテゴリの一覧もデータから学ぶものなので、パイプラインの中に入れます。`Pipeline` は、`make_pipeline` と同じ働きで、各処理に好きな名前を付けられます。`own.folds` は、この表に合わせて作った交差検証の分割です。
#
# k近傍法では、新しいデータをすべての訓練データと比べるため、データが 10 倍になると、計算量は 100 倍にもなります。そこで、大きな表では一部を抜き出して使い、その旨を表示します。全データを使えば、成績はもう少しよくなる可能性があります。

# %%
if own.task == "classification":
    neighbors, guesser = KNeighborsClassifier(), DummyClassifier()
else:
    neighbors, guesser = KNeighborsRegressor(), DummyRegressor()
pipeline = Pipeline([("prepare", own.preprocessor()), ("model", neighbors)])

# %%
own_ks = [k for k in [1, 3, 9, 27, 81] if k <= own.smallest_fold]
grid = {"model__n_neighbors": own_ks}
search = GridSearchCV(pipeline, grid, cv=own.folds, scoring=own.scoring)
search.fit(own.X_train, own.y_train)
best_k = search.best_params_["model__n_neighbors"]
own.conclude(search, best_k=best_k, rows_tested=len(own.y_test))

# %% [markdown] lang="en"
# With few rows, `cv_score` and `test_score` can be far apart, since both are noisy. Report the test score, and say how many rows it rests on.
#
# On the left of the figure, the baseline is scored on the same folds as the model. See whether the curve has a clear peak, and whether it rises above the baseline by more than the rounds differ among themselves. If it does not, even a good test score is probably luck. If the best $k$ is the largest that was tried, extend the list. On the right, see where the errors are: in one class, or at one end of the range. If a rare class is never predicted, it keeps losing the vote, as the two good cakes did; [chapter 3](03_logistic_regression.ipynb) has the remedy.

# %% [markdown] lang="ja"
# データが少ないと、`cv_score` と `test_score` はどちらも誤差が大きく、かけ離れた値になることがあります。報告するのはテストのスコアで、何件で測ったかも添えましょう。
#
# 左の図のベースラインは、モデルと同じフォールドで測ったものです。曲線にはっきりした山があるか、ベースラインとの差が各回のばらつきより大きいかを見てください。差がはっきりしないなら、テストのスコアがよくても偶然の可能性が高いと考えます。試した中で最大の $k$ が選ばれていたら、候補を広げてみましょう。右の図では、誤りが特定のクラスや、値の範囲の端に集中していないかを確かめます。少数派のクラスが一度も予測されていなければ、2 つしかなかった成功例のケーキと同じように、多数決で負け続けているのです。その対策は[第 3 章](03_logistic_regression.ipynb)で学びます。

# %% tags=["fold"] alt_en="Validation scores against k with the baseline, and the test rows' predictions against the truth." alt_ja="k に対する検証データでのスコアとベースライン、およびテストデータでの予測と正解の比較。"
# Figure: the search, and the test rows
splits = range(len(own.folds))
own_rounds = np.array(
    [search.cv_results_[f"split{j}_test_score"] for j in splits]
)
cv_baseline = cross_val_score(
    guesser, own.X_train, own.y_train, cv=own.folds, scoring=own.scoring
).mean()
measures = {
    "r2": "R²",
    "accuracy": "share of right answers",
    "roc_auc": "AUC",
    "roc_auc_ovr": "AUC",
    "f1_macro": "macro F1",
}

title = "Choosing k, and the final test"
left, right = helpers.panels(title, ["validation rows", "test rows"])
each_k = np.tile(own_ks, len(splits))
helpers.plot_fit(each_k, own_rounds, label="single rounds", ax=left)
curve = {"CV score": own_rounds.mean(axis=0)}
helpers.plot_curves(own_ks, curve, log_x=True, ax=left)
left.axhline(cv_baseline, color=helpers.GRAY, linestyle=":", label="baseline")
left.set(xlabel="neighbors k", ylabel=measures[own.scoring])
left.set_xticks(own_ks, map(str, own_ks))
left.minorticks_off()
y_predicted = own.y_predicted
if own.task == "classification":
    helpers.plot_confusion(own.y_test, y_predicted, ax=right)
else:
    helpers.plot_predictions(own.y_test, y_predicted, own.target, ax=right)
helpers.show()
#: Figure: the search, and the test rows => 図: k の探索と、テストデータでの結果
#: R² => 決定係数 R²
#: share of right answers => 正解率
#: macro F1 => F 値のマクロ平均
#: Choosing k, and the final test => k の選択と、最後のテスト
#: validation rows => 検証データ
#: test rows => テストデータ
#: single rounds => 各回のスコア
#: CV score => 交差検証のスコア
#: baseline => ベースライン
#: neighbors k => 近傍の数 k

# %% [markdown] lang="en" part="build" section="build"
# ## Build it yourself
#
# The lesson predicted a class. Now build the whole routine for a quantity: how far a patient's diabetes will have progressed in a year. Three things change. The neighbors average in place of voting, the score is an error, so that lower is better, and each row carries the number of its fold. You may use the lesson's `standardize` and `distances`, but not `knn_predict`, `fit_predict` or `cv_scores`.

# %% [markdown] lang="ja"
# ## 自分で作る
#
# 本文では、クラスを予測しました。今度は、量を予測する回帰について、同じ手順を一から作ります。題材は、1 年後の糖尿病の進行度です。変わる点は 3 つあります。多数決の代わりに、近傍の平均をとります。成績は誤差で測るので、小さいほどよくなります。そして、分け方は、各行にフォールドの番号を付けて表します。本文の `standardize` と `distances` は使ってかまいません。`knn_predict`、`fit_predict`、`cv_scores` は使えません。

# %% include="stages"

# %% [markdown] lang="en"
# ### Stage 1: deal the rows
#
# `order` holds the row numbers, already shuffled. Deal them like cards: the first row in `order` goes to fold 0, the next to fold 1, and after fold `K - 1` you start again at 0. Return an array whose entry `i` is the fold of row `i`. For `order = [2, 0, 3, 1]` and `K = 2`, rows 2 and 3 go to fold 0, so the result is `[1, 1, 0, 0]`.

# %% [markdown] lang="ja"
# ### ステップ 1: 行をフォールドに配る
#
# `order` は、シャッフル済みの行番号です。これをトランプのように配ります。`order` の先頭の行はフォールド 0 へ、次の行はフォールド 1 へと配り、フォールド `K - 1` の次は 0 に戻ります。`i` 番目の要素が第 `i` 行のフォールドの番号になっている配列を返してください。`order = [2, 0, 3, 1]`、`K = 2` なら、第 2 行と第 3 行がフォールド 0 に入るので、答えは `[1, 1, 0, 0]` です。


# %% exercise="fold_numbers" tags=["build"]
def fold_numbers(order: Array, K: int) -> Array:
    """Return the fold of each row."""
    # BEGIN SOLUTION
    fold = np.zeros(len(order), dtype=int)
    for position in range(len(order)):
        row = order[position]
        fold[row] = position % K
    return fold
    # END SOLUTION


#: Return the fold of each row. => 各行のフォールドの番号を返す。


# %% [markdown] lang="en" role="hint"
# Start from `np.zeros(len(order), dtype=int)`, and loop over the positions in `order`. The remainder `position % K` counts 0, 1, …, `K - 1` and starts again. Which row gets that number?

# %% [markdown] lang="ja" role="hint"
# `np.zeros(len(order), dtype=int)` で入れ物を作り、`order` の先頭から順にループします。位置を `K` で割った余り `position % K` は、0, 1, …, `K - 1` を繰り返します。この番号を受け取るのは、どの行でしょうか。

# %% [markdown] lang="en" role="solution"
# The position decides the fold, and `order[position]` says whose fold it is. The folds' sizes differ by at most one.

# %% [markdown] lang="ja" role="solution"
# フォールドの番号は位置で決まり、それを受け取る行は `order[position]` です。この配り方なら、フォールドの大きさの差は 1 件以内に収まります。

# %% [markdown] lang="en"
# ### Stage 2: predict a quantity
#
# Standardize both tables by the training rows. For each row of `X_new`, find the `k` nearest training rows, and predict the mean of their targets. If they are 100, 120 and 170, the prediction is 130. Return the predictions as an array.

# %% [markdown] lang="ja"
# ### ステップ 2: 量を予測する
#
# 2 つの表を、訓練データの平均と標準偏差で標準化します。`X_new` の各行について、最も近い `k` 件の訓練データを探し、その目的変数の平均を予測値とします。目的変数が 100、120、170 なら、予測値は 130 です。予測値を並べた配列を返してください。


# %% exercise="neighbor_mean" tags=["build"]
def neighbor_mean(
    X_train: Array, y_train: Array, X_new: Array, k: int
) -> Array:
    """Return one prediction for each row of X_new."""
    # BEGIN SOLUTION
    Z_train, Z_new = standardize(X_train, X_new)
    predictions = []
    for row in distances(Z_train, Z_new):
        nearest = np.argsort(row)[:k]
        predictions.append(y_train[nearest].mean())
    return np.array(predictions)
    # END SOLUTION


#: Return one prediction for each row of X_new. => X_new の各行の予測値を返す。


# %% [markdown] lang="en" role="hint"
# `standardize` returns two tables; hand both to `distances`. Each row of its result belongs to one new row, and `np.argsort(row)[:k]` gives the neighbors' row numbers.

# %% [markdown] lang="ja" role="hint"
# `standardize` が返す 2 つの表を、`distances` に渡します。その結果の 1 行が、新しいデータ 1 件分の距離です。`np.argsort(row)[:k]` で、近傍の行番号が得られます。

# %% [markdown] lang="en" role="solution"
# The scaling is inside the function, as in a pipeline. Whoever calls it with the right training rows cannot leak.

# %% [markdown] lang="ja" role="solution"
# パイプラインと同じく、標準化を関数の中に入れています。こうしておけば、標準化に使われるのは、渡した訓練データだけです。

# %% [markdown] lang="en"
# ### Stage 3: cross-validate
#
# `fold` holds each row's fold, from 0 to `fold.max()`. In each round, predict the rows of one fold from all other rows with `neighbor_mean`. The round's error is the mean of the absolute differences from the truth: predictions that are off by 10 and by −30 have an error of 20. Return the mean of the rounds' errors.

# %% [markdown] lang="ja"
# ### ステップ 3: 交差検証をする
#
# `fold` は各行のフォールドの番号で、0 から `fold.max()` まであります。各回では、1 つのフォールドの行を、ほかのすべての行から `neighbor_mean` で予測します。予測と正解の差の絶対値を平均したもの（平均絶対誤差）が、その回の誤差です。差が 10 と −30 なら、誤差は 20 です。各回の誤差の平均を返してください。


# %% exercise="cv_error" tags=["build"]
def cv_error(X: Array, y: Array, fold: Array, k: int) -> float:
    """Return the mean of the rounds' errors."""
    # BEGIN SOLUTION
    errors = []
    for j in range(fold.max() + 1):
        train, valid = fold != j, fold == j
        y_hat = neighbor_mean(X[train], y[train], X[valid], k)
        errors.append(np.abs(y_hat - y[valid]).mean())
    return np.array(errors).mean()
    # END SOLUTION


#: Return the mean of the rounds' errors. => 各回の誤差の平均を返す。


# %% [markdown] lang="en" role="hint"
# `X[fold == j]` keeps the rows of fold `j`, and `X[fold != j]` all the others; see [masks](A1_numpy_and_pandas.ipynb#indexing). `np.abs` drops the signs. There are `fold.max() + 1` rounds.

# %% [markdown] lang="ja" role="hint"
# `X[fold == j]` でフォールド `j` の行を、`X[fold != j]` でそれ以外の行を取り出せます（[マスク](A1_numpy_and_pandas.ipynb#indexing)）。絶対値は `np.abs` で求めます。繰り返す回数は `fold.max() + 1` です。

# %% [markdown] lang="en" role="solution"
# Without the absolute value, predictions that are too high would cancel those that are too low, and a poor model could score 0.

# %% [markdown] lang="ja" role="solution"
# 絶対値をとらないと、大きすぎる予測と小さすぎる予測が打ち消し合い、悪いモデルでも誤差が 0 になることがあります。

# %% [markdown] lang="en"
# ### Stage 4: search, refit and predict
#
# Compute `cv_error` on the training rows for each `k` in the list `ks`, and choose the `k` with the lowest error. With that `k`, predict `X_new` from all the training rows. Return both, as in `return best_k, predictions`.

# %% [markdown] lang="ja"
# ### ステップ 4: k を選んで予測する
#
# リスト `ks` のそれぞれの `k` について、訓練データで `cv_error` を計算し、誤差が最小になる `k` を選びます。その `k` で、訓練データ全体を使って `X_new` を予測します。選んだ `k` と予測値を、`return best_k, predictions` の形で返してください。


# %% exercise="tune_and_predict" tags=["build"]
def tune_and_predict(
    X_train: Array, y_train: Array, fold: Array, ks: list[int], X_new: Array
) -> tuple[int, Array]:
    """Return the best k, and its predictions for X_new."""
    # BEGIN SOLUTION
    errors = []
    for k in ks:
        errors.append(cv_error(X_train, y_train, fold, k))
    best_k = ks[np.argmin(errors)]
    return best_k, neighbor_mean(X_train, y_train, X_new, best_k)
    # END SOLUTION


#: Return the best k, and its predictions for X_new. => 最良の k と、X_new の予測値を返す。


# %% [markdown] lang="en" role="hint"
# Collect the errors in a list. `np.argmin` gives the position of the smallest, which is not yet the `k`.

# %% [markdown] lang="ja" role="hint"
# 誤差をリストに集めます。`np.argmin` が返すのは最小値の位置で、`k` の値そのものではないことに注意してください。

# %% [markdown] lang="en" role="solution"
# This is all that `GridSearchCV` does. The function never receives the targets of `X_new`, so they cannot influence the choice.

# %% [markdown] lang="ja" role="solution"
# `GridSearchCV` がしているのは、これと同じことです。この関数は `X_new` の正解を受け取らないので、テストデータが `k` の選択に影響することはありません。

# %% [markdown] lang="en"
# ### Yours beside scikit-learn's
#
# Once all four stages pass, the next cell runs your search and `GridSearchCV` on the diabetes data, with the same folds. scikit-learn always picks the highest score, so it is given the error with a minus sign. Compare the two, and see how far they are below the baseline, which always answers the mean.

# %% [markdown] lang="ja"
# ### scikit-learn と比べる
#
# 4 つのステップにすべて正解すると、次のセルが、糖尿病のデータで、自作の探索と `GridSearchCV` を同じフォールドで実行します。scikit-learn は常にスコアが最大の候補を選ぶので、誤差にはマイナスを付けたもの（`neg_`）を指定します。両者が一致することと、常に平均値を答えるベースラインより誤差がどれだけ小さいかを確かめてください。

# %% tags=["build"]
if practice.solved(
    "00.fold_numbers", "00.neighbor_mean", "00.cv_error", "00.tune_and_predict"
):
    diabetes = helpers.load_dataset("diabetes")
    X = diabetes.drop(columns="progression").to_numpy()
    y = diabetes["progression"].to_numpy()
    X_old, X_new, y_old, y_new = train_test_split(X, y, random_state=0)
    fold_of = fold_numbers(np.random.default_rng(0).permutation(len(y_old)), 5)
    ks = [1, 3, 9, 15, 27, 81]
    my_k, mine = tune_and_predict(X_old, y_old, fold_of, ks, X_new)

    theirs = GridSearchCV(
        make_pipeline(StandardScaler(), KNeighborsRegressor()),
        {"kneighborsregressor__n_neighbors": ks},
        cv=PredefinedSplit(fold_of),
        scoring="neg_mean_absolute_error",
    ).fit(X_old, y_old)
    their_k, their_error = ks[theirs.best_index_], -theirs.score(X_new, y_new)
    print(f"yours: k = {my_k}, test error {np.abs(mine - y_new).mean():.1f}")
    print(f"scikit-learn: k = {their_k}, test error {their_error:.1f}")
    print(f"baseline: test error {np.abs(y_old.mean() - y_new).mean():.1f}")
    assert_allclose(mine, theirs.predict(X_new))
#: yours: k = {my_k}, test error {np.abs(mine - y_new).mean():.1f} => 自作: k = {my_k}、テストの誤差 {np.abs(mine - y_new).mean():.1f}
#: scikit-learn: k = {their_k}, test error {their_error:.1f} => scikit-learn: k = {their_k}、テストの誤差 {their_error:.1f}
#: baseline: test error {np.abs(y_old.mean() - y_new).mean():.1f} => ベースライン: テストの誤差 {np.abs(y_old.mean() - y_new).mean():.1f}

# %% part="exercises" include="exercises"

# %% [markdown] lang="en"
# ### Exercise 1: the error rate
#
# A warm-up. `y` holds the true classes and `y_hat` the predictions; there may be more than two classes. Return the share of predictions that are wrong. One wrong out of four is 0.25.

# %% [markdown] lang="ja"
# ### 演習 1: 誤り率
#
# まずは準備運動です。`y` は正解のクラス、`y_hat` は予測で、クラスは 3 つ以上の場合もあります。予測が外れた割合（誤り率）を返してください。4 件中 1 件が外れなら 0.25 です。


# %% exercise="error_rate"
def error_rate(y: Array, y_hat: Array) -> float:
    """Return the share of wrong predictions."""
    return np.mean(y != y_hat)  # SOLUTION


#: Return the share of wrong predictions. => 予測が外れた割合を返す。


# %% [markdown] lang="en" role="hint"
# Look at `accuracy` in {ref:neighbors}. "Not equal" is written `!=`.

# %% [markdown] lang="ja" role="hint"
# {ref:neighbors} の `accuracy` を手本にしてください。等しくないことは、`!=` で調べられます。

# %% [markdown] lang="en" role="solution"
# `1 - accuracy(y, y_hat)` is the same. On the training rows, this is the training error.

# %% [markdown] lang="ja" role="solution"
# `1 - accuracy(y, y_hat)` でも同じです。訓練データで測れば、これが訓練誤差になります。

# %% [markdown] lang="en"
# ### Exercise 2: standardize by hand
#
# A warm-up for a pencil. The training cakes were baked at 170, 170, 190 and 190 °C. What does a new cake's 205 °C become when it is standardized? Type the number in place of `practice.todo()`.

# %% [markdown] lang="ja"
# ### 演習 2: 手計算で標準化する
#
# 紙と鉛筆で解く準備運動です。訓練データのケーキ 4 個の温度は、170、170、190、190 °C でした。新しいケーキの温度 205 °C を標準化すると、いくつになるでしょうか。`practice.todo()` を、答えの数に書き換えてください。

# %% exercise="standardized_205"
standardized_205 = 2.5  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Take the mean and the standard deviation of the four training values, as in {ref:standardization}. The new cake takes no part in either.

# %% [markdown] lang="ja" role="hint"
# {ref:standardization} の例と同じように、訓練データの 4 つの値から、平均と標準偏差を求めます。新しいケーキは、この計算には入れません。

# %% [markdown] lang="en" role="solution"
# The mean is 180. Every value is 10 away from it, so the variance is 100 and the standard deviation 10. That gives $(205 - 180) / 10 = 2.5$.

# %% [markdown] lang="ja" role="solution"
# 平均は 180 です。どの値も平均から 10 ずれているので、分散は 100、標準偏差は 10 です。したがって、答えは $(205 - 180) / 10 = 2.5$ です。

# %% [markdown] lang="en"
# ### Exercise 3: the typical member of a class
#
# Return the mean of each feature over the rows whose label is `label`. One line is enough. What were the average settings of the good cakes?

# %% [markdown] lang="ja"
# ### 演習 3: クラスの平均像
#
# ラベルが `label` である行について、説明変数ごとの平均を返してください。1 行で書けます。成功したケーキの平均的な設定は、どのくらいだったでしょうか。


# %% exercise="class_mean"
def class_mean(X: Array, y: Array, label: int) -> Array:
    """Return one mean for each column, over the rows of one class."""
    return X[y == label].mean(axis=0)  # SOLUTION


#: Return one mean for each column, over the rows of one class. => 1 つのクラスの行について、列ごとの平均を返す。


# %% [markdown] lang="en" role="hint"
# Pick the rows with a [mask](A1_numpy_and_pandas.ipynb#indexing), `y == label`. Which [`axis`](A1_numpy_and_pandas.ipynb#axis) leaves one value for each column?

# %% [markdown] lang="ja" role="hint"
# [マスク](A1_numpy_and_pandas.ipynb#indexing) `y == label` で行を選びます。列ごとの平均を求めるには、[`axis`](A1_numpy_and_pandas.ipynb#axis) に何を指定すればよいでしょうか。

# %% [markdown] lang="en" role="solution"
# `y == label` marks the rows of the class, `X[...]` keeps them, and `axis=0` averages over them. Try `class_mean(cakes, good, 1)`. The same line is half of the k-means algorithm in chapter 6.

# %% [markdown] lang="ja" role="solution"
# `y == label` でそのクラスの行に印を付け、`X[...]` で取り出し、`axis=0` でそれらの行を平均します。`class_mean(cakes, good, 1)` を実行してみてください。この 1 行は、第 6 章の k-means でも中心的な役割を果たします。

# %% [markdown] lang="en"
# ### Exercise 4: the baseline, from scratch
#
# Return the test accuracy of always answering the most frequent class. The labels are 0, 1, 2 and so on, and there may be more than two. Think about which rows may decide what "most frequent" is.

# %% [markdown] lang="ja"
# ### 演習 4: ベースラインを自作する
#
# 常に最も多いクラスを答えた場合の、テストデータでの正解率を返してください。ラベルは 0, 1, 2, … の整数で、3 クラス以上の場合もあります。「最も多いクラス」をどちらのデータで決めるべきかを考えましょう。


# %% exercise="baseline_accuracy"
def baseline_accuracy(y_train: Array, y_test: Array) -> float:
    """Return the test accuracy of the most-frequent-class rule."""
    # BEGIN SOLUTION
    most_frequent = np.bincount(y_train).argmax()
    return np.mean(y_test == most_frequent)
    # END SOLUTION


#: Return the test accuracy of the most-frequent-class rule. => 最も多いクラスを常に答えたときの正解率を返す。


# %% [markdown] lang="en" role="hint"
# `np.bincount(y)` counts how often each label occurs, and `argmax` gives the position of the largest count.

# %% [markdown] lang="ja" role="hint"
# `np.bincount(y)` は各ラベルの出現回数を数え、`argmax` は最大値の位置を返します。

# %% [markdown] lang="en" role="solution"
# A baseline is a model like any other: it learns its one answer from the training labels, and is scored on the test labels. Taking the most frequent class of the test labels would be a small leak.

# %% [markdown] lang="ja" role="solution"
# ベースラインも 1 つのモデルです。答えるクラスは訓練データから決め、評価はテストデータで行います。テストデータで最も多いクラスを使うと、わずかとはいえリークになります。

# %% [markdown] lang="en"
# ### Exercise 5: another way to scale
#
# **Min-max normalization** (正規化) shifts and stretches each column so that its smallest training value becomes 0 and its largest becomes 1. Return `X_new`, scaled in this way and without leakage. Can the result leave the range from 0 to 1?

# %% [markdown] lang="ja"
# ### 演習 5: もう 1 つの尺度のそろえ方
#
# 各列について、訓練データの最小値が 0、最大値が 1 になるように変換することを**正規化**（min-max normalization）といいます。リークを起こさないように `X_new` を正規化して返してください。結果が 0 から 1 の範囲をはみ出すことはあるでしょうか。


# %% exercise="min_max_scale"
def min_max_scale(X_train: Array, X_new: Array) -> Array:
    """Return X_new, scaled by the training columns' ranges."""
    # BEGIN SOLUTION
    low, high = X_train.min(axis=0), X_train.max(axis=0)
    return (X_new - low) / (high - low)
    # END SOLUTION


#: Return X_new, scaled by the training columns' ranges. => 訓練データの最小値と最大値で正規化した X_new を返す。


# %% [markdown] lang="en" role="hint"
# Follow `standardize`. What takes the place of the mean, and what of the standard deviation?

# %% [markdown] lang="ja" role="hint"
# `standardize` を手本にしてください。平均と標準偏差の代わりに、それぞれ何を使えばよいでしょうか。

# %% [markdown] lang="en" role="solution"
# Subtract the minimum and divide by the range, both from the training rows. A new value beyond the training range lands below 0 or above 1, and that is correct. One extreme training value squeezes all the others together, which is why standardization is the more common default. scikit-learn's version is `MinMaxScaler`.

# %% [markdown] lang="ja" role="solution"
# 最小値を引き、最大値と最小値の差で割ります。どちらも訓練データから求めます。訓練データの範囲外の値は 0 未満になったり 1 を超えたりしますが、それでかまいません。訓練データに極端な値が 1 つあるだけでほかの値が狭い範囲に押し込まれるため、ふだんは標準化のほうがよく使われます。scikit-learn では `MinMaxScaler` がこれにあたります。

# %% [markdown] lang="en"
# ### Exercise 6: leave one out
#
# Return the leave-one-out accuracy of one nearest neighbor, on the features as they are, without standardizing. A loop over the rows will pass. Can you also do it with a single call of `distances`?

# %% [markdown] lang="ja"
# ### 演習 6: 一つ抜き交差検証
#
# 近傍を 1 つとしたときの、一つ抜き交差検証の正解率を返してください。説明変数は標準化せず、そのまま使います。1 行ずつループしても正解になりますが、`distances` を 1 回呼ぶだけで求める方法も考えてみてください。


# %% exercise="leave_one_out"
def leave_one_out(X: Array, y: Array) -> float:
    """Return the share of rows whose nearest other row has their label."""
    # BEGIN SOLUTION
    D = distances(X, X)
    np.fill_diagonal(D, np.inf)
    return accuracy(y, y[D.argmin(axis=1)])
    # END SOLUTION


#: Return the share of rows whose nearest other row has their label. => 自分以外で最も近い行と、ラベルが一致する割合を返す。


# %% [markdown] lang="en" role="hint"
# In `distances(X, X)`, the diagonal holds each row's distance to itself. `np.fill_diagonal(D, value)` overwrites the diagonal of `D`. What could you put there, so that it never wins? Infinity is `np.inf`.

# %% [markdown] lang="ja" role="hint"
# `distances(X, X)` の対角成分は、各行から自分自身までの距離です。`np.fill_diagonal(D, 値)` は、配列 `D` の対角成分を書き換えます。どんな値を入れれば、自分が選ばれなくなるでしょうか。無限大は `np.inf` と書けます。

# %% [markdown] lang="en" role="solution"
# Leaving a row out only means that it may not be its own neighbor, so an infinite diagonal does all $n$ rounds at once. Without that line you get the training accuracy, which is 1. `cv_scores(X, y, k_fold(len(y), len(y)), k=1, scale=False).mean()` gives the same answer the long way.

# %% [markdown] lang="ja" role="solution"
# 1 件を抜くとは、自分自身を近傍に選べなくすることです。したがって対角成分を無限大にすれば、$n$ 回分の検証が一度に済みます。`np.fill_diagonal` の行がないと、訓練データでの正解率である 1 が返ります。`cv_scores(X, y, k_fold(len(y), len(y)), k=1, scale=False).mean()` でも、遠回りですが同じ答えになります。

# %% [markdown] lang="en"
# ### Exercise 7: one patient, many rows
#
# Each patient was measured several times, and `patients` gives the patient's number for each row. A random split would put near-copies on both sides. Make one round for each patient, in ascending order of their numbers, which validates on that patient's rows and trains on everyone else's. Return the accuracy of each round, for the standardized model with `k` neighbors.

# %% [markdown] lang="ja"
# ### 演習 7: 同じ患者のデータが何行もあるとき
#
# 各患者を何度か測定したデータがあり、`patients` は各行の患者番号です。無作為に分割すると、ほとんど同じデータが訓練側と検証側の両方に入ってしまいます。そこで、患者番号の小さい順に 1 人ずつ、その患者の行で検証し、ほかの患者の行で学習することにします。標準化ありで近傍が `k` 個のモデルについて、各回の正解率を返してください。


# %% exercise="patient_scores"
def patient_scores(X: Array, y: Array, patients: Array, k: int) -> Array:
    """Return the accuracy on each patient, trained on all the others."""
    # BEGIN SOLUTION
    parts = []
    for patient in np.unique(patients):
        parts.append(np.flatnonzero(patients == patient))
    return cv_scores(X, y, take_turns(parts), k)
    # END SOLUTION


#: Return the accuracy on each patient, trained on all the others. => ほかの患者で学習したときの、患者ごとの正解率を返す。


# %% [markdown] lang="en" role="hint"
# `np.unique(patients)` lists the patients in order, and `np.flatnonzero(mask)` turns a mask into row numbers. `take_turns` and `cv_scores` do the rest.

# %% [markdown] lang="ja" role="hint"
# `np.unique(patients)` で患者番号が小さい順に得られ、`np.flatnonzero(mask)` でマスクを行番号に変換できます。あとは `take_turns` と `cv_scores` に任せられます。

# %% [markdown] lang="en" role="solution"
# Only the folds change: each is one patient. With random folds, the nearest neighbor would usually be the same patient on another day, and the score would measure how well the model recognizes people. scikit-learn calls this split `LeaveOneGroupOut`.

# %% [markdown] lang="ja" role="solution"
# 変わるのはフォールドの作り方だけで、患者 1 人が 1 つのフォールドになります。無作為に分けると、最も近いデータはたいてい同じ患者の別の日の測定値になり、病気ではなく個人を見分ける能力を測ることになってしまいます。scikit-learn では、この分け方を `LeaveOneGroupOut` と呼びます。

# %% [markdown] lang="en"
# ### Exercise 8: would more data help?
#
# A **learning curve** (学習曲線) shows the validation score against the number of training rows. For each number in `sizes`, train the standardized model with 5 neighbors on that many rows from the top of `X_train`, and return its accuracy on the validation rows. Then investigate in a cell of your own, with `X_cancer` and `y_cancer`: how many tumors does it take to beat the baseline, and would you pay for another 500?

# %% [markdown] lang="ja"
# ### 演習 8: データを増やせば性能は上がるか
#
# 訓練データの件数に対して検証データでのスコアを描いたものを、**学習曲線**（learning curve）といいます。`sizes` の件数それぞれについて、`X_train` の先頭からその件数だけを使って、標準化ありで近傍 5 個のモデルを学習し、検証データでの正解率を返してください。できたらセルを追加し、`X_cancer` と `y_cancer` で調べてみましょう。ベースラインを超えるには何件必要でしょうか。費用をかけてあと 500 件集める価値はあるでしょうか。


# %% exercise="learning_scores"
def learning_scores(
    X_train: Array, y_train: Array, X_valid: Array, y_valid: Array,
    sizes: list[int],
) -> list[float]:  # fmt: skip
    """Return one validation accuracy for each size."""
    # BEGIN SOLUTION
    scores = []
    for n in sizes:
        y_hat = fit_predict(X_train[:n], y_train[:n], X_valid, k=5)
        scores.append(accuracy(y_valid, y_hat))
    return scores
    # END SOLUTION


#: Return one validation accuracy for each size. => 件数ごとの、検証データでの正解率を返す。


# %% [markdown] lang="en" role="hint"
# `X_train[:n]` is the first `n` rows. For the investigation, split with `train_test_split`, try `sizes = [5, 10, 20, 40, 80, 160, 320]`, and draw the result with `helpers.plot_curves(sizes, {"validation": scores}, log_x=True)`.

# %% [markdown] lang="ja" role="hint"
# 先頭の `n` 行は `X_train[:n]` で取り出せます。調べるときは、`train_test_split` で分割して `sizes = [5, 10, 20, 40, 80, 160, 320]` を試し、`helpers.plot_curves(sizes, {"validation": scores}, log_x=True)` で描いてみましょう。

# %% [markdown] lang="en" role="solution"
# The validation rows stay the same, so the points differ only in what the model learned from, and that includes the scaler. If the curve is still climbing at its right end, more data will help. If it has flattened, look for better features or another model. Try several splits before you believe a wiggle.

# %% [markdown] lang="ja" role="solution"
# 検証データを固定しているので、曲線上の各点で違うのは、学習に使ったデータだけです。標準化に使う平均と標準偏差も、その件数のデータだけから求めます。曲線が右端でまだ上昇していれば、データを増やす効果が見込めます。すでに横ばいなら、説明変数やモデルを見直しましょう。曲線の細かい上下は偶然かもしれないので、分け方をいくつか試してから判断してください。

# %% [markdown] lang="en" part="discussion"
# - The course task gave a CV score and a test score that differ. Which would you quote to a doctor, and what would you say along with it?
# - What changed when you varied `folds` and `seed` in the experiment, and what stayed the same? Which conclusions would you stand by?
# - Think of something that you would like to predict at work or at home. What is its baseline, how would you split the data, and where could leakage get in?

# %% [markdown] lang="ja"
# - 課題では、交差検証のスコアとテストのスコアが異なりました。医師に伝えるならどちらを選び、どんな説明を添えますか。
# - 実験で `folds` や `seed` を変えたとき、何が変わり、何が変わりませんでしたか。自信をもって言える結論はどれでしょうか。
# - 仕事や生活の中で予測してみたいものを 1 つ考えてください。ベースラインは何で、データはどう分割し、リークはどこから入り込みそうでしょうか。
