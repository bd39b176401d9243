# %% [markdown] lang="en"
# # 12. Your own project
#
# How many bicycles will be rented at eight tomorrow morning? Whoever asks does not want a test score. They want a number for each hour, and to know how far they can trust it. The earlier chapters each taught one method. This one takes one table all the way from the question to the delivery, and then does the same for a file of yours.
#
# By the end you will be able to
#
# - choose a split and a metric that match how the predictions will be used,
# - compare models on the same folds, tune the best, and test it once,
# - find out what a model relies on and where it fails, and
# - predict new rows, save the model, and report on it in half a page.
#
# You need [cross-validation](00_modeling_process.ipynb#cross-validation) and [classification metrics](03_logistic_regression.ipynb#metrics). We use [forests](09_trees_and_ensembles.ipynb#forest) and [boosting](09_trees_and_ensembles.ipynb#boosting) as ready-made tools. If your file is waiting, run everything once and go to {ref:own-data}.

# %% [markdown] lang="ja"
# # 12. 自分のデータで予測する
#
# 明日の朝 8 時には、自転車が何台借りられるでしょうか。こう尋ねる人がほしいのは、テストの点数ではありません。1 時間ごとの予測値と、それをどこまで信じてよいかの目安です。これまでの章では、手法を 1 つずつ学びました。この章では、1 つの表を題材に、問いを立ててから結果を届けるまでを通して行います。そのあと、同じ手順を自分のファイルに適用します。
#
# この章の目標は次のとおりです。
#
# - 予測の使い道に合わせて、データの分け方と評価指標を選べる。
# - 同じ分割で複数のモデルを比べ、最もよいものを調整して、1 回だけテストできる。
# - モデルが何を手がかりにし、どこで外すのかを調べられる。
# - 新しいデータを予測し、モデルを保存して、半ページの報告にまとめられる。
#
# 前提となるのは、[交差検証](00_modeling_process.ipynb#cross-validation)と[分類の評価指標](03_logistic_regression.ipynb#metrics)です。[ランダムフォレスト](09_trees_and_ensembles.ipynb#forest)と[ブースティング](09_trees_and_ensembles.ipynb#boosting)は、道具として使うだけです。すぐに自分のファイルを試したい人は、全体を一度実行してから {ref:own-data} へ進んでください。

# %% part="setup" include="setup"

# %%
import io
from typing import Any

import joblib
import numpy as np
import pandas as pd
import seaborn as sns
from numpy.testing import assert_allclose
from scipy.stats import loguniform, randint
from sklearn import ensemble, inspection, metrics
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.dummy import DummyRegressor
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge

# %%
from sklearn.model_selection import (
    FixedThresholdClassifier,
    KFold,
    RandomizedSearchCV,
    TimeSeriesSplit,
    cross_val_predict,
    cross_val_score,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC, SVR

import helpers
from helpers import Array
from mlcourse import practice

helpers.set_up(language="en")

# %% [markdown] lang="en" part="lesson" section="question"
# ## The question comes first
#
# Our table counts the rentals of a bike-sharing service in Washington, D.C., for each hour of 2011. Suppose that its manager plans tomorrow's staff every evening. Before any code, settle three things with them.
#
# 1. What is one row, and what is predicted? One hour, and its number of `rentals`.
# 2. When is the prediction made? The evening before.
# 3. What does an error cost? About the same for each bicycle, too many or too few.
#
# The second answer will decide the features and the split, and the third the metric. Now look at the table. `workday` is 0 on weekends and holidays, and `temp` is in °C. `casual` and `registered` count the rentals by visitors and by members.

# %% [markdown] lang="ja"
# ## まず問いを決める
#
# 使う表は、米国ワシントン D.C. のシェアサイクルの貸出台数を、2011 年の 1 時間ごとに記録したものです。運営の責任者が、毎晩、翌日の人員配置を決めているとしましょう。コードを書く前に、この人と 3 つのことを確認します。
#
# 1. 1 行は何を表し、何を予測するのか。1 行は 1 時間で、予測するのは貸出台数 `rentals` です。
# 2. いつ予測するのか。前日の晩です。
# 3. 外れると、どんな損害があるのか。多すぎても少なすぎても、1 台あたりほぼ同じ損害が出ます。
#
# 2 つ目の答えで説明変数とデータの分け方が決まり、3 つ目の答えで評価指標が決まります。では、表を見てみましょう。`hour` は時刻、`workday` は平日なら 1、`weather` は天気、`temp` は気温（℃）、`humidity` は湿度、`wind` は風速です。`casual` と `registered` は、一時利用者と会員への貸出台数です。

# %% tags=["definition"]
bikes = helpers.load_dataset("bikes")
bikes.head(3).T  # three rows, transposed to show every column
#: three rows, transposed to show every column => 先頭の 3 行。すべての列が見えるように転置する

# %% [markdown] lang="en"
# Ask of every column: will I have it the evening before? The calendar, yes. The weather, as a forecast, which is a little worse than the measured weather that we have here. But `casual` and `registered` are counted when the hour is over, and they add up to the answer. Learning from what will not be there when you predict is **data leakage** (リーク). We leave both out.
#
# Next we set the test rows aside, before we look any closer. The model will predict days that lie after all its training rows, so the test must too: we keep November and December. `past` holds the training rows, and `future` the test rows. Dates written as year-month-day can be compared as text.

# %% [markdown] lang="ja"
# どの列についても、「前日の晩に手に入るか」を考えます。暦はわかります。天気も予報でわかります。ただし、この表の天気は実測値なので、予報を使うと成績は少し落ちるはずです。一方、`casual` と `registered` は、その 1 時間が終わってから数える値で、足すと答えそのものになります。予測する時点では手に入らない情報で学習してしまうことを、**リーク**（data leakage）といいます。この 2 列は使いません。
#
# 次に、詳しく調べる前に、テストデータを取り分けます。本番で予測するのは、どの訓練データよりもあとの日です。テストも同じ条件にするため、11 月と 12 月を残しておきます。`past` が訓練データ、`future` がテストデータです。「年-月-日」の形の日付は、文字列のまま前後を比べられます。

# %% tags=["definition"]
inputs = ["hour", "workday", "weather", "temp", "humidity", "wind"]
past = bikes[bikes["date"] < "2011-11-01"].copy()
future = bikes[bikes["date"] >= "2011-11-01"].copy()
past[["temp", "humidity", "rentals"]].describe().round(1)

# %% [markdown] lang="en"
# Always read the rows `min` and `max`. A humidity of 0 does not occur outdoors. All 22 such hours fall on one day, so a sensor was probably broken. We mark them as missing. Then we draw the mean rentals by hour; would a straight line fit?

# %% [markdown] lang="ja"
# 最小値 `min` と最大値 `max` の行は、必ず確かめましょう。屋外で湿度が 0 になることはありません。該当する 22 時間はすべて同じ日なので、センサーの故障と考えられます。これは欠損値に直します。続いて、時刻ごとの平均貸出台数を描きます。直線で表せそうでしょうか。

# %% tags=["definition"]
past["humidity"] = past["humidity"].replace(0, np.nan)
X_past, y_past = past[inputs], past["rentals"]

# %% alt_en="Mean rentals by hour. Workdays have sharp peaks at 8 and 17 o'clock, and other days one broad hump in the afternoon." alt_ja="時刻ごとの平均貸出台数。平日は 8 時と 17 時に鋭い山があり、休日は午後になだらかな山が 1 つある。"
ax = helpers.figure(
    "Workdays have two peaks", "hour of the day", "mean rentals"
)
sns.lineplot(past, x="hour", y="rentals", hue="workday", errorbar=None, ax=ax)
helpers.show()
#: Workdays have two peaks => 平日（workday が 1）には山が 2 つある
#: hour of the day => 時刻
#: mean rentals => 平均貸出台数

# %% [markdown] lang="en"
# Commuters make two peaks, on workdays only. The effect of the hour is curved, and it depends on another column. Expect a linear model to struggle.

# %% [markdown] lang="ja"
# 平日にだけ、通勤による山が 2 つあります。時刻の効き方は曲線で、しかも別の列の値によって変わります。線形モデルは苦戦しそうです。

# %% [markdown] lang="en" section="metric"
# ## Choosing the metric
#
# Choose the **evaluation metric** (評価指標) before you see any model's score, or you will choose the one that flatters it. [MAE and RMSE](01_linear_regression.ipynb#metrics) are both measured in bicycles, but they reward different answers.
#
# Say that five hours had 10, 20, 30, 40 and 200 rentals, and you must answer one number $c$ for all. The median, 30, has an MAE of $(20 + 10 + 0 + 10 + 170) / 5 = 42$. The mean, 60, has $(50 + 40 + 30 + 20 + 140) / 5 = 56$. Move the busiest hour, and watch the lowest point of each curve.

# %% [markdown] lang="ja"
# ## 評価指標を選ぶ
#
# **評価指標**（evaluation metric）は、モデルの成績を見る前に決めます。あとで決めると、都合のよい指標を選んでしまうからです。[MAE と RMSE](01_linear_regression.ipynb#metrics) は、どちらも単位が「台」ですが、よしとする答えが違います。
#
# 5 つの時間帯の貸出台数が 10、20、30、40、200 で、すべてに同じ数 $c$ を答えるとしましょう。中央値の 30 と答えると、MAE は $(20 + 10 + 0 + 10 + 170) / 5 = 42$ です。平均の 60 と答えると、$(50 + 40 + 30 + 20 + 140) / 5 = 56$ になります。最も多い時間帯の台数を動かして、それぞれの曲線の最小点を見てください。


# %% tags=["fold"] alt_en="MAE and RMSE against a constant answer. The MAE is lowest at the median, 30, and the RMSE at the mean, 60." alt_ja="一定の答えに対する MAE と RMSE。MAE は中央値の 30 で、RMSE は平均の 60 で最小になる。"
# Figure: the best constant for each metric
def draw_metrics(busiest: int = 200) -> None:
    counts, c = np.array([10, 20, 30, 40, busiest]), np.arange(0, 131)
    off = counts - c[:, np.newaxis]
    both = {"MAE": np.abs(off).mean(axis=1)}
    both["RMSE"] = np.sqrt((off**2).mean(axis=1))
    low, high = both["MAE"].argmin(), both["RMSE"].argmin()
    assert (low, high) == (np.median(counts), counts.mean())
    title = f"The MAE prefers {low}, and the RMSE {high}"
    ax = helpers.figure(title, "constant answer c", "error (bicycles)")
    for (name, curve), style in zip(both.items(), ["o-", "s--"]):
        ax.plot(c, curve, style, markevery=[curve.argmin()], ms=9, label=name)
    helpers.show()


helpers.sliders(
    draw_metrics, {"busiest": "busiest hour"}, busiest=range(50, 501, 50)
)
broken = past.loc[past["humidity"].isnull(), "date"]
assert len(broken) == 22 and broken.nunique() == 1
assert (bikes["casual"] + bikes["registered"] == bikes["rentals"]).all()
#: Figure: the best constant for each metric => 図: 指標ごとの最もよい一定の答え
#: The MAE prefers {low}, and the RMSE {high} => MAE では {low}、RMSE では {high} と答えるのが最もよい
#: constant answer c => 一定の答え c
#: error (bicycles) => 誤差（台）
#: busiest hour => 最も多い時間帯

# %% [markdown] lang="en"
# The RMSE is lowest [at the mean](09_trees_and_ensembles.ipynb#regression), which follows the extreme hour. The MAE stays at the median. To see why, raise $c$ by one. Each row below $c$ gets one worse, and each row above gets one better. So the MAE falls as long as more rows lie above than below, which is up to the median.
#
# Our manager pays the same for each bicycle, so we take the MAE, and our **baseline** (ベースライン) always answers the median. For other projects, choose from this table. The names are those of this chapter's parameter `metric`.
#
# | Target | What matters | Metric |
# |---|---|---|
# | Quantity | Each unit of error costs the same | `mae` |
# | Quantity | Large errors cost far more | `rmse`, or `r2`, which ranks models alike on given rows |
# | Class | All errors cost the same | `accuracy` |
# | Class | A rare class must be found | `f1`, `balanced_accuracy` |
# | Class | The order, as for a list of whom to call first | `roc_auc`; `average_precision` if the class is rare |
# | Class | The probabilities themselves | `log_loss` |
#
# Chapter 3 taught [accuracy and F1](03_logistic_regression.ipynb#metrics), the [AUC](03_logistic_regression.ipynb#roc), and the [cross-entropy](03_logistic_regression.ipynb#likelihood), here called `log_loss`. `balanced_accuracy` is the mean of the classes' recalls, and [average precision](07_metrics_and_distances.ipynb#average-precision) is in chapter 7.

# %% [markdown] lang="ja"
# RMSE の[最小点は平均](09_trees_and_ensembles.ipynb#regression)なので極端な値に引きずられますが、MAE の最小点は中央値から動きません。理由は、$c$ を 1 だけ増やしてみるとわかります。$c$ より小さい行では誤差が 1 増え、大きい行では 1 減ります。ですから、大きい行のほうが多い間、つまり中央値に達するまでは、MAE が下がり続けるのです。
#
# 今回は 1 台あたりの損害が同じなので、MAE を選びます。比較の基準となる**ベースライン**（baseline）は、常に中央値を答えるモデルです。ほかの問題では、次の表を参考にしてください。指標の名前は、この章のパラメータ `metric` に指定するものです。
#
# | 目的変数 | 重視すること | 指標 |
# |---|---|---|
# | 数量 | 誤差 1 単位あたりの損害が同じ | `mae` |
# | 数量 | 大きな誤差ほど、損害が急に増える | `rmse`、`r2`（同じ行で測れば、モデルの順位は同じ） |
# | クラス | どの誤りも損害が同じ | `accuracy` |
# | クラス | まれなクラスを見つけたい | `f1`、`balanced_accuracy` |
# | クラス | 電話をかける順番など、順位が大事 | `roc_auc`。まれなクラスなら `average_precision` |
# | クラス | 確率の値そのものを使う | `log_loss` |
#
# `accuracy` と `f1` は[正解率と F 値](03_logistic_regression.ipynb#metrics)、`roc_auc` は [AUC](03_logistic_regression.ipynb#roc)、`log_loss` は[交差エントロピー](03_logistic_regression.ipynb#likelihood)です。`balanced_accuracy` はクラスごとの再現率の平均で、`average_precision` は[平均適合率](07_metrics_and_distances.ipynb#average-precision)です。

# %% [markdown] lang="en" section="compare"
# ## Comparing models on the same folds
#
# The folds must imitate the real use too. Shuffled folds would let a model learn from 9 o'clock and be validated on 10 o'clock of the same day. In **time series cross-validation** (時系列交差検証), each round learns only from the rows before its validation rows. We validate on four stretches of 720 hours, about a month each.

# %% [markdown] lang="ja"
# ## 同じ分割でモデルを比べる
#
# 交差検証の分割も、本番に似せる必要があります。行をシャッフルして分けると、ある日の 9 時で学習し、同じ日の 10 時で検証する、ということが起こります。**時系列交差検証**（time series cross-validation）では、どの回も、検証データより前の行だけで学習します。ここでは、720 時間（約 1 か月）ずつの 4 つの期間で検証します。

# %% tags=["fold"] alt_en="Four rounds. Each trains on the earlier months and validates on the next one. The last two months are kept for the test." alt_ja="4 回の検証の模式図。どの回も前の期間で学習し、次の 1 か月で検証する。最後の 2 か月はテスト用に残す。"
# Figure: folds that follow time
helpers.figure("Time runs from left to right", height=3.2)
rounds = {}
for k in range(4):
    blocks = ["training"] * (k + 1) + ["validation"] + [""] * (4 - k)
    rounds[f"round {k + 1}"] = blocks
rounds["at the end"] = ["training"] * 5 + ["test"]
helpers.plot_blocks(rounds, [6, 1, 1, 1, 1, 2])
helpers.show()
#: Figure: folds that follow time => 図: 時間の順に沿った分割
#: Time runs from left to right => 時間は左から右へ進む
#: training => 訓練
#: validation => 検証
#: test => テスト
#: round {k + 1} => {k + 1} 回目
#: at the end => 最後

# %% [markdown] lang="en"
# Every model gets the same preparation, inside a [pipeline](00_modeling_process.ipynb#mistakes), so that it is learned anew in each round. The weather becomes columns of zeros and ones, in an ordinary array (`sparse_output=False`). A kind of weather that was never seen becomes all zeros (`handle_unknown`). The `remainder`, all the other columns, is filled in and standardized.

# %% [markdown] lang="ja"
# 前処理は、どのモデルでも同じにします。[パイプライン](00_modeling_process.ipynb#mistakes)に入れておけば、毎回、その回の訓練データだけから計算し直されます。天気は 0 と 1 の列に直します。`handle_unknown` は、学習時になかった天気をすべて 0 にする指定で、`sparse_output=False` は、結果を普通の配列で返す指定です。`remainder` は「残りの列」という意味で、こちらは空欄を埋めてから標準化します。


# %% tags=["definition"]
def with_preparation(model: Any) -> Pipeline:
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    prepare = make_column_transformer((one_hot, ["weather"]), remainder=numbers)
    return Pipeline([("prepare", prepare), ("model", model)])


# %% [markdown] lang="en"
# Here are five candidates, from simple to flexible. `DummyRegressor` is the baseline. The ensembles are kept small, 30 boosted trees and a forest of 10, so that the chapter runs quickly. They still learn by the squared error: the loss that trains a model need not be the metric that judges it.

# %% [markdown] lang="ja"
# 候補は、単純なものから柔軟なものまでの 5 つです。`DummyRegressor` がベースラインです。待ち時間を短くするため、木の本数は、ブースティングで 30 本、ランダムフォレストで 10 本と少なめにしてあります。なお、木の学習には二乗誤差を使います。学習に使う損失は、評価指標と同じでなくてもかまいません。

# %%
boosting = ensemble.HistGradientBoostingRegressor(
    max_iter=30, learning_rate=0.2
)
forest = ensemble.RandomForestRegressor(10, min_samples_leaf=5, random_state=0)
candidates = {
    "baseline": DummyRegressor(strategy="median"),
    "ridge": Ridge(),
    "kNN": KNeighborsRegressor(10),
    "random forest": forest,
    "boosted trees": boosting,
}
#: baseline => ベースライン
#: ridge => リッジ回帰
#: kNN => k 近傍法
#: random forest => ランダムフォレスト
#: boosted trees => ブースティング

# %% [markdown] lang="en"
# scikit-learn always takes a higher score to be better, so it calls our metric `neg_mean_absolute_error` and gives it a minus sign. We take the sign off again. `by_fold` has a row for each round and a column for each model, and `agg` gives each column's mean and standard deviation.

# %% [markdown] lang="ja"
# scikit-learn のスコアは「大きいほどよい」に統一されているので、MAE には `neg_mean_absolute_error` という名前でマイナスが付きます。ここでは、符号を元に戻して使います。`by_fold` は、行が検証の回、列がモデルの表です。`agg` で、列ごとの平均と標準偏差を求めます。

# %%
folds = TimeSeriesSplit(n_splits=4, test_size=720)
MAE = "neg_mean_absolute_error"


def fold_errors(model: Any) -> Array:
    pipeline = with_preparation(model)
    return -cross_val_score(pipeline, X_past, y_past, cv=folds, scoring=MAE)


# %%
by_fold = pd.DataFrame(index=[1, 2, 3, 4])
for name, model in candidates.items():
    by_fold[name] = fold_errors(model)
by_fold.agg(["mean", "std"]).round().astype(int)

# %% [markdown] lang="en"
# The trees miss by about 35 bicycles an hour, a little over a quarter of the baseline's error. Ridge is far behind, as we expected. But is boosting really better than the forest? Their means differ by less than the standard deviation (`std`) over the folds. Look at each round separately.

# %% [markdown] lang="ja"
# 木を使う 2 つのモデルの誤差は、平均（`mean`）で 1 時間あたり 35 台ほどです。ベースラインの 4 分の 1 強まで減りました。リッジ回帰は、予想どおり大きく離されています。では、ブースティングは本当にランダムフォレストよりよいのでしょうか。平均の差は、4 回の標準偏差（`std`）よりも小さな値です。1 回ずつ見てみましょう。

# %% tags=["fold"] alt_en="The MAE of five models in four rounds. Forest and boosting are lowest and close together, and both rise in the later rounds." alt_ja="5 つのモデルの、4 回それぞれの MAE。ランダムフォレストとブースティングが最も小さく、互いに近い。どちらも後の回ほど大きくなる。"
# Figure: the error in each round
means = by_fold.mean().to_numpy()
assert 0.25 < means[4] / means[0] < means[3] / means[0] < 0.3
assert_allclose(means[3:], 35, atol=2.5)
assert 0 < means[3] - means[4] < by_fold.iloc[:, 3:].std().min()
title = "The two ensembles rise and fall together"
ax = helpers.figure(title, "round", "MAE (bicycles)")
for name, marker in zip(by_fold, "xvs^o"):
    ax.plot(by_fold[name], marker=marker, label=name)
ax.set(xticks=[1, 2, 3, 4], ylim=(0, None))
helpers.show()
#: Figure: the error in each round => 図: 各回の誤差
#: The two ensembles rise and fall together => 木を使う 2 つのモデルは、誤差の増減がそろう
#: round => 何回目の検証か
#: MAE (bicycles) => MAE（台）

# %% [markdown] lang="en"
# Much of the spread is shared: a month that is hard for one is hard for the other. That is why all models get the same folds. Subtract the errors within each round, and the month's difficulty cancels. This is a **paired comparison** (対応のある比較).

# %% [markdown] lang="ja"
# ばらつきの大部分は、2 つのモデルに共通です。一方にとって難しい月は、もう一方にとっても難しいのです。すべてのモデルに同じ分割を使う理由は、ここにあります。同じ回どうしで誤差を引き算すれば、月ごとの難しさが打ち消されます。これを**対応のある比較**（paired comparison）といいます。

# %%
gain = by_fold["random forest"] - by_fold["boosted trees"]
print(f"gain: mean {gain.mean():.0f}, standard deviation {gain.std():.0f}")
#: random forest => ランダムフォレスト
#: boosted trees => ブースティング
#: gain: mean {gain.mean():.0f}, standard deviation {gain.std():.0f} => 差の平均 {gain.mean():.0f}、標準偏差 {gain.std():.0f}

# %% [markdown] lang="en"
# The differences vary far less than the errors do. Boosting is slightly ahead, so we go on with it. Four rounds prove little, though, and when two models are this close, it is reasonable to take the simpler or the faster one.

# %% [markdown] lang="ja"
# 差のばらつきは、誤差そのもののばらつきよりずっと小さくなりました。ブースティングがわずかに勝っているので、こちらで先へ進みます。ただし、4 回だけでは確かなことはいえません。これほど差が小さいときは、単純なほうや速いほうを選んでもかまいません。

# %% [markdown] lang="en" section="search"
# ## Random search
#
# Only now do we tune, and only the winner. A [grid](00_modeling_process.ipynb#grid-search) tries every combination of a few values. **Random search** (ランダムサーチ) draws each trial's values at random. Why would that be better? Often only one hyperparameter matters much, and we do not know which. Below, it is the horizontal one. Count how many different values of it each method tries.

# %% [markdown] lang="ja"
# ## ランダムサーチ
#
# ハイパーパラメータの調整は、ここで初めて、勝ち残ったモデルにだけ行います。[グリッドサーチ](00_modeling_process.ipynb#grid-search)は、いくつかの候補のすべての組み合わせを試す方法でした。**ランダムサーチ**（random search）は、試す値を毎回、乱数で決めます。なぜ、そのほうがよいのでしょうか。成績を大きく左右するハイパーパラメータは 1 つだけで、しかも、どれなのかは事前にわからない、ということが多いからです。次の図では、横軸がそれにあたります。横軸の値を何通り試せているか、数えてみてください。

# %% tags=["fold"] alt_en="Nine trials on a grid have only three horizontal positions and miss a narrow band of good values. Nine random trials have nine, and some fall in the band." alt_ja="格子状の 9 回の試行は横の位置が 3 通りしかなく、よい値の狭い帯を外す。ランダムな 9 回の試行は 9 通りあり、帯に入るものがある。"
# Figure: nine trials each
assert gain.std() < by_fold.iloc[:, 3:].std().min() / 2
on_grid = np.array(np.meshgrid([0.1, 0.5, 0.9], [0.1, 0.5, 0.9])).reshape(2, 9)
at_random = np.random.default_rng(0).random((2, 9))
assert np.any((at_random[0] > 0.58) & (at_random[0] < 0.76))
title = "Nine trials test three values, or nine"
axes = helpers.panels(
    title, ["grid", "random"], "matters much", "matters little", height=3.6
)
for ax, trials in zip(axes, [on_grid, at_random]):
    ax.axvspan(0.58, 0.76, color=helpers.GREEN, alpha=0.2, label="good values")
    ax.vlines(trials[0], 0, trials[1], color=helpers.GRAY, linestyle=":")
    ax.plot(trials[0], trials[1], "o", label="trial")
    ax.set(xlim=(0, 1), ylim=(-0.05, 1), xticks=[], yticks=[])
helpers.show()
#: Figure: nine trials each => 図: それぞれ 9 回の試行
#: Nine trials test three values, or nine => 同じ 9 回でも、試せる値は 3 通りと 9 通り
#: grid => グリッドサーチ
#: random => ランダムサーチ
#: matters much => 影響の大きいパラメータ
#: matters little => 影響の小さいパラメータ
#: good values => よい値の範囲
#: trial => 試行

# %% [markdown] lang="en"
# The grid tries three values three times each, and misses the good band. How many random trials are enough? Say that a share $q$ of all settings is good. One trial misses with probability $1 - q$. The trials are [independent](A4_probability.ipynb#conditional), so all $m$ miss with probability $(1 - q)^m$. At least one hits with probability
#
# $$
# 1 - (1 - q)^m
# $$
#
# For $q = 0.05$ and $m = 60$ that is about 0.95. Hyperparameters that do not matter leave $q$ as it is, so they cost no extra trials. We make only five trials, to save time. `loguniform` draws on a [log scale](A3_derivatives.ipynb#exp-log), so that 0.03 to 0.1 is as likely as 0.3 to 1. `randint` draws whole numbers, here for the leaves of each tree. `n_iter` is the number of trials, and `model__` says that a setting belongs to the pipeline's step `"model"`.

# %% [markdown] lang="ja"
# グリッドサーチは、3 通りの値を 3 回ずつ試しただけで、よい範囲を外してしまいました。では、ランダムサーチは何回試せば十分でしょうか。設定全体のうち、よいものの割合を $q$ とします。1 回の試行が外れる確率は $1 - q$ です。試行は互いに[独立](A4_probability.ipynb#conditional)なので、$m$ 回すべてが外れる確率は $(1 - q)^m$ です。したがって、少なくとも 1 回当たる確率は次のようになります。
#
# $$
# 1 - (1 - q)^m
# $$
#
# $q = 0.05$、$m = 60$ なら約 0.95 です。成績に影響しないハイパーパラメータがいくつあっても $q$ は変わらないので、必要な回数は増えません。ここでは、時間の節約のために 5 回だけ試します。`loguniform` は[対数目盛り](A3_derivatives.ipynb#exp-log)の上で一様に値を選ぶので、0.03〜0.1 と 0.3〜1 が同じ確率で選ばれます。`randint` は整数を選ぶもので、ここでは 1 本の木の葉の数に使います。`n_iter` は試行の回数です。名前の先頭の `model__` は、パイプラインの `"model"` という部品の設定であることを表します。

# %%
space = {
    "model__learning_rate": loguniform(0.03, 1),
    "model__max_leaf_nodes": randint(4, 40),
}
search = RandomizedSearchCV(
    with_preparation(boosting),
    space,
    n_iter=5,
    cv=folds,
    scoring=MAE,
    random_state=0,
)
search.fit(X_past, y_past)
print("MAE of each trial:", -search.cv_results_["mean_test_score"].round())
#: MAE of each trial: => 各試行の MAE:

# %% [markdown] lang="en"
# A bad setting does real harm, but the best, at 34, is about the same as the one that we began with. That is usual. The choice of the model took us from 96 to 34, and tuning adds next to nothing.

# %% [markdown] lang="ja"
# 設定が悪いと誤差は大きく増えますが、最もよい試行でも 34 で、最初の設定とほとんど変わりません。これは、よくあることです。モデルを選び直すと誤差は 96 から 34 に減りましたが、調整による改善はほとんどありません。

# %% [markdown] lang="en" section="log-target"
# ## A log target, where it helps
#
# Answering 20 for 10 rentals and 410 for 400 are the same error in bicycles. Yet the first is double the truth, and the second nearly right. When ratios are what matters, as with prices and sales, learn the logarithm of the target. A difference of logarithms depends only on the ratio:
#
# $$
# \log \hat{y} - \log y = \log \frac{\hat{y}}{y}
# $$
#
# This **log transform** (対数変換) also shortens a long tail of large values. Since $\log 0$ does not exist, we use `np.log1p`, which is $\log (1 + y)$, and `np.expm1` to go back. `TransformedTargetRegressor` does both, so its predictions are in bicycles again, and can be compared on the same folds.

# %% [markdown] lang="ja"
# ## 目的変数の対数をとる
#
# 実際は 10 台のところを 20 台と答えても、400 台のところを 410 台と答えても、台数で測った誤差は同じです。しかし、前者は実際の 2 倍で、後者はほぼ正解です。価格や売上のように比率が大事なときは、目的変数の対数を学習します。対数の差は、比率だけで決まるからです。
#
# $$
# \log \hat{y} - \log y = \log \frac{\hat{y}}{y}
# $$
#
# この**対数変換**（log transform）には、大きな値の側に長く伸びた分布の裾（すそ）を縮める効果もあります。$\log 0$ は計算できないので、$\log (1 + y)$ を求める `np.log1p` を使い、`np.expm1` で元に戻します。`TransformedTargetRegressor` はこの両方を行うので、予測の単位は「台」に戻り、同じ分割でそのまま比べられます。


# %% tags=["definition"]
def on_log(model: Any) -> TransformedTargetRegressor:
    return TransformedTargetRegressor(
        model, func=np.log1p, inverse_func=np.expm1
    )


# %% [markdown] lang="en"
# We measure it in two ways: by the MAE, and by the **mean absolute percentage error** (平均絶対パーセント誤差, MAPE), which divides each row's error by its true value. To keep it short, we learn up to September, and validate on October.

# %% [markdown] lang="ja"
# 成績は 2 通りで測ります。1 つは MAE、もう 1 つは、各行の誤差を実際の値で割ってから平均する**平均絶対パーセント誤差**（MAPE）です。ここでは簡単に、9 月までで学習し、10 月で検証します。

# %%
early = past[past["date"] < "2011-10-01"]
october = past[past["date"] >= "2011-10-01"]

# %%
on_scale = pd.DataFrame(index=["MAE", "MAPE"])
for name, model in [("y", boosting), ("log(1 + y)", on_log(boosting))]:
    fitted = with_preparation(model).fit(early[inputs], early["rentals"])
    off = np.abs(fitted.predict(october[inputs]) - october["rentals"])
    on_scale[name] = [off.mean(), (off / october["rentals"]).mean()]

# %% tags=["fold"] alt_en="Two pairs of bars. The log target has the slightly larger MAE, and the smaller MAPE." alt_ja="2 組の棒グラフ。対数変換をすると MAE は少し大きくなり、MAPE は小さくなる。"
# Figure: two targets by two metrics
assert round(means[1]) == 96 and round(-search.best_score_) == 34
assert abs(means[4] + search.best_score_) < 1 and round(1 - 0.95**60, 2) == 0.95
assert list(on_scale.to_numpy().argmin(axis=1)) == [0, 1]
title = "Whether the logarithm helps depends on the metric"
left, right = helpers.panels(title, ["MAE (bicycles)", "MAPE (%)"], height=2.6)
helpers.plot_bars(on_scale.columns, on_scale.loc["MAE"], digits=0, ax=left)
percent = 100 * on_scale.loc["MAPE"]
helpers.plot_bars(on_scale.columns, percent, digits=0, ax=right)
helpers.show()
#: Figure: two targets by two metrics => 図: 対数変換の有無と 2 つの指標
#: Whether the logarithm helps depends on the metric => 対数変換が役立つかどうかは、指標によって変わる
#: MAE (bicycles) => MAE（台）

# %% [markdown] lang="en"
# The logarithm makes the model care about the quiet hours, so the relative error falls. It pays in the busy hours, and the MAE rises. We chose the MAE for a reason, so we keep the plain target.

# %% [markdown] lang="ja"
# 対数をとると、利用の少ない時間帯も重視されるので、比率で測った誤差は減ります。その代わり、混む時間帯の誤差が増え、MAE は悪くなります。今回は理由があって MAE を選んだのですから、対数変換は使わないことにします。

# %% [markdown] lang="en" section="threshold"
# ## From a probability to a decision
#
# Many projects end in a yes or a no. Say that an hour with 300 rentals or more needs an extra van to move bicycles. A missed busy hour costs 4, and a van sent for nothing costs 1. From which probability $p$ should we send it?
#
# Sending it is wrong with probability $1 - p$, and not sending it with probability $p$. Write the two costs as $c_{FP}$ and $c_{FN}$. We send it when that has the smaller [expected](A4_probability.ipynb#expectation) cost. Expand the bracket and move the terms with $p$ to the right, which gives $c_{FP} \le p \, (c_{FP} + c_{FN})$. The sign $\iff$ says that two conditions are the same:
#
# $$
# (1 - p) \, c_{FP} \le p \, c_{FN} \iff p \ge \frac{c_{FP}}{c_{FP} + c_{FN}}
# $$
#
# So the **threshold** (閾値) should be $1 / (1 + 4) = 0.2$, if the model's probabilities are right. They may not be, so we also count the real cost of each threshold on the validation rows. `total_cost` counts the busy hours with a probability below the threshold `t`, and the quiet ones at or above it. In a [mask](A1_numpy_and_pandas.ipynb#indexing), `&` is "and" and `~` is "not". Raise the cost of a miss, and see where the best threshold goes.

# %% [markdown] lang="ja"
# ## 確率から判断へ
#
# 最終的に「する・しない」を決めたい問題も多くあります。たとえば、貸出が 300 台以上の時間帯には、自転車を運ぶトラックがもう 1 台必要だとします。混雑を見逃したときの損害を 4、トラックを無駄に出したときの損害を 1 としましょう。混雑する確率 $p$ がいくつ以上なら、トラックを出すべきでしょうか。
#
# トラックを出して無駄になる確率は $1 - p$、出さずに見逃す確率は $p$ です。誤検出の損害を $c_{FP}$、見逃しの損害を $c_{FN}$ と書きます。損害の[期待値](A4_probability.ipynb#expectation)が小さいほうを選ぶので、トラックを出す条件は次の左の式です。かっこを展開して $p$ の項を右辺に集めると $c_{FP} \le p \, (c_{FP} + c_{FN})$ となり、右の式が得られます。$\iff$ は、2 つの条件が同じ意味であることを表します。
#
# $$
# (1 - p) \, c_{FP} \le p \, c_{FN} \iff p \ge \frac{c_{FP}}{c_{FP} + c_{FN}}
# $$
#
# つまり、モデルの確率が正しければ、**閾値**（しきいち、threshold）は $1 / (1 + 4) = 0.2$ です。しかし、正しいとは限りません。そこで、閾値ごとの実際の損害を、検証データで数えてみます。`total_cost` は、混雑したのに確率が閾値 `t` 未満だった回数と、混雑しなかったのに `t` 以上だった回数から、損害を求めます（[マスク](A1_numpy_and_pandas.ipynb#indexing)の `&` は「かつ」、`~` は「でない」です）。図では、見逃しの損害を変えて、最もよい閾値がどう動くかを見てください。

# %%
trees = ensemble.HistGradientBoostingClassifier(max_iter=30, learning_rate=0.2)
busy_model = with_preparation(trees).fit(early[inputs], early["rentals"] >= 300)
p_busy = busy_model.predict_proba(october[inputs])[:, 1]
is_busy = (october["rentals"] >= 300).to_numpy()


# %%
def total_cost(t: float, miss: float = 4) -> float:
    missed = np.sum(is_busy & (p_busy < t))
    false_alarms = np.sum(~is_busy & (p_busy >= t))
    return miss * missed + false_alarms


# %% tags=["fold"] alt_en="The cost in October against the threshold. It is lowest well below the formula's 0.2, and more than twice as high at 0.5." alt_ja="閾値と 10 月の損害の関係。損害は、式で求めた 0.2 よりかなり低い閾値で最小になり、0.5 ではその 2 倍を超える。"
# Figure: the cost of each threshold
cuts = np.arange(1, 96) / 100


def draw_costs(miss: float = 4) -> None:
    costs = [total_cost(t, miss) for t in cuts]
    best = cuts[np.argmin(costs)]
    title = f"When a miss costs {miss:g}, the cheapest threshold is {best:g}"
    ax = helpers.figure(title, "threshold t", "cost in October")
    ax.plot(cuts, costs, "o-", markevery=[np.argmin(costs)], label="real cost")
    ax.axvline(1 / (1 + miss), color=helpers.ORANGE, ls="--", label="formula")
    ax.set(ylim=(0, None))
    helpers.show()


helpers.sliders(
    draw_costs,
    {"miss": "cost of a miss"},
    miss=[0.1, 0.25, 0.5, 1, 2, 4, 9, 19],
)
cheapest = min(cuts, key=total_cost)
assert cheapest < 0.1 and total_cost(0.2) < total_cost(0.5)
assert 2 * total_cost(cheapest) < total_cost(0.5)
assert p_busy.mean() < 0.75 * is_busy.mean()
#: Figure: the cost of each threshold => 図: 閾値ごとの損害
#: When a miss costs {miss:g}, the cheapest threshold is {best:g} => 見逃しの損害が {miss:g} のとき、最もよい閾値は {best:g}
#: threshold t => 閾値 t
#: cost in October => 10 月の損害の合計
#: real cost => 実際の損害
#: formula => 式で求めた閾値
#: cost of a miss => 見逃しの損害

# %% [markdown] lang="en"
# When a miss costs 4, the usual 0.5 costs more than twice as much as the best threshold. The formula does better, but the best is lower still, because October had more busy hours than the model expected. Remember that; it will come back.
#
# A threshold is a hyperparameter, so choose it on validation rows and never on the test rows. scikit-learn's `TunedThresholdClassifierCV` searches for it, and `FixedThresholdClassifier` makes a model use the one that you give. Now back to the number of rentals.

# %% [markdown] lang="ja"
# 見逃しの損害が 4 のとき、通常の閾値 0.5 では、最もよい閾値の 2 倍を超える損害が出ます。式で求めた閾値はそれよりましですが、最もよい閾値はさらに低いところにあります。10 月は、モデルの見込みよりも混雑が多かったからです。この点は、あとでもう一度出てきます。
#
# 閾値もハイパーパラメータの一種なので、テストデータではなく検証データで選びます。scikit-learn には、閾値を探す `TunedThresholdClassifierCV` と、指定した閾値で答えさせる `FixedThresholdClassifier` があります。では、貸出台数の予測に戻りましょう。

# %% [markdown] lang="en" section="test"
# ## Testing once
#
# Every choice is made. The search has already refitted its best setting on all ten months, so we open the test rows, once.

# %% [markdown] lang="ja"
# ## テストは 1 回だけ
#
# これで、選ぶべきものはすべて選びました。最もよい設定のモデルは、ランダムサーチが 10 か月分の全体で学習し直してくれています。ここで初めて、テストデータを使います。

# %%
chosen = search.best_estimator_
X_future, y_future = future[inputs], future["rentals"]
future["predicted"] = chosen.predict(X_future)
future["error"] = np.abs(future["predicted"] - y_future)
future["baseline_error"] = np.abs(y_past.median() - y_future)
future[["error", "baseline_error"]].mean().round().astype(int).to_dict()

# %% [markdown] lang="en"
# The MAE is 44, against the baseline's 92. It is worse than the 34 of the folds, and 44 is what we report. If we went back now and tried models until it improved, these rows would have become validation rows.
#
# How much of the 44 is the luck of these 61 days? We cannot get other days, but we can imitate that with the **bootstrap** (ブートストラップ法). Draw 61 days from ours with replacement, so that some come twice and some not at all, and compute the MAE again. Repeat this many times. The middle 95% of the results is a **confidence interval** (信頼区間). We draw whole days, because the hours of one day tend to be wrong together.
#
# `sums` holds each day's total error and `hours` its number of rows, so dividing their totals over the drawn days gives an MAE. `np.quantile` finds the values 2.5% and 97.5% of the way up the sorted results.

# %% [markdown] lang="ja"
# MAE は 44 で、ベースラインは 92 です。交差検証の 34 より悪い値ですが、報告するのは 44 のほうです。ここで前に戻り、この値がよくなるまでモデルを試すと、テストデータを検証データとして使ったことになります。
#
# この 44 は、たまたまこの 61 日で測ったことに、どれくらい左右されているでしょうか。別の 61 日は手に入りませんが、**ブートストラップ法**（bootstrap）でまねることはできます。手元の 61 日から、重複を許して 61 日を選び直し、MAE を計算します。2 回選ばれる日も、選ばれない日もあります。これを何度も繰り返し、結果の中央の 95% が入る範囲を**信頼区間**（confidence interval）とします。1 日の中の予測はそろって外れやすいので、行ごとではなく日ごとに選びます。
#
# `sums` は日ごとの誤差の合計、`hours` は日ごとの行数です。選んだ日についてそれぞれを合計し、割り算すると MAE になります。`np.quantile` は、結果を小さい順に並べたときの、2.5% と 97.5% の位置の値を返します。

# %%
sums = future.groupby("date")["error"].sum().to_numpy()
hours = future.groupby("date").size().to_numpy()
rng = np.random.default_rng(0)
redrawn = []
for repeat in range(1000):
    days = rng.integers(len(sums), size=len(sums))
    redrawn.append(sums[days].sum() / hours[days].sum())
low, high = np.quantile(redrawn, [0.025, 0.975])

# %% tags=["fold"] alt_en="A bell-shaped histogram of the redrawn MAEs around 44, with lines at the ends of the middle 95%." alt_ja="選び直して求めた MAE のヒストグラム。44 を中心とする釣鐘形で、中央の 95% の両端に線がある。"
# Figure: the bootstrap
test_error = future["error"].mean()
assert round(test_error) == 44 and round(future["baseline_error"].mean()) == 92
assert len(sums) == 61
assert_allclose([test_error - low, high - test_error], 4, atol=0.6)
title = f"The 95% interval runs from {low:.0f} to {high:.0f}"
ax = helpers.figure(title, "MAE of the redrawn days", "times", height=3.4)
ax.hist(redrawn, bins=30)
ax.vlines([low, high], 0, 90, helpers.ORANGE, "--", label="middle 95%")
helpers.show()
#: Figure: the bootstrap => 図: ブートストラップ法
#: The 95% interval runs from {low:.0f} to {high:.0f} => MAE の信頼区間は {low:.0f}〜{high:.0f}
#: MAE of the redrawn days => 選び直した日で求めた MAE
#: times => 回数
#: middle 95% => 中央の 95%

# %% [markdown] lang="en"
# So the score is 44, give or take 4, and the gain over the baseline is no accident. The interval covers only the luck of the draw among days like these, and is somewhat too narrow if neighboring days err together. It says nothing about next summer.

# %% [markdown] lang="ja"
# MAE の 44 という値には、前後 4 ほどの不確かさがあるとわかりました。ベースラインとの差は、偶然では説明できません。ただし、この区間が表すのは、似たような日の中でどの日が選ばれたかによるぶれだけです。隣り合う日がそろって外れる場合は、やや狭めに出ます。来年の夏の成績については、何も保証しません。

# %% [markdown] lang="en" section="importance"
# ## What the model relies on
#
# Boosted trees have no weights to read. But we can question any model from outside. Shuffle one column, so that each row gets another row's value, and predict again with the same model. The column looks as before, but no longer says anything about its row. The rise in the error is its **permutation importance** (並べ替え重要度). We only describe the finished model here and choose nothing, so we may use the test rows.

# %% [markdown] lang="ja"
# ## モデルが手がかりにしている列
#
# ブースティングには、線形モデルのように読める重みがありません。しかし、どんなモデルでも、外から調べることはできます。1 つの列だけをシャッフルして、各行に別の行の値を入れ、同じモデルでもう一度予測します。列の値の分布は変わりませんが、その行についての情報は失われます。このときの誤差の増加が、その列の**並べ替え重要度**（permutation importance）です。ここでは完成したモデルを調べるだけで、何も選ばないので、テストデータを使ってかまいません。

# %%
rng = np.random.default_rng(0)
importance = pd.Series(0.0, index=inputs)
for column in inputs:
    shuffled = X_future.copy()
    shuffled[column] = rng.permutation(shuffled[column].to_numpy())
    error = np.mean(np.abs(chosen.predict(shuffled) - y_future))
    importance[column] = error - future["error"].mean()

# %% [markdown] lang="en"
# scikit-learn repeats the shuffle and averages. Its shuffles are not ours, so the two agree only roughly.

# %% [markdown] lang="ja"
# scikit-learn の関数は、シャッフルを何回か繰り返して平均します。並べ替え方が違うので、結果は完全には一致しません。

# %%
repeated = inspection.permutation_importance(
    chosen, X_future, y_future, scoring=MAE, n_repeats=3, random_state=0
)
assert_allclose(importance, repeated.importances_mean, atol=4)

# %% tags=["fold"] alt_en="Bars of permutation importance. The hour is far ahead, followed by workday and temperature; wind is near zero." alt_ja="並べ替え重要度の棒グラフ。時刻が際立って大きく、平日かどうかと気温が続く。風速はほぼ 0。"
# Figure: permutation importance
ranking = importance.sort_values(ascending=False)
assert list(ranking.index[:3]) == ["hour", "workday", "temp"]
assert ranking.index[-1] == "wind" and abs(ranking["wind"]) < 1
helpers.figure(
    "The hour matters most", "rise in the MAE (bicycles)", height=3.2
)
helpers.plot_bars(ranking.index, ranking, digits=0)
helpers.show()
#: Figure: permutation importance => 図: 並べ替え重要度
#: The hour matters most => 最も重要なのは時刻（hour）
#: rise in the MAE (bicycles) => MAE の増加（台）

# %% [markdown] lang="en"
# The model relies on the hour, then on the kind of day and the temperature, and hardly on the wind. Take the top of such a list and ask once more: is it known in advance? A leak usually shows up here, as one surprisingly strong column.
#
# Importance describes this model, and not the world. If two columns say nearly the same, a model can use either, and each may look unimportant although the pair is not.

# %% [markdown] lang="ja"
# モデルの最大の手がかりは時刻で、平日かどうかと気温が続きます。風速は、ほとんど使われていません。上位の列については、「予測する時点でわかるか」をもう一度確かめましょう。リークがあると、たいていは、意外なほど重要度の高い列としてここに現れます。
#
# 重要度が表すのは、このモデルの性質であって、現実の仕組みではありません。また、ほぼ同じ内容の列が 2 つあると、モデルはどちらでも使えます。そのため、2 つ合わせれば重要なのに、1 つずつでは重要でないように見えることがあります。

# %% [markdown] lang="en" section="dependence"
# ## How a column acts
#
# Importance says how much, but not in which direction. So ask the model: what if it were 20 °C in every row, with all else as it is? Average the answers, and repeat for other temperatures. The curve is the **partial dependence** (部分依存). Let $f$ be the model, and $\tilde{\mathbf{x}}_i$ be row $i$ with the value $v$ put into column $j$:
#
# $$
# \mathrm{PD}_j(v) = \frac{1}{n} \sum_{i=1}^{n} f(\tilde{\mathbf{x}}_i)
# $$
#
# Take $f = x_1 x_2$ and two rows whose $x_2$ is 1 and 3. Setting $x_1 = 10$ gives 10 and 30, so $\mathrm{PD}_1(10) = 20$. For the bicycles we use 300 random rows, and the ten temperatures that scikit-learn chooses (`grid_values`).

# %% [markdown] lang="ja"
# ## 列の値と予測の関係
#
# 重要度からは、影響の大きさはわかっても、向きはわかりません。そこで、「ほかの列はそのままで、どの行も気温が 20 ℃だったら」とモデルに尋ね、答えを平均します。気温を変えて繰り返すと、1 本の曲線が得られます。これが**部分依存**（partial dependence）です。モデルを $f$ とし、第 $i$ 行の第 $j$ 列だけを値 $v$ に置き換えたものを $\tilde{\mathbf{x}}_i$ と書くと、式は次のようになります。
#
# $$
# \mathrm{PD}_j(v) = \frac{1}{n} \sum_{i=1}^{n} f(\tilde{\mathbf{x}}_i)
# $$
#
# たとえば $f = x_1 x_2$ で、2 つの行の $x_2$ が 1 と 3 だとします。$x_1 = 10$ に置き換えると予測は 10 と 30 なので、$\mathrm{PD}_1(10) = 20$ です。自転車の表では、無作為に選んだ 300 行を使い、scikit-learn が選んだ 10 通りの気温（`grid_values`）で計算します。


# %%
def dependence(
    model: Any, X: pd.DataFrame, column: str, values: Array
) -> Array:
    averages = []
    for v in values:
        changed = X.copy()
        changed[column] = v
        averages.append(model.predict(changed).mean())
    return np.array(averages)


# %%
some_rows = X_past.sample(300, random_state=0)
library = inspection.partial_dependence(
    chosen, some_rows, ["temp"], grid_resolution=10
)
temps = library["grid_values"][0]
by_temp = dependence(chosen, some_rows, "temp", temps)
assert_allclose(by_temp, library["average"][0])

# %% [markdown] lang="en"
# Ours equals scikit-learn's. An average can hide differences, so the slider adds the same curve for one hour of the day. Compare 3 o'clock with 17.

# %% [markdown] lang="ja"
# scikit-learn の結果と一致しました。平均すると見えなくなる違いもあるので、図には、時刻を 1 つに決めた場合の曲線も重ねます。スライダーで、3 時と 17 時を比べてみてください。


# %% tags=["fold"] alt_en="Predicted rentals against temperature. The average rises up to about 20 degrees and then levels off. The curve for 17 o'clock is higher and steeper." alt_ja="気温と予測台数の関係。平均の曲線は 20 ℃あたりまで上がって頭打ちになる。17 時の曲線は、それより高く、傾きも急である。"
# Figure: partial dependence on the temperature
def at_hour(hour: int) -> Array:
    rows = some_rows.head(100).assign(hour=hour)
    stacked = pd.concat([rows.assign(temp=v) for v in temps])
    return chosen.predict(stacked).reshape(len(temps), -1).mean(axis=1)


def draw_dependence(hour: int = 17) -> None:
    title = "Warmth raises the prediction, up to a point"
    ax = helpers.figure(title, "temperature (°C)", "mean prediction")
    curves = {"all hours": by_temp, f"at {hour}:00": at_hour(hour)}
    helpers.plot_curves(temps, curves)
    ax.set(ylim=(0, 520))
    helpers.show()


helpers.sliders(draw_dependence, {"hour": "hour of the day"}, hour=range(24))
assert np.ptp(by_temp[temps > 19]) < 0.2 * np.ptp(by_temp[temps < 21])
assert np.ptp(at_hour(17)) > 5 * np.ptp(at_hour(3))
#: Figure: partial dependence on the temperature => 図: 気温についての部分依存
#: Warmth raises the prediction, up to a point => 暖かいほど予測は増えるが、途中で頭打ちになる
#: temperature (°C) => 気温（℃）
#: mean prediction => 予測台数の平均
#: all hours => すべての時刻
#: at {hour}:00 => {hour} 時
#: hour of the day => 時刻

# %% [markdown] lang="en"
# The prediction rises until about 20 °C, and then levels off. Warmth adds many rentals at 17 o'clock, and few at 3. This sounds sensible, but it does not show that warmth is the cause, as we are about to see.

# %% [markdown] lang="ja"
# 予測台数は 20 ℃あたりまで増え、その先は頭打ちになります。気温の影響は、17 時には大きく、3 時にはわずかです。もっともらしい結果ですが、暖かさが原因だと示せたわけではありません。その理由は、次の節でわかります。

# %% [markdown] lang="en" section="errors"
# ## Where it fails
#
# A mean hides the failures that people will remember. **Error analysis** (誤差分析) starts by simply reading the worst rows. Here are the two days whose hourly errors add up to the most (`nlargest`), and then every day's total.

# %% [markdown] lang="ja"
# ## どこで外しているか
#
# 使う人の記憶に残るのは大きな失敗ですが、平均を見ているだけでは気づけません。**誤差分析**（error analysis）の第一歩は、大きく外した行を実際に読むことです。1 時間ごとの誤差の合計が最も大きかった 2 日（`nlargest`）と、日ごとの合計台数を見てみましょう。

# %%
daily = future.groupby("date")[["rentals", "predicted", "error"]].sum()
list(daily.nlargest(2, "error").index)

# %% tags=["fold"] alt_en="Actual and predicted rentals for each test day. The predictions are too low on most days, and too high around Thanksgiving and Christmas." alt_ja="テスト期間の日ごとの実際の台数と予測。ほとんどの日で予測が低すぎ、感謝祭とクリスマスのころは高すぎる。"
# Figure: the test days
over = daily["predicted"] - daily["rentals"]
assert set(daily.nlargest(2, "error").index) == {"2011-11-24", "2011-11-25"}
assert (over[["2011-11-24", "2011-11-25", "2011-12-25"]] > 0).all()
assert (over < 0).mean() > 0.75 and round(over.sum() / len(future)) == -24
mild = bikes[bikes["temp"].between(8, 12)]
by_month = mild.groupby(mild["date"].str[5:7])["rentals"].mean()
assert_allclose(by_month[["03", "11"]], [95, 131], atol=0.5)
title = "Too low on most days, and too high on holidays"
ax = helpers.figure(title, "date (month/day)", "rentals in a day")
ax.plot(daily["rentals"].to_numpy(), "o-", ms=3, label="actual count")
ax.plot(daily["predicted"].to_numpy(), "s--", ms=3, label="prediction")
ax.set_xticks([0, 14, 23, 39, 54], ["11/1", "11/15", "11/24", "12/10", "12/25"])
helpers.show()
#: Figure: the test days => 図: テスト期間の各日
#: Too low on most days, and too high on holidays => 予測は、普段の日には低すぎ、連休には高すぎる
#: date (month/day) => 日付
#: rentals in a day => 1 日の貸出台数
#: actual count => 実際
#: prediction => 予測

# %% [markdown] lang="en"
# There are two different failures. November 24 and 25 were Thanksgiving and the day after, when people stay with their families. No column tells them from an ordinary day off or workday, and Christmas goes wrong in the same way. On the 25th the day's total looks close, because hours that were too high and too low cancel in it.
#
# The other is quieter: on most days we predict too few, by 24 bicycles an hour over the whole test. At 8 to 12 °C, an hour in March had 95 rentals, and one in November 131. The service had probably gained users. The model met the cold mostly early in the year, so it blamed the cold for what was also a small membership. When the relation between features and target changes over time, we speak of **concept drift** (コンセプトドリフト).
#
# Both findings suggest new columns: long holidays, and last week's rentals. But the ideas came from the test rows, so only later rows can test them fairly.

# %% [markdown] lang="ja"
# 外し方は 2 種類あります。11 月 24 日と 25 日は、米国の感謝祭とその翌日で、多くの人が家族と過ごします。これを普通の休日や平日と区別する列はありません。クリスマスにも、同じように外しています。11 月 25 日の合計台数が実際に近く見えるのは、多すぎた時間帯と少なすぎた時間帯が打ち消し合うからです。
#
# もう 1 つは、目立たない外し方です。ほとんどの日で予測が低すぎ、テスト期間全体では 1 時間あたり 24 台足りません。気温が 8〜12 ℃の時間帯を比べると、3 月は平均 95 台、11 月は 131 台でした。おそらく、この間に利用者が増えたのでしょう。訓練データの寒い日は年の初めに集中しているので、モデルは、利用者がまだ少なかったことまで寒さのせいにしたのです。このように、説明変数と目的変数の関係が時間とともに変わることを、**コンセプトドリフト**（concept drift）といいます。
#
# この 2 つの発見からは、「連休かどうか」や「前の週の貸出台数」という新しい列が思い浮かびます。ただし、テストデータを見て思いついた改良なので、公平に評価するには、さらにあとのデータが必要です。

# %% [markdown] lang="en" section="deliver"
# ## Refit, save and predict
#
# The test has done its job, and its rows are the newest that we have. So we **refit** (再学習) the chosen setting on all rows. `pd.concat` stacks the two tables, and `clone` makes an unfitted copy with the same settings. This last model has no test score of its own; we quote the one of its twin, which saw fewer rows.

# %% [markdown] lang="ja"
# ## 再学習し、保存し、予測する
#
# テストデータは役目を終えました。しかも、手元で最も新しいデータです。そこで、選んだ設定のまま、すべての行で**再学習**（refit）します。`pd.concat` は表を縦につなぐ関数です。`clone` は、設定だけが同じで、未学習のコピーを作る関数です。この最終モデルそのものはテストできないので、報告には、先ほど測った成績を使います。

# %%
everything = pd.concat([past, future])
final = clone(chosen).fit(everything[inputs], everything["rentals"])

# %% [markdown] lang="en"
# `joblib.dump` saves the whole pipeline, with the medians and categories that it learned, and `joblib.load` brings it back. Normally you give both a file name, such as `"model.joblib"`. We use `io.BytesIO`, a file in memory, to leave nothing on your disk. `getvalue` gives what was written to it. Then we make three new rows, where `assign` sets a column to one value in every row.

# %% [markdown] lang="ja"
# `joblib.dump` は、学習した中央値やカテゴリも含めて、パイプライン全体を保存します。読み込むのは `joblib.load` です。普通は、どちらにも `"model.joblib"` のようなファイル名を渡します。ここでは、ディスクに何も残さないよう、メモリ上のファイル `io.BytesIO` を使います。`getvalue` は、そこに書き込んだ内容を返します。続いて、予測したい 3 行の表を作ります。`assign` は、指定した列の値を全行まとめて設定します。

# %%
file = io.BytesIO()
joblib.dump(final, file)
loaded = joblib.load(io.BytesIO(file.getvalue()))

# %%
tomorrow = pd.DataFrame({"hour": [3, 8, 13], "temp": [12.0, 15.0, 21.0]})
tomorrow = tomorrow.assign(workday=1, weather="clear", humidity=60, wind=10)
assert_allclose(loaded.predict(tomorrow), final.predict(tomorrow))
loaded.predict(tomorrow).round(-1)

# %% [markdown] lang="en"
# Those are the answers for a mild, clear workday, to the nearest ten. The columns came in another order, and the pipeline found them by name.
#
# **Loading such a file can run any code that its maker put in it, so load only files from someone you trust.** Load it with the version of scikit-learn that saved it. And a function of your own is saved by its name only, so a pipeline that contains one will not load where that function is missing.

# %% [markdown] lang="ja"
# 暖かく晴れた平日の 3 時、8 時、13 時の予測です（10 台単位に丸めています）。列の順序は学習時と違いますが、パイプラインが列名で対応づけてくれます。
#
# 注意が 3 つあります。まず、**この形式のファイルは、読み込むだけで、作った人が仕込んだ任意のコードを実行できます**。信頼できる人から受け取ったものだけを読み込んでください。次に、読み込むときは、保存したときと同じバージョンの scikit-learn を使います。最後に、自作の関数は名前しか保存されません。自作の関数を含むパイプラインは、その関数がない環境では読み込めません。

# %% [markdown] lang="en" section="mistakes"
# ## Common mistakes
#
# ### Choosing on the test rows
#
# Imagine 50 classifiers that are each right with probability 0.8, independently, and a test of 100 rows. None is better than another. What does the best one score? A random number between 0 and 1 is below 0.8 with probability 0.8, so we count that as a right answer.

# %% [markdown] lang="ja"
# ## よくある間違い
#
# ### テストデータでモデルを選ぶ
#
# 50 個の分類器があり、どれも互いに独立に、確率 0.8 で正解するとします。実力はまったく同じです。100 行のテストデータで比べると、1 位の正解率はいくつになるでしょうか。0 から 1 までの乱数が 0.8 未満なら正解とみなして、試してみます。

# %%
is_right = np.random.default_rng(0).random((50, 100)) < 0.8
accuracies = is_right.mean(axis=1)
print(f"mean {accuracies.mean():.2f}, best {accuracies.max():.2f}")
#: mean {accuracies.mean():.2f}, best {accuracies.max():.2f} => 平均 {accuracies.mean():.2f}、1 位 {accuracies.max():.2f}

# %% [markdown] lang="en"
# The winner's lead is pure luck, and on new rows it will score 0.8 like the rest. Whatever rows you choose on tend to give the winner too good a score. That is why we choose on the folds and report the test.
#
# ### A feature that is known only afterward
#
# Add `registered` to the features. For comparison, also try shuffled folds, which leak in another way. `cross_val_predict` returns each row's prediction from the round that held it out. To be fair, we score only the last $4 \cdot 720$ rows, the ones that our own folds validate on.

# %% [markdown] lang="ja"
# 1 位になったのは運がよかっただけで、新しいデータでの正解率は、ほかと同じ 0.8 です。選ぶのに使ったデータでは、勝ったモデルの成績は実力よりよく出がちです。だからこそ、交差検証で選び、テストデータの成績を報告するのです。
#
# ### あとからしかわからない列を使う
#
# 説明変数に `registered` を加えてみます。あわせて、もう 1 つのリークである、行をシャッフルした分割も試します。`cross_val_predict` は、各行について、その行を検証に使った回の予測を返します。公平に比べるため、採点するのは、これまでの検証と同じ最後の $4 \cdot 720$ 行だけにします。

# %%
pipeline = with_preparation(boosting)
X_leaky = X_past.assign(registered=past["registered"])
leaky = -cross_val_score(pipeline, X_leaky, y_past, cv=folds, scoring=MAE)
mixed = KFold(4, shuffle=True, random_state=0)
guesses = cross_val_predict(pipeline, X_past, y_past, cv=mixed)
rosy = np.abs(guesses - y_past).tail(4 * 720)

# %% tags=["fold"] alt_en="Three bars of validation MAE: 34 for the honest folds, 29 for shuffled folds and 12 with the leaked column." alt_ja="検証データでの MAE の棒グラフ。正しい手順では 34、シャッフルした分割では 29、リークした列を使うと 12。"
# Figure: two leaks
shown = [means[4], rosy.mean(), leaky.mean()]
assert_allclose(shown, [34, 29, 12], atol=0.5)
assert accuracies.max() > 0.86
helpers.figure("A leak looks like progress", "validation MAE", height=2.6)
ways = ["honest folds", "shuffled folds", "with registered"]
helpers.plot_bars(ways, shown, digits=0)
helpers.show()
#: Figure: two leaks => 図: 2 種類のリーク
#: A leak looks like progress => リークがあると、成績がよくなったように見える
#: validation MAE => 検証データでの MAE
#: honest folds => 正しい手順
#: shuffled folds => シャッフルして分割
#: with registered => registered を追加

# %% [markdown] lang="en"
# Shuffling flatters the same model from 34 to 29. With `registered` the error falls to 12, and the test rows would confirm it, since they have the column too. The model fails only on the first evening of real use, when the column is empty. No score can find this mistake; only knowing how the table was made can. In a table of customers, the usual culprit is a column such as "reason for canceling".
#
# ### Preparing new rows differently
#
# Suppose that the forecast arrives in °F. We ask about 13 o'clock on a day of 0 °C, which is 32 °F.

# %% [markdown] lang="ja"
# 同じモデルでも、シャッフルして分けるだけで、誤差は 34 から 29 に減って見えます。`registered` を加えると、12 まで減ります。テストデータにも同じ列があるので、テストをしても見破れません。本番の最初の晩に、この列が空欄だとわかって初めて失敗します。この間違いは、スコアからは見つけられません。表がどうやって作られたかを知る必要があります。顧客の表なら、「解約理由」のような列が典型例です。
#
# ### 新しいデータの前処理を変えてしまう
#
# 天気予報の気温が、華氏（°F）で届いたとします。気温が 0 ℃、つまり 32 °F の日の 13 時について尋ねてみます。

# %%
in_celsius = final.predict(tomorrow.assign(temp=0.0))[2]
in_fahrenheit = final.predict(tomorrow.assign(temp=32.0))[2]
assert in_fahrenheit > 1.5 * in_celsius
print(f"given as 0: about {round(in_celsius, -1):.0f} rentals")
print(f"given as 32: about {round(in_fahrenheit, -1):.0f} rentals")
#: given as 0: about {round(in_celsius, -1):.0f} rentals => 0 と入力: 約 {round(in_celsius, -1):.0f} 台
#: given as 32: about {round(in_fahrenheit, -1):.0f} rentals => 32 と入力: 約 {round(in_fahrenheit, -1):.0f} 台

# %% [markdown] lang="en"
# The model takes winter for summer, and answers far too many without any warning. It goes wrong just as silently if you fit a new scaler to the new rows, or write `Rain` for `rain`. Save the preparation with the model, and compare the new rows' ranges and categories with the old.

# %% [markdown] lang="ja"
# モデルは冬を夏と取り違え、大幅に多い台数を答えますが、警告は何も出ません。新しいデータで標準化をやり直したり、`rain` を `Rain` と書いたりしても、同じように黙って外れます。前処理はモデルと一緒に保存し、新しいデータの値の範囲とカテゴリを、学習時のものと見比べましょう。

# %% [markdown] lang="en" section="candidates"
# ## Candidates for any table
#
# For a new table, nobody knows the best model in advance. So here are the course's models with settings that usually work, for {ref:own-data} to compare. Linear models and boosting come in two strengths, since a small or noisy table needs the more cautious one. An [SVM](04_svm.ipynb) gives no probabilities, so `CalibratedClassifierCV` fits a sigmoid to its scores. To try another model, add a line.
#
# You need not learn these settings. Shared ones are kept in the dictionaries `fixed` and `small_network`. `**fixed` passes a dictionary's entries as keyword arguments, and `|=` adds one dictionary's entries to another.

# %% [markdown] lang="ja"
# ## どんな表にも使える候補
#
# 初めて見る表では、どのモデルが最もよいかは、試すまでわかりません。そこで、この教材のモデルを、たいていの表でうまくいく設定にして並べておきます。{ref:own-data} では、これらを比べます。行が少ない表やノイズの多い表に備えて、線形モデルとブースティングには、正則化を強めた「控えめ」な設定も用意します。[SVM](04_svm.ipynb) は確率を出さないので、`CalibratedClassifierCV` でスコアにシグモイド関数を当てはめます。ほかのモデルを試したいときは、1 行足してください。
#
# 個々の設定値を覚える必要はありません。共通の設定は、辞書 `fixed` と `small_network` にまとめてあります。`**fixed` は辞書の中身をキーワード引数として渡す書き方で、`|=` は辞書に別の辞書の中身を加える書き方です。


# %% tags=["definition"]
def classifiers(seed: int) -> dict[str, Any]:
    Boosting = ensemble.HistGradientBoostingClassifier
    fixed = {"early_stopping": False, "random_state": seed}
    return {
        "linear model": LogisticRegression(max_iter=2000),
        "cautious linear": LogisticRegression(C=0.05, max_iter=2000),
        "naive Bayes": GaussianNB(var_smoothing=0.01),
        "kNN": KNeighborsClassifier(15),
        "SVM": CalibratedClassifierCV(SVC(), cv=3, ensemble=False),
        "random forest": ensemble.RandomForestClassifier(
            50, min_samples_leaf=2, random_state=seed
        ),
        "boosted trees": Boosting(**fixed),
        "cautious boosting": Boosting(max_depth=3, learning_rate=0.07, **fixed),
        "neural network": MLPClassifier(**small_network, random_state=seed),
    }


small_network = {"hidden_layer_sizes": [32], "learning_rate_init": 0.01}
small_network |= {"alpha": 0.3, "tol": 0.003, "max_iter": 2000}
#: linear model => 線形モデル
#: cautious linear => 線形モデル（控えめ）
#: naive Bayes => ナイーブベイズ
#: kNN => k 近傍法
#: random forest => ランダムフォレスト
#: boosted trees => ブースティング
#: cautious boosting => ブースティング（控えめ）
#: neural network => ニューラルネットワーク

# %% [markdown] lang="en"
# For a quantity, the SVM and the [neural network](11_neural_networks.ipynb) also need the target standardized, and two more candidates learn its logarithm.

# %% [markdown] lang="ja"
# 数量を予測する場合、SVM と[ニューラルネットワーク](11_neural_networks.ipynb)では、目的変数も標準化する必要があります。また、目的変数の対数を学習する候補を 2 つ加えます。


# %% tags=["definition"]
def regressors(seed: int) -> dict[str, Any]:
    Boosting = ensemble.HistGradientBoostingRegressor
    fixed = {"early_stopping": False, "random_state": seed}
    network = MLPRegressor(**small_network, random_state=seed)
    return {
        "linear model": Ridge(alpha=0.1),
        "cautious linear": Ridge(alpha=30),
        "linear, log target": on_log(Ridge()),
        "kNN": KNeighborsRegressor(15),
        "SVM": TransformedTargetRegressor(SVR(), transformer=StandardScaler()),
        "random forest": ensemble.RandomForestRegressor(
            50, min_samples_leaf=2, max_features=0.4, random_state=seed
        ),
        "boosted trees": Boosting(**fixed),
        "cautious boosting": Boosting(max_depth=3, learning_rate=0.07, **fixed),
        "boosting, log target": on_log(Boosting(**fixed)),
        "neural network": TransformedTargetRegressor(
            network, transformer=StandardScaler()
        ),
    }


#: linear model => 線形モデル
#: cautious linear => 線形モデル（控えめ）
#: linear, log target => 線形モデル（対数変換）
#: kNN => k 近傍法
#: random forest => ランダムフォレスト
#: boosted trees => ブースティング
#: cautious boosting => ブースティング（控えめ）
#: boosting, log target => ブースティング（対数変換）
#: neural network => ニューラルネットワーク

# %% [markdown] lang="en" section="recap"
# ## What to hand over
#
# The manager needs the predictions and half a page, such as this one.
#
# > We predict hourly rentals from the calendar and the weather, with boosted trees. The model was chosen on January to October 2011 and tested once on November and December. It is off by 44 bicycles an hour, give or take 4; always answering the median is off by 92. It relies on the hour, the kind of day and the temperature. It predicts too many on long holidays, and too few as the service grows, so refit it regularly. We tested with measured weather, and forecasts will do somewhat worse.
#
# | Step | Ask | Rule or formula |
# |---|---|---|
# | Features | Is it known when I predict? | If not, leave it out |
# | Split | What will be new in real use? | Later rows, new subjects, or random rows |
# | Metric | What does an error cost? | The MAE aims at the median, the RMSE at the mean |
# | Compare | Is the lead more than luck? | Same folds; subtract within each |
# | Tune | How many trials? | $1 - (1 - q)^m$ |
# | Decide | Which threshold? | $c_{FP} / (c_{FP} + c_{FN})$, checked on validation rows |
# | Test | How sure is the score? | Once, with a bootstrap interval |
# | Explain | What does it use, and how? | Shuffle a column; set a column and average |
# | Deliver | Are new rows like the old? | Refit on all rows; save the whole pipeline |

# %% [markdown] lang="ja"
# ## 報告のしかたとまとめ
#
# 責任者に渡すのは、予測値と、次のような半ページの報告です。
#
# > 暦と天気から、ブースティングで 1 時間ごとの貸出台数を予測します。2011 年 1〜10 月のデータでモデルを選び、11〜12 月のデータで 1 回だけテストしました。誤差は 1 時間あたり平均 44 台（前後 4 台程度）で、常に中央値を答えた場合は 92 台です。主な手がかりは、時刻、平日かどうか、気温です。連休には多めに、利用者が増えると少なめに予測するので、定期的な再学習が必要です。テストには実測の天気を使ったため、予報を使うと成績はやや落ちる見込みです。
#
# | 手順 | 考えること | 方針や式 |
# |---|---|---|
# | 説明変数 | 予測する時点でわかるか | わからない列は使わない |
# | 分割 | 本番では何が新しいか | あとの期間、新しい対象、または無作為 |
# | 評価指標 | 外れるとどんな損害があるか | MAE は中央値を、RMSE は平均を目指す |
# | 比較 | その差は偶然ではないか | 同じ分割を使い、回ごとに差をとる |
# | 調整 | 何回試すか | $1 - (1 - q)^m$ |
# | 判断 | 閾値をいくつにするか | $c_{FP} / (c_{FP} + c_{FN})$ を目安に、検証データで確かめる |
# | テスト | 成績はどれくらい確かか | 1 回だけ測り、信頼区間を付ける |
# | 説明 | 何をどう使っているか | 並べ替え重要度と部分依存 |
# | 引き渡し | 新しいデータは学習時と同じ形か | 全行で再学習し、パイプラインごと保存する |

# %% [markdown] lang="en" section="takeaway"
# ## Take it with you
#
# This script needs nothing of the course. It suits a table of numbers with no gaps, independent rows and a quantity to predict. The grid `{"model": rivals}` swaps the pipeline's whole model. Remove the `#` from the last line to save the model.

# %% [markdown] lang="ja"
# ## 持ち帰り用のコード
#
# 次のコードは、この教材がなくても動きます。説明変数がすべて数値で、空欄がなく、行どうしが独立な表から、数量を予測するのに使えます。`{"model": rivals}` は、パイプラインのモデルを丸ごと取り替えて比べる指定です。表示されるのは、選ばれたモデルと、テストデータでの決定係数 R² です。図の横軸は予測値（Predicted）、縦軸は実際の値（Actual）です。最後の行の `#` を消すと、モデルを保存します。

# %% tags=["takeaway"] alt_en="Actual against predicted disease progression for the test rows, scattered around the diagonal." alt_ja="テストデータでの、病気の進行度の予測値と実際の値。点は対角線のまわりに散らばる。"
import joblib
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.datasets import load_diabetes
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import Ridge
from sklearn.metrics import PredictionErrorDisplay
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

df = load_diabetes(as_frame=True).frame
# df = pd.read_csv("your_file.csv")
X, y = df.drop(columns="target"), df["target"]
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)

steps = Pipeline([("scale", StandardScaler()), ("model", Ridge())])
rivals = [Ridge(), HistGradientBoostingRegressor(max_depth=3)]
contest = GridSearchCV(steps, {"model": rivals}).fit(X_train, y_train)
print(contest.best_params_, round(contest.score(X_test, y_test), 2))
PredictionErrorDisplay.from_estimator(
    contest, X_test, y_test, kind="actual_vs_predicted"
)
plt.show()
on_all_rows = contest.best_estimator_.fit(X, y)
# joblib.dump(on_all_rows, "my_model.joblib")
#: df = pd.read_csv("your_file.csv") => df = pd.read_csv("自分のファイル.csv")
#: joblib.dump(on_all_rows, "my_model.joblib")

# %% [markdown] lang="en" section="reading"
# ## Further reading
#
# - [scikit-learn's guide to saving models](https://scikit-learn.org/stable/model_persistence.html) covers versions and security.
# - 森下光之助, [tidymodels+DALEX による解釈可能な機械学習](https://speakerdeck.com/dropout009/tokyo-dot-r83) (slides in Japanese, with code in R), goes on from importance and partial dependence to explaining single predictions.

# %% [markdown] lang="ja"
# ## 次に読むもの
#
# - [scikit-learn のユーザーガイド](https://scikit-learn.org/stable/model_persistence.html)（英語）: モデルを保存するときの、バージョンと安全性についての注意が載っています。
# - 森下光之助「[tidymodels+DALEX による解釈可能な機械学習](https://speakerdeck.com/dropout009/tokyo-dot-r83)」: 並べ替え重要度と部分依存に続けて、個々の予測の理由を調べる方法を図解したスライドです（コードは R）。

# %% [markdown] lang="en" part="experiment" section="experiment"
# ## Experiment
#
# Does the winner depend on the metric, or on the amount of data? Three models learn from `train_rows` rows of the bicycle table, and are validated on the latest rows before November. With a metric for quantities they predict the rentals, and with one for classes, whether the hour is busy. Change the values and run the cells from there on, or run `mlcourse run 12 -p metric f1 -p train_rows 300` in a terminal.
#
# Guess first. Which model gains most from more rows? Which metric makes the linear model look best? `metric` also applies to the next section, where `auto` chooses one that suits your table; here `auto` means `r2`.

# %% [markdown] lang="ja"
# ## 実験
#
# 評価指標やデータの量を変えると、1 位のモデルは入れ替わるでしょうか。自転車の表から選んだ `train_rows` 行で 3 つのモデルを学習し、10 月末までのうち新しいほうの行で検証します。数量の指標を選ぶと貸出台数を、クラスの指標を選ぶと混雑するかどうかを予測します。次のセルの値を書き換えてそこから先を実行するか、ターミナルで `mlcourse run 12 --lang ja -p metric f1 -p train_rows 300` を実行します。
#
# 実行する前に、結果を予想してみてください。行を増やしたとき、最も成績が伸びるのはどのモデルでしょうか。線形モデルが最もよく見えるのは、どの指標でしょうか。`metric` は次の節でも使います。`auto` は、次の節では表に合った指標を選び、この実験では `r2` になります。

# %% tags=["parameters"]
metric = "auto"  # the score by which models are compared
train_rows = 1000  # rows that the experiment learns from
predict_path = ""  # a file of new rows; empty for rows with a blank target
#: the score by which models are compared => モデルを比べる評価指標
#: rows that the experiment learns from => 実験で学習に使う行数
#: a file of new rows; empty for rows with a blank target => 予測する行のファイル。空なら目的変数が空欄の行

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
    metric=practice.Choice([
        "auto", "r2", "rmse", "mae", "accuracy", "balanced_accuracy", "f1",
        "roc_auc", "average_precision", "log_loss",
    ]),
    train_rows=practice.Integer(300, 3500),
    predict_path=practice.Text(),
)  # fmt: skip

# %%
cut = round(len(past) * (1 - test_size))
older, newer = past[:cut].sample(train_rows, random_state=seed), past[cut:]
if metric in ["auto", "r2", "rmse", "mae"]:
    entrants = regressors(seed)
    y_older, y_newer = older["rentals"], newer["rentals"]
else:
    entrants = classifiers(seed)
    y_older, y_newer = older["rentals"] >= 300, newer["rentals"] >= 300

# %% [markdown] lang="en"
# Some metrics have longer names in scikit-learn. `long_names.get(metric, metric)` looks ours up, and keeps it if it is not listed. `get_scorer` turns the name into a function that scores a model. Errors come with a minus sign, so the value furthest to the right is always the best.

# %% [markdown] lang="ja"
# 一部の指標は、scikit-learn では長い名前で呼ばれます。`long_names.get(metric, metric)` は、辞書にあれば長い名前を、なければ元の名前を返します。`get_scorer` は、その名前から、モデルを採点する関数を作ります。誤差にはマイナスが付くので、どの指標でも、図で最も右にある値が 1 位です。

# %%
long_names = {
    "auto": "r2",
    "rmse": "neg_root_mean_squared_error",
    "mae": "neg_mean_absolute_error",
    "log_loss": "neg_log_loss",
}
scorer = metrics.get_scorer(long_names.get(metric, metric))
validated = {}
for name in ["linear model", "kNN", "boosted trees"]:
    entrant = with_preparation(entrants[name]).fit(older[inputs], y_older)
    validated[name] = scorer(entrant, newer[inputs], y_newer)
#: linear model => 線形モデル
#: kNN => k 近傍法
#: boosted trees => ブースティング

# %% tags=["fold"] alt_en="Bars of the validation scores of a linear model, kNN and boosting." alt_ja="線形モデル、k 近傍法、ブースティングの、検証データでのスコアの棒グラフ。"
# Figure and results of the experiment
title = f"Three models after {train_rows} rows (higher is better)"
helpers.figure(title, long_names.get(metric, metric), height=2.6)
helpers.plot_bars(validated, list(validated.values()), digits=2)
helpers.show()
result_names = ["linear_score", "knn_score", "boosting_score"]
practice.record(
    asked_metric=metric, **dict(zip(result_names, validated.values()))
)
#: Figure and results of the experiment => 実験の図と結果
#: Three models after {train_rows} rows (higher is better) => {train_rows} 行で学習した 3 つのモデル（大きいほどよい）

# %% [markdown] lang="en" part="own_data" section="own-data"
# ## Your own data
#
# This section takes your table through the same steps, for a class or a quantity. It ends with `predictions.csv`, `model.joblib` and half a page for a colleague. Until you give it a file, it predicts who survived the Titanic, and saves nothing.
#
# Put the rows to predict in a second file with the same columns, and name it in `predict_path`. Or add them to your table with the target left blank. In a terminal, it is one line:
#
# ```sh
# mlcourse run 12 -p data_path train.csv -p target churn -p predict_path new.csv
# ```

# %% [markdown] lang="ja"
# ## 自分のデータで試す
#
# この節では、手持ちの表に同じ手順を適用します。目的変数は、クラスでも数量でもかまいません。最後に、予測結果 `predictions.csv`、モデル `model.joblib`、同僚に渡せる半ページの報告ができあがります。ファイルを指定しない場合は、タイタニック号の乗客の生死を予測し、何も保存しません。
#
# 予測したい行は、同じ列をもつ別のファイルに入れて、`predict_path` に指定します。目的変数を空欄にして、元の表に加えておく方法もあります。ターミナルからは、次の 1 行で実行できます。
#
# ```sh
# mlcourse run 12 --lang ja -p data_path train.csv -p target 解約 -p predict_path new.csv
# ```

# %% include="your_file"

# %%
own = practice.prepare(
    data_path, target, features, task="either", example="titanic",
    test_size=test_size, seed=seed, exclude=exclude, group=group, time=time,
    categorical=categorical, missing=missing, tuning_rows=10_000,
)  # fmt: skip
project = practice.plan(own, metric, predict_path)

# %% [markdown] lang="en"
# Read the list of features above, and put into `exclude` any that is not known in advance. `practice.plan` has read the new rows by the same rules as your table, and says so if they go beyond it.
#
# Now the comparison, on the same folds. `project.suitable` drops the candidates that would be too slow for your table, or do not fit it. `|` joins two dictionaries, to put the baseline first. Errors get a minus sign, so higher is always better. After ± comes the standard deviation over the folds.

# %% [markdown] lang="ja"
# 上に表示された説明変数を読み、予測する時点でわからない列があれば、`exclude` に指定してください。`practice.plan` は、予測する行を元の表と同じ規則で読み込み、元の表にない値があれば知らせます。
#
# 続いて、同じ分割でモデルを比べます。`project.suitable` は、この表では時間がかかりすぎる候補や、条件に合わない候補を外します。`|` は 2 つの辞書をつなぐ記号で、ベースラインを先頭に加えています。誤差にはマイナスを付けるので、どの指標でも大きいほどよい成績です。± のあとの数は、分割ごとの成績の標準偏差です。

# %%
models = classifiers(seed) if own.task == "classification" else regressors(seed)
models = {"baseline": project.metric.baseline()} | project.suitable(models)
scores = pd.DataFrame()
for name, model in models.items():
    pipeline = make_pipeline(own.preprocessor(), model)
    scores[name] = cross_val_score(
        pipeline, own.X_train, own.y_train,
        cv=own.folds, scoring=project.metric.scoring,
    )  # fmt: skip
    mean, spread = scores[name].mean(), scores[name].std(ddof=0)
    print(f"{scores.shape[1]}/{len(models)} {name}: {mean:.3f} ± {spread:.3f}")
#: baseline => ベースライン

# %% tags=["fold"] alt_en="For each model, its score in every fold and the mean, with the best model at the top." alt_ja="モデルごとの、各分割でのスコアとその平均。最もよいモデルが一番上にある。"
# Figure: the scores in each fold
in_order = scores[scores.mean().sort_values(kind="stable").index]
label = f"{project.metric.name} (higher is better)"
ax = helpers.figure("The models on the same folds", label, height=4.4)
places = np.arange(in_order.shape[1])
spots = np.tile(places, len(in_order)), in_order.to_numpy().ravel()
ax.plot(spots[1], spots[0], "o", ms=4, alpha=0.5, label="one fold")
ax.plot(in_order.mean(), places, "D", label="mean of the folds")
ax.set_yticks(places, list(in_order))
helpers.show()
#: Figure: the scores in each fold => 図: 各分割でのスコア
#: {project.metric.name} (higher is better) => {project.metric.name}（大きいほどよい）
#: The models on the same folds => 同じ分割で比べたモデルの成績
#: one fold => 各分割
#: mean of the folds => 平均

# %% [markdown] lang="en"
# The best mean wins, though a lead that is small beside the spread may be luck. With two classes and the metric `f1` or `balanced_accuracy`, each model was scored at its best threshold, and the winner's is now fixed on the validation rows, as in {ref:threshold}. Then `project.test` opens the test rows. It calls `own.conclude`, and measures your metric and the permutation importances.

# %% [markdown] lang="ja"
# 平均が最もよいモデルを選びます。ただし、ばらつきに比べて差が小さければ、順位は偶然かもしれません。2 クラスで、指標が `f1` か `balanced_accuracy` のときは、各モデルを最もよい閾値で比べてあります。その場合は、{ref:threshold} と同じように、選んだモデルの閾値を検証データで決めます。そのあと、`project.test` で初めてテストデータを使います。この関数は `own.conclude` を呼び出し、さらに、指定した指標と並べ替え重要度を測ります。

# %%
best_name = scores.drop(columns="baseline").mean().idxmax()
winner = make_pipeline(own.preprocessor(), models[best_name])
if project.metric.has_threshold:
    winner = FixedThresholdClassifier(
        winner,
        threshold=project.threshold_for(winner),
        pos_label=project.metric.positive,
    )
winner.fit(own.X_train, own.y_train)
findings = project.test(winner)
#: baseline => ベースライン

# %% tags=["fold"] alt_en="The permutation importances of the winner's strongest columns, beside its predictions against the truth on the test rows." alt_ja="選んだモデルの、主な列の並べ替え重要度。その隣は、テストデータでの予測と実際の値の比較。"
# Figure: what the winner relies on, and its errors
subtitles = ["permutation importance", "test rows"]
first, second = helpers.panels("A look at the winner", subtitles, height=4.4)
strongest = findings.importances.head(8)
helpers.plot_bars(strongest.index, strongest, ax=first)
if own.task == "classification":
    helpers.plot_confusion(own.y_test, findings.predicted, ax=second)
else:
    helpers.plot_predictions(
        own.y_test, findings.predicted, own.target, ax=second
    )
helpers.show()
#: Figure: what the winner relies on, and its errors => 図: 選んだモデルの手がかりと誤り
#: permutation importance => 並べ替え重要度
#: test rows => テストデータ
#: A look at the winner => 選んだモデルを調べる

# %% [markdown] lang="en"
# On the left, look for a column that is suspiciously strong; a value near 0 or below means that the model gains nothing from it. On the right, see which classes or values the model gets wrong.
#
# Last, refit on all rows. `project.deliver` predicts the new rows, shows the first few, and saves both files: beside this notebook, or in the output folder of `mlcourse run`. It never replaces a file that you made or edited. In Colab, download them from the folder icon before you leave.

# %% [markdown] lang="ja"
# 左の図では、不自然なほど重要な列がないかを確かめます。0 前後や負の値の列は、このモデルの役に立っていません。右の図では、どのクラスや、どの範囲の値で外しているかを見てください。
#
# 最後に、すべての行で再学習します。`project.deliver` は、新しい行を予測して最初の数行を表示し、2 つのファイルを保存します。保存先は、このノートブックと同じフォルダです（`mlcourse run` では出力フォルダ）。自分で作ったファイルや編集したファイルが、上書きされることはありません。Colab では、終了する前に、フォルダのアイコンからダウンロードしてください。

# %%
X_all = pd.concat([own.X_train, own.X_test])
y_all = np.concatenate([own.y_train, own.y_test])
delivered = clone(winner).fit(X_all, y_all)
project.deliver(delivered)

# %% [markdown] lang="en"
# `predictions.csv` has one row for each new row, in order: the columns that the model does not use, such as identifiers, then `prediction`, and each class's probability. Text that Excel would alter, such as `007`, gets a leading apostrophe.
#
# The saved model needs only scikit-learn and pandas. Remember to load such a file only if you trust whoever made it.
#
# ```python
# import joblib
# import pandas as pd
#
# model = joblib.load("model.joblib")
# print(model.predict(pd.read_csv("new.csv")))
# ```
#
# And here is the half page. Add what only you know: what the predictions are for, and what an error costs.

# %% [markdown] lang="ja"
# `predictions.csv` には、予測した行が元の順序で並びます。列は、ID などモデルが使わない列、予測 `prediction`、各クラスの確率の順です。`007` のように Excel が書き換えてしまう文字列には、先頭にアポストロフィが付きます。
#
# 保存したモデルは、scikit-learn と pandas さえあれば使えます。繰り返しになりますが、読み込むのは、信頼できる人が作ったファイルだけにしてください。Excel で保存した日本語の CSV は、`read_csv` に `encoding="cp932"` を付けて読みます。
#
# ```python
# import joblib
# import pandas as pd
#
# model = joblib.load("model.joblib")
# print(model.predict(pd.read_csv("new.csv")))
# ```
#
# 次が半ページの報告です。予測を何に使うのか、外れるとどんな損害があるのかは、自分で書き足してください。

# %%
print(project.summary(best_name, winner, findings))

# %% [markdown] lang="en" part="build" section="build"
# ## Build it yourself
#
# Every column that a model uses must be collected for as long as the model runs, so a short list is worth having. You will build **forward selection** (変数増加法): start with no columns, and keep adding the one that lowers the validation error most. The model is linear regression, and the folds follow time.

# %% [markdown] lang="ja"
# ## 自分で作る
#
# モデルが使う列は、モデルを運用する間ずっと集め続けなければなりません。ですから、列は少ないに越したことはありません。ここでは**変数増加法**（forward selection）を作ります。列が 1 つもない状態から始めて、検証データでの誤差が最も小さくなる列を、1 つずつ加えていく方法です。モデルは線形回帰とし、分割は時間の順に沿って行います。

# %% include="stages"

# %% [markdown] lang="en"
# ### Stage 1: where each round starts
#
# Of `n` rows in time order, the last `k * size` form `k` validation stretches of `size` rows each. Return the row number at which each stretch starts, in rising order. For `n = 10`, `k = 3` and `size = 2`, that is `[4, 6, 8]`.

# %% [markdown] lang="ja"
# ### ステップ 1: 各回の開始位置
#
# 時間の順に並んだ `n` 行のうち、最後の `k * size` 行を、`size` 行ずつの `k` 個の検証期間に分けます。各期間が始まる行の番号を、小さい順に返してください。`n = 10`、`k = 3`、`size = 2` なら `[4, 6, 8]` です。


# %% exercise="round_starts" tags=["build"]
def round_starts(n: int, k: int, size: int) -> Array:
    """Return the first validation row of each round."""
    return np.arange(n - k * size, n, size)  # SOLUTION


#: Return the first validation row of each round. => 各回の、検証データの最初の行番号を返す。


# %% [markdown] lang="en" role="hint"
# The first stretch starts at `n - k * size`. `np.arange(start, stop, step)` counts from there.

# %% [markdown] lang="ja" role="hint"
# 最初の期間は `n - k * size` 行目から始まります。`np.arange(開始, 終了, 間隔)` を使いましょう。

# %% [markdown] lang="en" role="solution"
# Counting from the end makes the last round the one most like real use.

# %% [markdown] lang="ja" role="solution"
# 末尾から数えるので、最後の回が、本番に最も近い条件になります。

# %% [markdown] lang="en"
# ### Stage 2: the validation error
#
# In each round, fit least squares with an intercept to all the rows before the start, and measure the MAE on the `size` rows from the start on. Return the mean of the `k` MAEs. `X` has no column of ones. You may use `np.linalg.lstsq`.

# %% [markdown] lang="ja"
# ### ステップ 2: 検証データでの誤差
#
# 各回では、開始位置より前のすべての行に、切片のある最小二乗法を当てはめます。そして、開始位置からの `size` 行で MAE を測ります。`k` 回の MAE の平均を返してください。`X` は 1 の列を含みません。`np.linalg.lstsq` は使ってかまいません。


# %% exercise="forward_error" tags=["build"]
def forward_error(X: Array, y: Array, k: int, size: int) -> float:
    """Return the mean validation MAE of linear regression."""
    # BEGIN SOLUTION
    A = np.column_stack([np.ones(len(y)), X])
    errors = []
    for start in round_starts(len(y), k, size):
        w = np.linalg.lstsq(A[:start], y[:start])[0]
        end = start + size
        errors.append(np.mean(np.abs(A[start:end] @ w - y[start:end])))
    return float(np.mean(errors))
    # END SOLUTION


#: Return the mean validation MAE of linear regression. => 線形回帰の、検証データでの MAE の平均を返す。


# %% [markdown] lang="en" role="hint"
# Add the column of ones first, and call the result `A`. The weights are `np.linalg.lstsq(A[:start], y[:start])[0]`.

# %% [markdown] lang="ja" role="hint"
# まず 1 の列を加えた行列 `A` を作ります。重みは `np.linalg.lstsq(A[:start], y[:start])[0]` で求まります。

# %% [markdown] lang="en" role="solution"
# The training rows grow from round to round, and never include a row from the future.

# %% [markdown] lang="ja" role="solution"
# 訓練データは回を追うごとに増えますが、検証データよりあとの行が入ることはありません。

# %% [markdown] lang="en"
# ### Stage 3: the best column to add
#
# `kept` is a list of column numbers, and may be empty. Try each other column together with those, and return the number of the one with the lowest `forward_error`. Leave `kept` unchanged.

# %% [markdown] lang="ja"
# ### ステップ 3: 次に加える列
#
# `kept` は、すでに選んだ列の番号のリストで、空のこともあります。残りの列を 1 つずつ `kept` の列と組み合わせて試し、`forward_error` が最も小さくなる列の番号を返してください。`kept` は書き換えないでください。


# %% exercise="best_addition" tags=["build"]
def best_addition(
    X: Array, y: Array, kept: list[int], k: int, size: int
) -> int:
    """Return the number of the column that helps most."""
    # BEGIN SOLUTION
    errors = np.full(X.shape[1], np.inf)
    for j in range(X.shape[1]):
        if j not in kept:
            columns = kept.copy()
            columns.append(j)
            errors[j] = forward_error(X[:, columns], y, k, size)
    return int(np.argmin(errors))
    # END SOLUTION


#: Return the number of the column that helps most. => 加えると最も役立つ列の番号を返す。


# %% [markdown] lang="en" role="hint"
# `X[:, kept + [j]]` holds the kept columns and column `j`. Skip any `j` that is in `kept`.

# %% [markdown] lang="ja" role="hint"
# `X[:, kept + [j]]` で、選んだ列と第 `j` 列を取り出せます。`kept` に入っている `j` は飛ばします。

# %% [markdown] lang="en" role="solution"
# A column is judged by what it adds. One that repeats a kept column adds little, however good it is alone.

# %% [markdown] lang="ja" role="solution"
# 列は、新しく加わる情報で評価されます。単独ではどれほど役立つ列でも、すでに選んだ列と内容が重なっていれば、誤差はあまり減りません。

# %% [markdown] lang="en"
# ### Stage 4: select the columns
#
# Start from an empty list, and add the best column `count` times. Return the column numbers in the order in which they were added.

# %% [markdown] lang="ja"
# ### ステップ 4: 列を選ぶ
#
# 空のリストから始めて、最もよい列を加えることを `count` 回繰り返します。列の番号を、加えた順に返してください。


# %% exercise="select_columns" tags=["build"]
def select_columns(
    X: Array, y: Array, count: int, k: int, size: int
) -> list[int]:
    """Return the chosen column numbers, in order."""
    # BEGIN SOLUTION
    kept: list[int] = []
    for step in range(count):
        kept.append(best_addition(X, y, kept, k, size))
    return kept
    # END SOLUTION


#: Return the chosen column numbers, in order. => 選んだ列の番号を、加えた順に返す。


# %% [markdown] lang="en" role="hint"
# Pass the list so far to `best_addition`, and `append` what it returns.

# %% [markdown] lang="ja" role="hint"
# そこまでのリストを `best_addition` に渡し、返ってきた番号を `append` で加えます。

# %% [markdown] lang="en" role="solution"
# The folds have now been used for many choices, so their error is too rosy. The selected model still needs its one test.

# %% [markdown] lang="ja" role="solution"
# 同じ分割を何度も選択に使ったので、検証データでの誤差は実力よりよく出ます。選んだモデルには、やはり 1 回のテストが必要です。

# %% [markdown] lang="en"
# ### Yours beside scikit-learn's
#
# scikit-learn calls this `SequentialFeatureSelector`. Once all four stages pass, the next cell lets both choose three of five columns for the bicycles. Does the linear model want the same columns that the boosted trees relied on?

# %% [markdown] lang="ja"
# ### scikit-learn と比べる
#
# scikit-learn では、`SequentialFeatureSelector` がこの方法にあたります。4 つのステップにすべて正解すると、次のセルが、自転車の表の 5 列から 3 列を両方の方法で選びます。線形モデルが選ぶ列は、ブースティングが手がかりにした列と同じでしょうか。

# %% tags=["build"]
if practice.solved(
    "12.round_starts",
    "12.forward_error",
    "12.best_addition",
    "12.select_columns",
):
    complete = past.dropna()
    table = complete[["hour", "workday", "temp", "humidity", "wind"]]
    counts = complete["rentals"].to_numpy()
    mine = table.columns[select_columns(table.to_numpy(), counts, 3, 4, 720)]
    selector = SequentialFeatureSelector(
        LinearRegression(),
        n_features_to_select=3,
        cv=TimeSeriesSplit(4, test_size=720),
        scoring="neg_mean_absolute_error",
    )
    theirs = selector.fit(table, counts).get_feature_names_out()
    print("yours:", list(mine), " scikit-learn:", list(theirs))
    assert set(mine) == set(theirs)
#: yours: => 自作:
#: scikit-learn:

# %% part="exercises" include="exercises"

# %% [markdown] lang="en"
# ### Exercise 1: the baseline's error
#
# A warm-up. Return the MAE on `y_test` of the baseline that suits the MAE: the one that always answers the median of `y_train`.

# %% [markdown] lang="ja"
# ### 演習 1: ベースラインの誤差
#
# まずは準備運動です。常に `y_train` の中央値を答えるベースラインについて、`y_test` での MAE を返してください。


# %% exercise="baseline_mae"
def baseline_mae(y_train: Array, y_test: Array) -> float:
    """Return the test MAE of the training median."""
    return np.mean(np.abs(y_test - np.median(y_train)))  # SOLUTION


#: Return the test MAE of the training median. => 訓練データの中央値を答えたときの MAE を返す。


# %% [markdown] lang="en" role="hint"
# `np.median` gives the answer, and `np.abs` the size of each error.

# %% [markdown] lang="ja" role="hint"
# 中央値は `np.median`、誤差の絶対値は `np.abs` で求まります。

# %% [markdown] lang="en" role="solution"
# A baseline is a model too, so it learns from the training rows only.

# %% [markdown] lang="ja" role="solution"
# ベースラインもモデルの一種なので、訓練データだけから学習します。

# %% [markdown] lang="en"
# ### Exercise 2: how many trials
#
# A share `q` of the settings is good. Return the smallest number of random trials that hits at least one with a probability of `wanted` or more.

# %% [markdown] lang="ja"
# ### 演習 2: 必要な試行の回数
#
# 設定全体のうち、よいものの割合は `q` です。ランダムサーチで、少なくとも 1 回当たる確率が `wanted` 以上になる、最小の試行回数を返してください。


# %% exercise="trials_needed"
def trials_needed(q: float, wanted: float) -> int:
    """Return the smallest number of trials that is enough."""
    # BEGIN SOLUTION
    m = 1
    while 1 - (1 - q) ** m < wanted:
        m = m + 1
    return m
    # END SOLUTION


#: Return the smallest number of trials that is enough. => 条件を満たす最小の試行回数を返す。


# %% [markdown] lang="en" role="hint"
# Raise $m$ from 1 until the formula of {ref:search} reaches `wanted`.

# %% [markdown] lang="ja" role="hint"
# {ref:search} の式の値が `wanted` に届くまで、$m$ を 1 から増やしていきます。

# %% [markdown] lang="en" role="solution"
# For `wanted = 0.95`, the answer is about $3 / q$: 59 trials for the best 5%, and 299 for the best 1%.

# %% [markdown] lang="ja" role="solution"
# `wanted = 0.95` のとき、答えはおよそ $3 / q$ です。上位 5% に当てるには 59 回、上位 1% なら 299 回かかります。

# %% [markdown] lang="en"
# ### Exercise 3: drawing on a log scale
#
# `u` holds random numbers between 0 and 1. Turn them into values between `low` and `high` as `loguniform` does: the logarithm of a result lies the share `u` of the way from $\log$ `low` to $\log$ `high`. With 0.01 and 100, a `u` of 0.5 gives 1.

# %% [markdown] lang="ja"
# ### 演習 3: 対数目盛りで値を選ぶ
#
# `u` は 0 から 1 までの乱数の配列です。これを、`loguniform` と同じやり方で、`low` から `high` までの値に直してください。結果の対数が、`low` の対数から `high` の対数へ、割合 `u` だけ進んだ位置になるようにします。範囲が 0.01 から 100 なら、`u` が 0.5 のときの結果は 1 です。


# %% exercise="on_log_scale"
def on_log_scale(u: Array, low: float, high: float) -> Array:
    """Return one value between low and high for each u."""
    # BEGIN SOLUTION
    logs = np.log(low) + u * (np.log(high) - np.log(low))
    return np.exp(logs)
    # END SOLUTION


#: Return one value between low and high for each u. => u の各要素を、low から high までの値に直して返す。


# %% [markdown] lang="en" role="hint"
# Work out the logarithm first, and undo it with `np.exp`.

# %% [markdown] lang="ja" role="hint"
# まず結果の対数を求め、`np.exp` で元に戻します。

# %% [markdown] lang="en" role="solution"
# Each factor of ten gets the same share of the trials. A plain uniform draw from this range would put 99% of them above 1.

# %% [markdown] lang="ja" role="solution"
# どの桁にも、同じ割合の試行が割り当てられます。この範囲から普通の一様乱数で選ぶと、99% が 1 より大きな値になってしまいます。

# %% [markdown] lang="en"
# ### Exercise 4: a list of whom to call
#
# A sales team has time to call only `k` customers. `y` is 1 for those who canceled, and `p` holds the predicted probabilities. Return the **lift** (リフト値): the share of ones among the `k` rows with the highest `p`, divided by their share among all rows.

# %% [markdown] lang="ja"
# ### 演習 4: 電話をかける顧客のリスト
#
# 営業チームが電話をかけられるのは、`k` 人だけです。`y` は解約した顧客なら 1、`p` は予測確率です。`p` が大きいほうから `k` 行の中での 1 の割合を、全体での 1 の割合で割った値を返してください。これを**リフト値**（lift）といいます。


# %% exercise="lift_at"
def lift_at(y: Array, p: Array, k: int) -> float:
    """Return the lift of the k rows with the highest p."""
    # BEGIN SOLUTION
    top = np.argsort(-p)[:k]
    return y[top].mean() / y.mean()
    # END SOLUTION


#: Return the lift of the k rows with the highest p. => p の上位 k 行のリフト値を返す。


# %% [markdown] lang="en" role="hint"
# `np.argsort` sorts from low to high, so sort `-p`.

# %% [markdown] lang="ja" role="hint"
# `np.argsort` は小さい順に並べるので、`-p` を並べ替えます。

# %% [markdown] lang="en" role="solution"
# A lift of 3 means that the list reaches three times as many leavers as calling at random. When the number of calls is fixed, only the order matters, and no threshold is needed.

# %% [markdown] lang="ja" role="solution"
# リフト値が 3 なら、無作為に電話をかける場合の 3 倍の解約者に連絡できます。かけられる件数が決まっているときは、順位だけが問題になり、閾値は必要ありません。

# %% [markdown] lang="en"
# ### Exercise 5: encoding new rows like the old
#
# `old` and `new` hold category codes. Return the one-hot matrix of `new`, with one column for each different code in `old`, in rising order. A code that `old` does not have gets a row of zeros. Do not use scikit-learn.

# %% [markdown] lang="ja"
# ### 演習 5: 新しい行を学習時と同じ形にする
#
# `old` と `new` は、カテゴリを表す番号の配列です。`new` をワンホットエンコーディングした行列を返してください。列は、`old` に現れる番号ごとに 1 つずつ、小さい順に並べます。`old` にない番号の行は、すべて 0 にします。scikit-learn は使わないでください。


# %% exercise="encode_like"
def encode_like(old: Array, new: Array) -> Array:
    """Return the one-hot matrix of new, with the columns of old."""
    # BEGIN SOLUTION
    codes = np.unique(old)
    encoded = np.zeros((len(new), len(codes)))
    for j, code in enumerate(codes):
        encoded[:, j] = new == code
    return encoded
    # END SOLUTION


#: Return the one-hot matrix of new, with the columns of old. => old に合わせた列で、new のワンホット行列を返す。


# %% [markdown] lang="en" role="hint"
# `np.unique(old)` gives the columns, already sorted. Fill them one at a time.

# %% [markdown] lang="ja" role="hint"
# `np.unique(old)` で、列に対応する番号が小さい順に得られます。1 列ずつ埋めていきましょう。

# %% [markdown] lang="en" role="solution"
# The columns come from the training rows alone. `pd.get_dummies(new)` would make its own, and the model's weights would meet the wrong columns.

# %% [markdown] lang="ja" role="solution"
# 列は、訓練データだけで決めます。`pd.get_dummies(new)` を使うと、`new` に合わせた別の列ができて、モデルの重みとの対応がずれてしまいます。

# %% [markdown] lang="en"
# ### Exercise 6: the importance of a group of columns
#
# Columns that say nearly the same should be shuffled together. A linear model predicts `X @ w`, and `order` is a shuffled list of the row numbers. In the columns listed in `columns`, give row `i` the values of row `order[i]`. Return the rise in the MAE, and leave `X` unchanged.

# %% [markdown] lang="ja"
# ### 演習 6: 列のグループの重要度
#
# ほぼ同じ内容の列は、まとめてシャッフルすると重要度がわかります。線形モデルの予測は `X @ w` で、`order` は行番号をシャッフルした配列です。`columns` に挙げた列について、第 `i` 行の値を第 `order[i]` 行の値に置き換え、MAE がどれだけ増えるかを返してください。`X` は書き換えないでください。


# %% exercise="joint_importance"
def joint_importance(
    X: Array, y: Array, w: Array, columns: list[int], order: Array
) -> float:
    """Return the rise in the MAE when the columns are shuffled."""
    # BEGIN SOLUTION
    shuffled = X.copy()
    for j in columns:
        shuffled[:, j] = X[order, j]
    return np.mean(np.abs(shuffled @ w - y)) - np.mean(np.abs(X @ w - y))
    # END SOLUTION


#: Return the rise in the MAE when the columns are shuffled. => 列をシャッフルしたときの MAE の増加を返す。


# %% [markdown] lang="en" role="hint"
# Work on `X.copy()`. `X[order, j]` is column `j` in the shuffled order.

# %% [markdown] lang="ja" role="hint"
# `X.copy()` で作ったコピーを書き換えます。`X[order, j]` は、第 `j` 列をシャッフルしたものです。

# %% [markdown] lang="en" role="solution"
# With one order for the whole group, its columns still agree with each other. The model is not asked about impossible rows, such as a hot day that feels freezing.

# %% [markdown] lang="ja" role="solution"
# グループ全体を同じ順序で並べ替えるので、グループ内の列どうしの関係は保たれます。「気温は高いのに体感温度は氷点下」のような、ありえない行をモデルに渡さずに済みます。

# %% [markdown] lang="en"
# ### Exercise 7: a margin around each prediction
#
# The manager would like "300, give or take 80". From validation rows, return the margin that covers a `share` of the absolute errors: the $k$-th smallest of the $n$ errors, counting from 1, where $k$ is `share` $\times \, n$ rounded up. Then investigate: take the 90% margin from `october`, with a model fitted on `early`. Does it cover 90% of that model's errors in `future`?

# %% [markdown] lang="ja"
# ### 演習 7: 予測に幅を付ける
#
# 責任者は、「300 台、前後 80 台」のような答えを望んでいます。検証データから、誤差の絶対値のうち割合 `share` が収まる幅を返してください。$n$ 個の誤差のうち、小さいほうから $k$ 番目（1 から数えます）の値とします。$k$ は、`share` と $n$ の積を切り上げた整数です。できたら調べてみましょう。`early` で学習したモデルについて、`october` から 90% の幅を求めます。同じモデルの `future` での誤差も、90% がその幅に収まるでしょうか。


# %% exercise="error_margin"
def error_margin(y: Array, predicted: Array, share: float) -> float:
    """Return the margin that covers this share of the errors."""
    # BEGIN SOLUTION
    errors = np.sort(np.abs(predicted - y))
    k = int(np.ceil(share * len(errors)))
    return errors[k - 1]
    # END SOLUTION


#: Return the margin that covers this share of the errors. => 誤差のうち、指定した割合が収まる幅を返す。


# %% [markdown] lang="en" role="hint"
# `np.ceil` rounds up. The $k$-th smallest has the index `k - 1`. For the investigation, fit `with_preparation(boosting)`.

# %% [markdown] lang="ja" role="hint"
# 切り上げは `np.ceil` です。$k$ 番目に小さい値の添字は `k - 1` になります。調べるときは、`with_preparation(boosting)` を学習してください。

# %% [markdown] lang="en" role="solution"
# You should find that it covers a little less than it promised. Such a margin holds only while new rows are like the validation rows, and here they drift. One margin for all hours is also too wide at night and too narrow in the rush hour, so a margin for each hour would serve better.

# %% [markdown] lang="ja" role="solution"
# 調べてみると、収まる割合は 90% を少し下回るはずです。この幅が当てになるのは、新しいデータが検証データと同じ傾向をもつ間だけで、この表では傾向が変化しているからです。また、どの時刻にも同じ幅を使うと、夜間には広すぎ、通勤時間帯には狭すぎます。時刻ごとに幅を求めると、もっと実用的になります。

# %% [markdown] lang="en" part="discussion"
# - Think of something to predict in your own work. When would the prediction be made, and which tempting column would not be known by then?
# - The test error was larger than the validation error. Which reasons can you give, and which number would you promise the manager for next March?
# - Once the model is in use, more bicycles are put where it expects demand. How does that change the data that it learns from next, and how would you notice that it has gone stale?

# %% [markdown] lang="ja"
# - 自分の仕事で予測したいことを 1 つ挙げてください。予測するのはいつですか。使いたくなるけれども、その時点ではわからない列はありませんか。
# - テストデータでの誤差は、交差検証での誤差より大きくなりました。どんな理由が考えられますか。来年 3 月の誤差の見込みを聞かれたら、どう答えますか。
# - モデルを使い始めると、需要が多いと予測された時間帯には、自転車が多く用意されます。このことは、次に学習するデータをどう変えるでしょうか。モデルが古くなったことには、どうすれば気づけますか。
