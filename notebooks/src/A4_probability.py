# %% [markdown] lang="en"
# # A4. Probability and statistics
#
# A test finds 90% of the people who have a disease, and yours has come back positive. How worried should you be? A model gets 40 of 50 answers right. How far can you trust that score? Machine learning draws conclusions from data that could have come out differently, and probability is the language for doing so. This chapter builds it up from counting days and rolling a die.
#
# By the end you will be able to
#
# - read joint, marginal and conditional probabilities off a table, and use Bayes' rule,
# - work out an expectation, a variance and a covariance by hand,
# - choose among the Bernoulli, binomial, categorical, multinomial and normal distributions, and
# - estimate a mean and a variance from a sample, and say how far off the mean may be.
#
# You need school algebra, loops and functions. Links lead to [chapter A1](A1_numpy_and_pandas.ipynb) for NumPy, and to [chapter A3](A3_derivatives.ipynb) for the sum sign and the exponential. Keep paper and a pencil beside you.

# %% [markdown] lang="ja"
# # A4. 確率・統計
#
# 病気の人の 90% を見つけられる検査で、陽性と言われました。どれくらい心配すべきでしょうか。あるモデルが、50 問中 40 問に正解しました。この成績は、どこまで信用できるでしょうか。機械学習では、偶然に左右されるデータから結論を引き出します。そのための道具が、確率と統計です。この章では、日数を数えたり、サイコロを振ったりするところから始めます。
#
# この章の目標は次のとおりです。
#
# - 表から同時確率、周辺確率、条件付き確率を読み取り、ベイズの定理を使える。
# - 期待値、分散、共分散を手で計算できる。
# - ベルヌーイ分布、二項分布、カテゴリ分布、多項分布、正規分布を使い分けられる。
# - 標本から平均と分散を推定し、平均の誤差を見積もれる。
#
# 前提となるのは、文字式の計算と、Python のループと関数だけです。NumPy の書き方は [A1 章](A1_numpy_and_pandas.ipynb)へ、和の記号と指数関数は [A3 章](A3_derivatives.ipynb)へリンクしてあります。紙と鉛筆を用意して読み進めてください。

# %% part="setup" include="setup"

# %%
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Ellipse
from numpy.testing import assert_allclose
from scipy import stats

import helpers
from helpers import Array
from mlcourse import practice

helpers.set_up(language="en")

# %% [markdown] lang="en" part="lesson" section="events"
# ## Events and their probabilities
#
# For 20 days you noted whether it rained and whether your train was late. Each number in the picture is one day. Count the days inside each ring, and those inside both.

# %% [markdown] lang="ja"
# ## 事象と確率
#
# 雨が降ったかどうかと、電車が遅れたかどうかを、20 日間記録しました。次の図の数字は、何日目かを表します。それぞれの輪の中にある日と、両方の輪に入っている日を数えてみてください。


# %% tags=["fold"] alt_en="A Venn diagram of 20 days. Days 1 to 5 are in the ring for rain, days 3 to 8 in the ring for a late train, and the other twelve are outside both." alt_ja="20 日分のベン図。1 日目から 5 日目は雨の輪に、3 日目から 8 日目は遅延の輪に入り、残りの 12 日はどちらの輪にも入らない。"
# Figure: twenty days
def draw_days(ax: Axes, kept: range) -> None:
    places = [(-2, 0.4), (-2, -0.4), (-0.2, 0.6), (-0.2, 0), (-0.2, -0.6)]
    places += [(1.6, 0.6), (1.6, 0), (1.6, -0.6)]
    places += [(x, y) for y in (-1.8, -2.4) for x in np.arange(-2.7, 3, 1)]
    for number, (x, y) in enumerate(places, start=1):
        alpha = 1 if number in kept else 0.15
        ax.text(x, y, str(number), ha="center", va="center", alpha=alpha)
    rings = [(-1.2, helpers.BLUE, "A: rain"), (0.8, helpers.ORANGE, "B: late")]
    for x, color, name in rings:
        ax.add_patch(Ellipse((x, 0), 3.6, 2.6, color=color, alpha=0.25))
        ax.text(x * 1.3, 1.5, name, ha="center")
    ax.set(xlim=(-3.5, 3.1), ylim=(-2.9, 2.1), xticks=[], yticks=[])
    ax.spines[:].set_visible(True)


ax = helpers.figure("Of 20 days, 5 were rainy, 6 late, and 3 both", height=3.4)
draw_days(ax, range(1, 21))
helpers.show()
#: Figure: twenty days => 図: 20 日間の記録
#: A: rain => A: 雨
#: B: late => B: 遅延
#: Of 20 days, 5 were rainy, 6 late, and 3 both => 20 日のうち、雨は 5 日、遅延は 6 日、両方は 3 日

# %% [markdown] lang="en"
# A collection of things is a **set** (集合). The rainy days are the set $A = \lbrace 1, 2, 3, 4, 5 \rbrace$, and $3 \in A$ says that day 3 belongs to it. The late days are the set $B$.
#
# Now draw one day by lot. The set of all possible outcomes is the **sample space** (標本空間), and any part of it is an **event** (事象). When all outcomes are equally likely, an event's **probability** (確率) is its share of them, from 0 to 1: $P(A) = 5/20$ and $P(B) = 6/20$.
#
# | Event | Symbol | Probability |
# |---|---|---|
# | Both: the **intersection** (積事象) | $A \cap B$ | $3/20$ |
# | At least one: the **union** (和事象) | $A \cup B$ | $8/20$ |
# | Not $A$: the **complement** (余事象) | $\bar{A}$ | $1 - P(A) = 15/20$ |
#
# The union has $5 + 6 - 3$ days, because adding the rings counts their overlap twice. So $P(A \cup B) = P(A) + P(B) - P(A \cap B)$. Events with no overlap are **mutually exclusive** (排反), and their probabilities simply add.
#
# In NumPy an event is a [mask](A1_numpy_and_pandas.ipynb#indexing), whose mean is its probability. `&` gives the intersection, and `|` the union.

# %% [markdown] lang="ja"
# ものの集まりを**集合**（set）といいます。雨の日の集合は $A = \lbrace 1, 2, 3, 4, 5 \rbrace$ です。3 日目がこの集合に属することを、$3 \in A$ と書きます。電車が遅れた日の集合は $B$ とします。
#
# この 20 日から、くじで 1 日を選ぶとします。起こりうる結果すべての集合を**標本空間**（sample space）、その一部分を**事象**（じしょう、event）といいます。どの結果も同じくらい起こりやすいなら、事象の**確率**（probability）は全体に占める割合で、0 から 1 までの値になります。ここでは $P(A) = 5/20$、$P(B) = 6/20$ です。
#
# | 事象 | 記号 | 確率 |
# |---|---|---|
# | 両方が起こる: **積事象**（共通部分） | $A \cap B$ | $3/20$ |
# | 少なくとも一方が起こる: **和事象**（和集合） | $A \cup B$ | $8/20$ |
# | $A$ が起こらない: **余事象**（補集合） | $\bar{A}$ | $1 - P(A) = 15/20$ |
#
# 和事象の日数は $5 + 6 - 3$ です。2 つの輪を足すと重なりを 2 回数えてしまうので、1 回分を引きます。確率で書けば、$P(A \cup B) = P(A) + P(B) - P(A \cap B)$ です。重なりのない事象どうしは**排反**（はいはん、mutually exclusive）であるといい、確率をそのまま足せます。
#
# NumPy では、事象を[マスク](A1_numpy_and_pandas.ipynb#indexing)で表せます。マスクの平均が確率で、`&` が積事象、`|` が和事象にあたります。

# %%
day = np.arange(1, 21)
rain = day <= 5
late = (day >= 3) & (day <= 8)
print("both:", (rain & late).mean(), " at least one:", (rain | late).mean())
#: both: => 両方:
#: at least one: => 少なくとも一方:

# %% [markdown] lang="en"
# These are $3/20$ and $8/20$.
#
# A probability can be read in two ways. **Frequentist probability** (頻度確率) is a share in the long run: repeat the draw, and rain comes up a quarter of the time. **Bayesian probability** (ベイズ確率) is a degree of belief, so it also fits what cannot be repeated: "I am 70% sure that this coin is bent." Both follow the same rules. Chapter 0 measures [accuracy](00_modeling_process.ipynb#hold-out) as a frequency, and chapter 8 holds [beliefs about a model](08_bayes_and_information.ipynb#map).

# %% [markdown] lang="ja"
# 手で数えた $3/20$、$8/20$ と一致しました。
#
# 確率には、2 通りの解釈があります。**頻度確率**（frequentist probability、客観確率）は、何度も繰り返したときの割合です。くじを引いては戻すことを繰り返せば、4 回に 1 回の割合で雨の日が出ます。**ベイズ確率**（Bayesian probability、主観確率）は、確信の度合いです。「このコインは 70% の確率でゆがんでいる」のように、繰り返せない事柄にも使えます。計算の規則は、どちらも同じです。第 0 章の[正解率](00_modeling_process.ipynb#hold-out)は頻度確率の、第 8 章の[モデルについての確信](08_bayes_and_information.ipynb#map)はベイズ確率の例です。

# %% [markdown] lang="en" section="conditional"
# ## Conditional probability and independence
#
# You see that it is raining. How likely is a late train now? Only the rainy days still count, so the left picture fades out the others. The right one asks the reverse question.

# %% [markdown] lang="ja"
# ## 条件付き確率と独立
#
# 窓の外は雨です。このとき、電車が遅れる確率はいくつでしょうか。考える対象は雨の日だけになるので、左の図では、ほかの日を薄くしました。右の図は逆に、電車が遅れた日だけを残したものです。

# %% tags=["fold"] alt_en="The Venn diagram twice. On the left only the five rainy days remain, three of them late. On the right only the six late days remain, three of them rainy." alt_ja="2 つのベン図。左は雨の 5 日だけを残したもので、うち 3 日が遅延。右は遅延の 6 日だけを残したもので、うち 3 日が雨。"
# Figure: a condition narrows the days
subtitles = ["late on 3 of 5 rainy days", "rain on 3 of 6 late days"]
title = "The same 3 days, out of different totals"
left, right = helpers.panels(title, subtitles, height=3.4)
draw_days(left, range(1, 6))
draw_days(right, range(3, 9))
helpers.show()
#: Figure: a condition narrows the days => 図: 条件で対象を絞る
#: late on 3 of 5 rainy days => 雨の 5 日のうち、遅延は 3 日
#: rain on 3 of 6 late days => 遅延の 6 日のうち、雨は 3 日
#: The same 3 days, out of different totals => 分子は同じ 3 日でも、分母が違う

# %% [markdown] lang="en"
# The answers differ: $3/5$ and $3/6$. To write them in symbols, first divide every count by 20.
#
# | | Late | On time | Total |
# |---|---|---|---|
# | Rain | 0.15 | 0.10 | 0.25 |
# | Dry | 0.15 | 0.60 | 0.75 |
# | Total | 0.30 | 0.70 | 1 |
#
# Each inner cell is a **joint probability** (同時確率), such as $P(A \cap B)$, also written $P(A, B)$. Adding along a row or a column gives a **marginal probability** (周辺確率), such as $P(A)$. Our $3/5$ is a cell divided by its row's total, $0.15 / 0.25$. This is the **conditional probability** (条件付き確率) of $B$ given $A$, with the condition after the bar:
#
# $$
# P(B \mid A) = \frac{P(A, B)}{P(A)}, \qquad P(A, B) = P(B \mid A) \, P(A)
# $$
#
# The second form, the **product rule of probability** (乗法定理), is the first times $P(A)$. In code, select the rows that meet the condition, then take the mean.

# %% [markdown] lang="ja"
# 左は $3/5$、右は $3/6$ で、答えが違います。これを記号で書くために、まず、日数をすべて 20 で割って表にします。
#
# | | 遅延 | 定刻 | 合計 |
# |---|---|---|---|
# | 雨 | 0.15 | 0.10 | 0.25 |
# | 雨でない | 0.15 | 0.60 | 0.75 |
# | 合計 | 0.30 | 0.70 | 1 |
#
# 内側の 4 マスは、2 つのことがともに起こる確率で、**同時確率**（joint probability）といいます。$P(A \cap B)$ は、$P(A, B)$ とも書きます。横か縦に足して得られる $P(A)$ などは、表の端に並ぶので**周辺確率**（marginal probability）といいます。先ほどの $3/5$ は、マスの値をその行の合計で割った $0.15 / 0.25$ です。これが、$A$ が起きたときの $B$ の**条件付き確率**（conditional probability）です。条件は、縦棒の右に書きます。
#
# $$
# P(B \mid A) = \frac{P(A, B)}{P(A)}, \qquad P(A, B) = P(B \mid A) \, P(A)
# $$
#
# 左の式の両辺に $P(A)$ を掛けたものが右の式で、確率の**乗法定理**（product rule）と呼ばれます。コードでは、条件に合う日を取り出してから平均します。

# %%
print("P(late | rain):", late[rain].mean())
print("P(rain | late):", rain[late].mean())
#: P(late | rain): => P(遅延 | 雨):
#: P(rain | late): => P(雨 | 遅延):

# %% [markdown] lang="en"
# Rain raises the chance of a delay from 0.30 to 0.6. If it made no difference, $P(B \mid A) = P(B)$, the events would be **independent** (独立). The product rule then becomes $P(A, B) = P(A) P(B)$: two coins both land heads with probability $1/2 \times 1/2$. Two possible but exclusive events are far from independent, since one rules out the other.
#
# [Chapter 3's classifier](03_logistic_regression.ipynb#odds) gives a conditional probability, and its [loss](03_logistic_regression.ipynb#likelihood) comes from multiplying over independent rows.

# %% [markdown] lang="ja"
# 雨だとわかると、遅れる確率は 0.30 から 0.6 に上がります。もし確率が変わらず、$P(B \mid A) = P(B)$ となるなら、2 つの事象は**独立**（independent）であるといいます。このとき、乗法定理は $P(A, B) = P(A) P(B)$ となります。たとえば、2 枚のコインがどちらも表になる確率は $1/2 \times 1/2$ です。排反と混同しないでください。どちらも起こりうる 2 つの事象が排反なら、一方が起これば他方は起こらないとわかるので、独立ではありません。
#
# [第 3 章の分類器](03_logistic_regression.ipynb#odds)が出力するのは、条件付き確率です。その[損失](03_logistic_regression.ipynb#likelihood)は、独立なデータの確率を掛け合わせて導きます。

# %% [markdown] lang="en" section="bayes"
# ## Bayes' rule
#
# A disease affects 1% of people. A test is positive for 90% of the ill, and by mistake for 10% of the healthy. You test positive. Guess the probability that you are ill, then compare the two colors among these 1,000 people.

# %% [markdown] lang="ja"
# ## ベイズの定理
#
# 1% の人がかかっている病気があります。検査をすると、病気の人の 90% が陽性になりますが、健康な人の 10% も誤って陽性になります。陽性と言われた人が、本当に病気である確率はいくつでしょうか。予想してから、1,000 人を並べた次の図で、色の付いた 2 種類の点の数を比べてください。


# %% tags=["fold"] alt_en="A thousand dots. Nine mark ill people who test positive, and ninety-nine mark healthy people who test positive." alt_ja="1,000 個の点。病気で陽性の人が 9 個、健康なのに陽性の人が 99 個ある。"
# Figure: a thousand people take the test
def draw_people(percent: int = 1) -> None:
    ill = 10 * percent
    found, alarms = ill * 9 // 10, (1000 - ill) // 10
    total = found + alarms
    title = (
        f"Of {total} who test positive, {found} are ill ({found / total:.0%})"
    )
    ax = helpers.figure(title, height=3.8)
    groups = [
        (0, found, helpers.ORANGE, "s", "ill, positive"),
        (found, ill, "black", "x", "ill, negative"),
        (ill, ill + alarms, helpers.BLUE, "o", "healthy, positive"),
        (ill + alarms, 1000, "lightgray", ".", "healthy, negative"),
    ]
    for start, stop, color, marker, name in groups:
        x, y = np.divmod(np.arange(start, stop), 20)
        ax.plot(x, -y, marker, color=color, markersize=5, label=name)
    ax.set_axis_off()
    helpers.show()


helpers.sliders(
    draw_people, {"percent": "ill people (%)"}, percent=[1, 2, 5, 10, 20, 50]
)
#: Figure: a thousand people take the test => 図: 1,000 人の検査結果
#: Of {total} who test positive, {found} are ill ({found / total:.0%}) => 陽性の {total} 人のうち、病気の人は {found} 人（{found / total:.0%}）
#: ill, positive => 病気で陽性
#: ill, negative => 病気で陰性
#: healthy, positive => 健康で陽性
#: healthy, negative => 健康で陰性
#: ill people (%) => 病気の人の割合（%）

# %% [markdown] lang="en"
# Ten people are ill, and 9 of them test positive. So do 99 of the 990 healthy people. The answer is only $9 / (9 + 99) \approx 0.083$. Make the disease more common with the slider, and the same result means much more.
#
# Write $H$ for the hypothesis "ill" and $D$ for the data "positive". We knew $P(D \mid H)$ and wanted $P(H \mid D) = P(H, D) / P(D)$. Put the product rule in the numerator to get **Bayes' rule** (ベイズの定理). The denominator adds the two ways of testing positive, our 9 and 99:
#
# $$
# \begin{aligned}
# P(H \mid D) &= \frac{P(D \mid H) \, P(H)}{P(D)} \\
# P(D) &= P(D \mid H) \, P(H) + P(D \mid \bar{H}) \, P(\bar{H})
# \end{aligned}
# $$
#
# $P(H)$ is the **prior probability** (事前確率), $P(D \mid H)$ the **likelihood** (尤度), and $P(H \mid D)$ the **posterior probability** (事後確率). With any number of hypotheses, multiply each prior by its likelihood, and divide by the total. That total is the same for every hypothesis, and only makes the posteriors add up to 1.

# %% [markdown] lang="ja"
# 病気の人は 10 人で、そのうち 9 人が陽性になります。一方、健康な 990 人からも、99 人の陽性が出ます。答えは、わずか $9 / (9 + 99) \approx 0.083$ です。スライダーで病気の人を増やすと、同じ陽性でも、この確率はずっと高くなります。
#
# 「病気である」という仮説を $H$、「陽性だった」というデータを $D$ と書きます。わかっていたのは $P(D \mid H)$ で、知りたかったのは $P(H \mid D) = P(H, D) / P(D)$ です。この分子を乗法定理で書き換えると、**ベイズの定理**（Bayes' rule、ベイズ則）が得られます。分母は、陽性になる 2 通りの場合の合計で、先ほどの 9 人と 99 人にあたります。
#
# $$
# \begin{aligned}
# P(H \mid D) &= \frac{P(D \mid H) \, P(H)}{P(D)} \\
# P(D) &= P(D \mid H) \, P(H) + P(D \mid \bar{H}) \, P(\bar{H})
# \end{aligned}
# $$
#
# $P(H)$ を**事前確率**（prior probability）、$P(D \mid H)$ を**尤度**（ゆうど、likelihood）、$P(H \mid D)$ を**事後確率**（posterior probability）といいます。仮説がいくつあっても、手順は同じです。それぞれの事前確率に尤度を掛け、その合計で割ります。分母はどの仮説にも共通で、事後確率の合計を 1 にそろえる役目をします。

# %%
prior = np.array([0.01, 0.99])  # ill, healthy
likelihood = np.array([0.9, 0.1])  # how often each tests positive
joint = likelihood * prior
posterior = joint / joint.sum()
posterior.round(3)
#: ill, healthy => 病気、健康
#: how often each tests positive => それぞれが陽性になる確率

# %% [markdown] lang="en"
# The test has moved our belief from 0.01 to 0.083. Chapter 8's [naive Bayes](08_bayes_and_information.ipynb#naive-bayes) classifies in just this way, with the classes as hypotheses.

# %% [markdown] lang="ja"
# 検査の結果を知ったことで、病気の確率は 0.01 から 0.083 に更新されました。第 8 章の[ナイーブベイズ](08_bayes_and_information.ipynb#naive-bayes)は、各クラスを仮説とみなし、これと同じ計算で分類します。

# %% [markdown] lang="en" section="variables"
# ## Random variables, mass and density
#
# A number that is decided by chance is a **random variable** (確率変数), written as a capital, $X$ (here not a matrix). Its **probability distribution** (確率分布) says how likely each value $x$ is. Here are two: the roll of an unusual die with faces 1, 1, 3, 3, 3, 7, and the wait for a bus that comes every half hour. Look at the vertical axes.

# %% [markdown] lang="ja"
# ## 確率変数と確率分布
#
# 偶然によって値が決まる数を**確率変数**（random variable）といい、大文字の $X$ などで表します（この章の $X$ は、行列ではありません）。それぞれの値 $x$ の出やすさを表したものが、**確率分布**（probability distribution）です。例を 2 つ見てみましょう。左は、6 つの面に 1, 1, 3, 3, 3, 7 と書かれた、変わったサイコロの目です。右は、30 分おきに来るバスの待ち時間です。縦軸の目盛りに注目してください。

# %% tags=["fold"] alt_en="Left, bars of height one third, one half and one sixth at 1, 3 and 7. Right, a flat density of height 2 from 0 to 0.5 hours, shaded between 0.1 and 0.3." alt_ja="左は、1、3、7 の位置に立つ高さ 3 分の 1、2 分の 1、6 分の 1 の棒。右は、0 から 0.5 時間まで高さ 2 で一定の確率密度で、0.1 から 0.3 までが塗られている。"
# Figure: mass and density
title = "Probability is a height on the left, and an area on the right"
left, right = helpers.panels(title, ["the die", "the bus"], height=3.4)
bars = left.bar([1, 3, 7], [2 / 6, 3 / 6, 1 / 6], width=0.5)
left.bar_label(bars, ["2/6", "3/6", "1/6"])
left.set(xlabel="roll", ylabel="probability", ylim=(0, 0.6), xticks=range(1, 8))
right.plot([-0.1, 0, 0, 0.5, 0.5, 0.6], [0, 0, 2, 2, 0, 0])
right.fill_between([0.1, 0.3], 2, color=helpers.ORANGE, alpha=0.4)
right.text(0.2, 1, "area 0.4", ha="center")
right.set(xlabel="wait (hours)", ylabel="density", ylim=(0, 2.4))
right.set_xticks(np.linspace(0, 0.5, 6))
helpers.show()
#: Figure: mass and density => 図: 確率質量関数と確率密度関数
#: Probability is a height on the left, and an area on the right => 確率は、左の図では高さ、右の図では面積
#: the die => サイコロ
#: the bus => バス
#: roll => 出た目
#: probability => 確率
#: area 0.4 => 面積 0.4
#: wait (hours) => 待ち時間（時間）
#: density => 確率密度

# %% [markdown] lang="en"
# The die is **discrete** (離散型): we can list its values. Its **probability mass function** (確率質量関数), $P(X = x)$ or just $P(x)$, gives the bars' heights, which add up to 1.
#
# The wait is **continuous** (連続型). Any exact value, such as 0.2000… hours, has probability 0, so we ask about ranges. Their probabilities are areas under the **probability density function** (確率密度関数) $p(x)$. The whole area is 1, so a width of 0.5 needs a height of 2: a density can exceed 1. A wait between 0.1 and 0.3 has probability $0.2 \times 2 = 0.4$. Books write the area from $a$ to $b$ as the integral $\int_a^b p(x) \, dx$. A flat density is a **uniform distribution** (一様分布); let us [draw from it](A1_numpy_and_pandas.ipynb#random).

# %% [markdown] lang="ja"
# サイコロの目のように、値を 1 つずつ並べられる確率変数は**離散型**（discrete）です。各値の確率、つまり棒の高さを与える関数を**確率質量関数**（probability mass function）といい、$P(X = x)$、または単に $P(x)$ と書きます。高さを全部足すと 1 です。
#
# 待ち時間は**連続型**（continuous）です。ぴったり 0.2000… 時間になる確率は 0 なので、ある範囲に入る確率を考えます。この確率を、グラフの下の面積で表す関数が**確率密度関数**（probability density function）$p(x)$ です。全体の面積は 1 なので、幅が 0.5 なら高さは 2 になります。このように、確率密度は 1 を超えることもあります。待ち時間が 0.1 から 0.3 の間に入る確率は、$0.2 \times 2 = 0.4$ です。教科書では、$a$ から $b$ までの面積を、積分の記号で $\int_a^b p(x) \, dx$ と書きます。高さが一定の分布は、**一様分布**（uniform distribution）といいます。[乱数](A1_numpy_and_pandas.ipynb#random)で確かめてみましょう。

# %%
rng = np.random.default_rng(0)
waits = rng.uniform(0, 0.5, size=100_000)
print(f"{np.mean((waits > 0.1) & (waits < 0.3)):.2f}")

# %% [markdown] lang="en"
# The share matches the area. Chapter 1 [scores a line](01_linear_regression.ipynb#likelihood) by the density that it gives to the data.

# %% [markdown] lang="ja"
# 範囲に入った割合は、面積と一致しました。第 1 章では、観測されたデータの確率密度を使って、[直線の当てはまりのよさ](01_linear_regression.ipynb#likelihood)を測ります。

# %% [markdown] lang="en" section="expectation"
# ## Expectation and variance
#
# Can we sum up a distribution by its center and its width? Think of the die's bars as weights on a seesaw, and see where it balances.

# %% [markdown] lang="ja"
# ## 期待値と分散
#
# 分布の特徴を、中心と広がりの 2 つの数で表してみましょう。サイコロの棒グラフを、シーソーに載せたおもりだと思ってください。どこで支えると釣り合うでしょうか。

# %% tags=["fold"] alt_en="The die's three bars on a beam that balances at 3. Arrows show the deviations, minus 2 to the value 1 and plus 4 to the value 7." alt_ja="サイコロの 3 本の棒を載せた板が、3 の位置で釣り合う。矢印は、1 までのずれがマイナス 2、7 までのずれがプラス 4 であることを示す。"
# Figure: the point of balance
title = "The distribution balances at 3"
ax = helpers.figure(title, "roll", "probability", height=3)
bars = ax.bar([1, 3, 7], [2 / 6, 3 / 6, 1 / 6], width=0.3)
ax.bar_label(bars, ["2/6", "3/6", "1/6"])
ax.axhline(0, color="black")
ax.plot(3, -0.05, "^", color=helpers.ORANGE, markersize=15)
for end, text in [(1.15, "deviation −2"), (6.85, "deviation +4")]:
    ax.annotate("", (end, 0.08), (3, 0.08), arrowprops={"arrowstyle": "->"})
    ax.text((end + 3) / 2, 0.11, text, ha="center")
ax.set(ylim=(-0.1, 0.6), xticks=range(1, 8), yticks=[0, 0.2, 0.4, 0.6])
helpers.show()
#: Figure: the point of balance => 図: 釣り合う位置
#: The distribution balances at 3 => この分布は 3 の位置で釣り合う
#: roll => 出た目
#: probability => 確率
#: deviation −2 => 偏差 −2
#: deviation +4 => 偏差 +4

# %% [markdown] lang="en"
# Multiply each value by its probability and add: $1 \cdot \frac{2}{6} + 3 \cdot \frac{3}{6} + 7 \cdot \frac{1}{6} = 3$. This is the **expectation** (期待値), or mean, written $\mathbb{E}[X]$ or $\mu$ (mu).
#
# The deviations from it are −2, 0 and 4. They cancel on average, so square them first: $4 \cdot \frac{2}{6} + 0 \cdot \frac{3}{6} + 16 \cdot \frac{1}{6} = 4$. This is the **variance** (分散), written $\mathrm{Var}[X]$ or $\sigma^2$. Its root $\sigma = 2$ (sigma), the **standard deviation** (標準偏差), is back in the units of $X$. With the [sum sign](A3_derivatives.ipynb#sums), where $\sum_x$ runs over all possible values:
#
# $$
# \begin{aligned}
# \mathbb{E}[X] &= \sum_x x \, P(x) \\
# \mathrm{Var}[X] &= \mathbb{E}[(X - \mu)^2] = \sum_x (x - \mu)^2 P(x)
# \end{aligned}
# $$
#
# Likewise, any function $f(X)$ has the expectation $\sum_x f(x) P(x)$. For a density, an integral replaces the sum: $\int f(x) p(x) \, dx$.

# %% [markdown] lang="ja"
# それぞれの値に確率を掛けて足すと、$1 \cdot \frac{2}{6} + 3 \cdot \frac{3}{6} + 7 \cdot \frac{1}{6} = 3$ となり、釣り合う位置が求まります。これを**期待値**（expectation）または平均といい、$\mathbb{E}[X]$ や $\mu$（ミュー）と書きます。
#
# 期待値からのずれ（偏差）は、−2、0、4 です。そのまま平均すると打ち消し合うので、二乗してから平均します。$4 \cdot \frac{2}{6} + 0 \cdot \frac{3}{6} + 16 \cdot \frac{1}{6} = 4$ です。これが**分散**（variance）で、$\mathrm{Var}[X]$ や $\sigma^2$ と書きます。平方根をとって $X$ と同じ単位に戻した $\sigma = 2$（シグマ）を、**標準偏差**（standard deviation）といいます。[和の記号](A3_derivatives.ipynb#sums)を使うと、次のように書けます。$\sum_x$ は、とりうるすべての値について足すという意味です。
#
# $$
# \begin{aligned}
# \mathbb{E}[X] &= \sum_x x \, P(x) \\
# \mathrm{Var}[X] &= \mathbb{E}[(X - \mu)^2] = \sum_x (x - \mu)^2 P(x)
# \end{aligned}
# $$
#
# 同じように、どんな関数 $f(X)$ の期待値も $\sum_x f(x) P(x)$ で求まります。連続型では、和が積分 $\int f(x) p(x) \, dx$ に変わります。

# %%
values = np.array([1, 3, 7])
P = np.array([2, 3, 1]) / 6
mu = np.sum(values * P)
variance = np.sum((values - mu) ** 2 * P)
print(f"expectation: {mu:.1f}  variance: {variance:.1f}")
#: expectation: {mu:.1f}  variance: {variance:.1f} => 期待値: {mu:.1f}  分散: {variance:.1f}

# %% [markdown] lang="en"
# Both match the pencil. Adding 5 to every face moves the center and leaves the width alone. Multiplying by 10 stretches every deviation tenfold, and its square a hundredfold. So $\mathbb{E}[aX + b] = a \mu + b$ and $\mathrm{Var}[aX + b] = a^2 \sigma^2$. Expectations also add: $\mathbb{E}[X + Y] = \mathbb{E}[X] + \mathbb{E}[Y]$.
#
# These rules give a shortcut. Expand $(X - \mu)^2 = X^2 - 2 \mu X + \mu^2$. Its expectation is $\mathbb{E}[X^2] - 2 \mu^2 + \mu^2$, so $\mathrm{Var}[X] = \mathbb{E}[X^2] - \mu^2$. For our die, $\mathbb{E}[X^2] = (1 \cdot 2 + 9 \cdot 3 + 49 \cdot 1) / 6 = 13$, and $13 - 9 = 4$. Chapter 2 splits an error into [bias and variance](02_nonlinear_regression.ipynb#bias-variance) in the same way.

# %% [markdown] lang="ja"
# どちらも手計算と一致しました。すべての目に 5 を足すと、中心は動きますが、広がりは変わりません。すべての目を 10 倍すると、偏差も 10 倍になり、その二乗は 100 倍になります。つまり、$\mathbb{E}[aX + b] = a \mu + b$、$\mathrm{Var}[aX + b] = a^2 \sigma^2$ です。また、和の期待値は期待値の和で、$\mathbb{E}[X + Y] = \mathbb{E}[X] + \mathbb{E}[Y]$ が成り立ちます。
#
# この性質から、便利な公式が導けます。$(X - \mu)^2 = X^2 - 2 \mu X + \mu^2$ と展開して期待値をとると、$\mathbb{E}[X^2] - 2 \mu^2 + \mu^2$ です。したがって $\mathrm{Var}[X] = \mathbb{E}[X^2] - \mu^2$、つまり分散は「二乗の平均 − 平均の二乗」です。このサイコロでは $\mathbb{E}[X^2] = (1 \cdot 2 + 9 \cdot 3 + 49 \cdot 1) / 6 = 13$ なので、分散は $13 - 9 = 4$ となります。第 2 章では、同じ要領で誤差を[バイアスとバリアンス](02_nonlinear_regression.ipynb#bias-variance)に分解します。

# %% [markdown] lang="en" section="covariance"
# ## Covariance, and the variance of a sum
#
# Do two variables move together? For each point, multiply its two deviations from the means. The product is positive when they have the same sign. Move the slider, and watch which kind of point takes over.

# %% [markdown] lang="ja"
# ## 共分散と和の分散
#
# 2 つの確率変数が連動しているかどうかは、どう測ればよいでしょうか。各点について、横の偏差と縦の偏差を掛けてみます。符号が同じなら積は正、違えば負です。スライダーを動かして、どちらの点が多くなるかを見てください。

# %% tags=["fold"] alt_en="A rising cloud of points, cut in four at its means. Most points lie at the upper right and the lower left, where the product of the deviations is positive." alt_ja="右上がりの散布図を、平均の位置で 4 つに区切った図。偏差の積が正になる右上と左下に、多くの点がある。"
# Figure: products of deviations
assert_allclose([mu, variance, np.sum(values**2 * P)], [3, 4, 13])
u, v = np.random.default_rng(1).normal(size=(2, 60))
cloud = np.hstack([[u, v], [-v, u], [-u, -v], [v, -u]])
cloud = cloud / cloud.std()
assert_allclose(np.cov(cloud, ddof=0), np.eye(2), atol=1e-12)


def draw_products(c: float = 0.6) -> None:
    x, y = cloud[0], c * cloud[0] + np.sqrt(1 - c**2) * cloud[1]
    same = x * y > 0
    title = (
        f"With covariance {c:g}, {same.mean():.0%} of the products are positive"
    )
    ax = helpers.figure(title, "deviation of X", "deviation of Y", height=3.8)
    ax.plot(x[same], y[same], "+", label="positive product")
    ax.plot(x[~same], y[~same], ".", label="negative product")
    ax.axhline(0, color=helpers.GRAY)
    ax.axvline(0, color=helpers.GRAY)
    ax.set(xlim=(-4, 4), ylim=(-4, 4))
    helpers.show()


helpers.sliders(
    draw_products, {"c": "covariance"}, c=[-0.9, -0.6, -0.3, 0, 0.3, 0.6, 0.9]
)
#: Figure: products of deviations => 図: 偏差の積
#: With covariance {c:g}, {same.mean():.0%} of the products are positive => 共分散が {c:g} のとき、積が正の点は {same.mean():.0%}
#: deviation of X => X の偏差
#: deviation of Y => Y の偏差
#: positive product => 積が正
#: negative product => 積が負
#: covariance => 共分散

# %% [markdown] lang="en"
# Positive products win when the cloud slopes upward, and negative ones when it slopes downward. The expected product is the **covariance** (共分散), $\mathrm{Cov}[X, Y]$, the first line below. With the means $\mu_X$ and $\mu_Y$, the product expands to $XY - \mu_Y X - \mu_X Y + \mu_X \mu_Y$. The last three terms each have an expectation of size $\mu_X \mu_Y$, two with a minus and one with a plus, which gives the second line below.
#
# The covariance also enters the variance of a sum. If $X$ deviates by $u$ and $Y$ by $v$, their sum deviates by $u + v$. The expectation of $(u + v)^2 = u^2 + v^2 + 2uv$ is the third line.
#
# $$
# \begin{aligned}
# \mathrm{Cov}[X, Y] &= \mathbb{E}[(X - \mu_X)(Y - \mu_Y)] \\
# &= \mathbb{E}[XY] - \mu_X \mu_Y \\
# \mathrm{Var}[X + Y] &= \mathrm{Var}[X] + \mathrm{Var}[Y] + 2 \, \mathrm{Cov}[X, Y]
# \end{aligned}
# $$
#
# Let $X$ be 1 on rainy days and $Y$ be 1 on late days, and 0 otherwise. Then $XY$ is 1 only when both happen, so the covariance is $0.15 - 0.25 \times 0.30 = 0.075$. The code also checks the third line, with `np.var` for the variance. (`np.std` gives the standard deviation.)

# %% [markdown] lang="ja"
# 点の並びが右上がりなら正の積が、右下がりなら負の積が多くなります。この積の期待値が**共分散**（covariance）で、$\mathrm{Cov}[X, Y]$ と書きます（下の式の 1 行目）。$X$ と $Y$ の期待値を $\mu_X$、$\mu_Y$ として偏差の積を展開すると、$XY - \mu_Y X - \mu_X Y + \mu_X \mu_Y$ です。期待値をとると、後ろの 3 項では $\mu_X \mu_Y$ を 2 回引いて 1 回足すことになり、下の 2 行目が得られます。
#
# 共分散は、和の分散にも現れます。$X$ の偏差を $u$、$Y$ の偏差を $v$ とすると、和の偏差は $u + v$ です。その二乗 $(u + v)^2 = u^2 + v^2 + 2uv$ の期待値をとったものが、3 行目です。
#
# $$
# \begin{aligned}
# \mathrm{Cov}[X, Y] &= \mathbb{E}[(X - \mu_X)(Y - \mu_Y)] \\
# &= \mathbb{E}[XY] - \mu_X \mu_Y \\
# \mathrm{Var}[X + Y] &= \mathrm{Var}[X] + \mathrm{Var}[Y] + 2 \, \mathrm{Cov}[X, Y]
# \end{aligned}
# $$
#
# 雨の日は $X = 1$、遅れた日は $Y = 1$、それ以外は 0 としましょう。$XY$ が 1 になるのは両方が起きた日だけなので、共分散は $0.15 - 0.25 \times 0.30 = 0.075$ です。コードでは、3 行目の式も検算します。`np.var` は分散を求める関数です（標準偏差なら `np.std` です）。

# %%
x, y = rain.astype(int), late.astype(int)
covariance = np.mean((x - x.mean()) * (y - y.mean()))
assert_allclose(np.var(x + y), np.var(x) + np.var(y) + 2 * covariance)
print(f"{covariance:.3f}")

# %% [markdown] lang="en"
# It is positive: rain and delays go together. Two variables are independent when $P(x, y) = P(x) P(y)$ for all their values. Then $\mathbb{E}[XY]$, the sum of $x y P(x) P(y)$ over all pairs, factors into $\sum_x x P(x)$ times $\sum_y y P(y)$, which is $\mu_X \mu_Y$. Their covariance is 0, and their variances simply add. Two rolls of our die sum to a variance of $4 + 4 = 8$, while one roll doubled has $2^2 \cdot 4 = 16$.
#
# The converse fails. If $X$ is −1, 0 or 1 with equal chances, $Y = X^2$ is decided by $X$, yet the covariance is 0, because the products on the two sides cancel. Chapter 1 rescales the covariance into the [correlation coefficient](01_linear_regression.ipynb#correlation), and [chapter 5](05_pca.ipynb#covariance) collects it for every pair of a table's columns.

# %% [markdown] lang="ja"
# 値が正なので、雨と遅延は一緒に起こりやすいといえます。一方、どの値の組でも $P(x, y) = P(x) P(y)$ となるとき、2 つの確率変数は独立であるといいます。このとき $\mathbb{E}[XY]$ は、すべての組についての $x y P(x) P(y)$ の和です。これは $\sum_x x P(x)$ と $\sum_y y P(y)$ の積に因数分解できるので、$\mu_X \mu_Y$ になります。したがって共分散は 0 で、和の分散は分散の和になります。先ほどのサイコロを 2 回振った合計の分散は $4 + 4 = 8$ です。1 回の目を 2 倍した場合の $2^2 \cdot 4 = 16$ とは違います。
#
# ただし、共分散が 0 でも、独立とは限りません。$X$ が −1、0、1 を等しい確率でとるとき、$Y = X^2$ は $X$ だけで決まります。それなのに、偏差の積が左右で打ち消し合って、共分散は 0 になります。第 1 章では共分散から[相関係数](01_linear_regression.ipynb#correlation)を作り、[第 5 章](05_pca.ipynb#covariance)では、表の列のすべての組について共分散を調べます。

# %% [markdown] lang="en" section="distributions"
# ## Distributions for counting
#
# A player scores each shot with probability $p$, independently of the others. How many of $n$ shots go in? Move both sliders, and follow the peak.

# %% [markdown] lang="ja"
# ## 回数を数える分布
#
# シュートを確率 $p$ で決める選手がいます。1 本ごとの結果は独立だとします。$n$ 本打つと、何本入るでしょうか。2 つのスライダーを動かして、山の位置を追ってみてください。

# %% tags=["fold"] alt_en="The probabilities of 0 to 3 successes in three shots at 0.8 each. They rise from 0.008 to 0.512, and the mean is 2.4." alt_ja="成功確率 0.8 で 3 本打ったときに、0 本から 3 本入る確率。0.008 から 0.512 まで増えていき、期待値は 2.4 である。"
# Figure: the binomial distribution
faces = np.array([1, 1, 3, 3, 3, 7])
assert_allclose([np.add.outer(faces, faces).var(), np.var(2 * faces)], [8, 16])


def draw_binomial(n: int = 3, p: float = 0.8) -> None:
    title = f"With n = {n} and p = {p:g}, the expectation is {n * p:g}"
    ax = helpers.figure(title, "successes k", "probability", height=3.4)
    k = np.arange(n + 1)
    ax.bar(k, stats.binom.pmf(k, n, p), width=0.6)
    ax.axvline(n * p, color=helpers.ORANGE, linestyle="--", label="expectation")
    ax.set_xticks(k[:: max(1, n // 10)])
    helpers.show()


helpers.sliders(
    draw_binomial,
    {"n": "shots n", "p": "probability of success p"},
    n=[1, 2, 3, 5, 10, 20, 50],
    p=[0.1, 0.2, 0.5, 0.8, 0.9],
)
#: Figure: the binomial distribution => 図: 二項分布
#: With n = {n} and p = {p:g}, the expectation is {n * p:g} => n = {n}、p = {p:g} のとき、期待値は {n * p:g}
#: successes k => 成功の回数 k
#: probability => 確率
#: expectation => 期待値
#: shots n => 本数 n
#: probability of success p => 成功確率 p

# %% [markdown] lang="en"
# The peak stays near $np$. One shot, with $x = 1$ for success and 0 for a miss, follows the **Bernoulli distribution** (ベルヌーイ分布). Anything to the power 0 is 1, so $P(x) = p^x (1 - p)^{1 - x}$ covers both cases. Its mean is $1 \cdot p + 0 \cdot (1 - p) = p$. Since $X^2 = X$, its variance is $p - p^2 = p(1 - p)$.
#
# Now take three shots at $p = 0.8$. Hit, hit, miss has probability $0.8 \times 0.8 \times 0.2 = 0.128$. The miss can come in 3 places, so two hits have probability 0.384. In general, $k$ hits follow the **binomial distribution** (二項分布):
#
# $$
# P(k) = \binom{n}{k} p^k (1 - p)^{n - k}, \qquad \binom{n}{k} = \frac{n!}{k! \, (n - k)!}
# $$
#
# The tall bracket, "n choose k", counts the ways to place the hits. The factorial $n! = n \times \cdots \times 2 \times 1$ counts the orders of $n$ things, with $0! = 1$. Swapping hits with hits or misses with misses changes nothing, so we divide those orders out. Our example has $3! / (2! \, 1!) = 6/2 = 3$ ways.
#
# The count is a sum of $n$ independent shots, so its mean is $np$ and its variance $np(1 - p)$.
#
# One trial with $K$ possible results, like our die, follows the **categorical distribution** (カテゴリ分布). Record the result as a list $x_1, \ldots, x_K$ of zeros with a single 1, called one-hot. Its probability is the [product](A3_derivatives.ipynb#sums) $\prod_j p_j^{x_j}$, which picks out one $p_j$. The counts $k_j$ from $n$ trials follow the **multinomial distribution** (多項分布), by the same reasoning:
#
# $$
# P(k_1, \ldots, k_K) = \frac{n!}{k_1! \cdots k_K!} \, p_1^{k_1} \cdots p_K^{k_K}
# $$
#
# Three rolls give one 1 and two 3s with probability $3 \times \frac{1}{3} \times (\frac{1}{2})^2 = 0.25$. The library SciPy, which we imported as `stats`, knows these mass functions as `pmf`. Below, `[1, 2, 0]` counts the 1s, 3s and 7s, and `P` still holds their probabilities.

# %% [markdown] lang="ja"
# 山は、いつも $np$ の近くにあります。まず、1 本だけの場合を考えます。成功を $x = 1$、失敗を $x = 0$ で表したときの分布が、**ベルヌーイ分布**（Bernoulli distribution）です。0 乗すると 1 になることを使うと、両方の場合を $P(x) = p^x (1 - p)^{1 - x}$ という 1 つの式で書けます。期待値は $1 \cdot p + 0 \cdot (1 - p) = p$ です。値が 0 か 1 なら $X^2 = X$ なので、分散は $p - p^2 = p(1 - p)$ です。
#
# 次に、$p = 0.8$ で 3 本打つとします。成功、成功、失敗の順になる確率は、$0.8 \times 0.8 \times 0.2 = 0.128$ です。何本目に失敗するかは 3 通りあるので、ちょうど 2 本入る確率は、3 倍の 0.384 です。一般に、成功の回数 $k$ は**二項分布**（binomial distribution）に従います。
#
# $$
# P(k) = \binom{n}{k} p^k (1 - p)^{n - k}, \qquad \binom{n}{k} = \frac{n!}{k! \, (n - k)!}
# $$
#
# $n$ と $k$ を縦に並べた括弧は、$n$ 本から成功する $k$ 本を選ぶ組合せの数で、高校では ${}_n \mathrm{C}_k$ と書きました。階乗（かいじょう）$n! = n \times \cdots \times 2 \times 1$ は、$n$ 個のものの並べ方の数です（$0! = 1$ と決めます）。成功どうし、失敗どうしを入れ替えても同じ並びなので、その分を割ります。先ほどの例なら、$3! / (2! \, 1!) = 6/2 = 3$ 通りです。
#
# 成功の回数は独立な $n$ 本の結果の和なので、期待値は $np$、分散は $np(1 - p)$ になります。
#
# サイコロのように、結果が $K$ 通りある試行を 1 回行うときの分布は、**カテゴリ分布**（categorical distribution、マルチヌーイ分布）です。結果は、該当する 1 か所だけが 1 で、残りが 0 の並び $x_1, \ldots, x_K$ で表します（ワンホット表現）。すると、確率は[積の記号](A3_derivatives.ipynb#sums)で $\prod_j p_j^{x_j}$ と書けます。該当する $p_j$ だけが残るからです。この試行を $n$ 回行ったとき、それぞれの結果が出る回数 $k_j$ は、**多項分布**（multinomial distribution）に従います。考え方は、二項分布と同じです。
#
# $$
# P(k_1, \ldots, k_K) = \frac{n!}{k_1! \cdots k_K!} \, p_1^{k_1} \cdots p_K^{k_K}
# $$
#
# 先ほどのサイコロを 3 回振って、1 が 1 回、3 が 2 回出る確率は、$3 \times \frac{1}{3} \times (\frac{1}{2})^2 = 0.25$ です。科学計算ライブラリ SciPy の `stats` では、確率質量関数を `pmf` という名前で呼び出せます。`[1, 2, 0]` は 1、3、7 の目が出た回数で、`P` は {ref:expectation} で作った、それぞれの目の確率です。

# %%
assert_allclose(stats.binom.pmf(2, n=3, p=0.8), 3 * 0.8**2 * 0.2)
assert_allclose(stats.multinomial.pmf([1, 2, 0], n=3, p=P), 0.25)

# %% [markdown] lang="en"
# Both agree. Chapter 3 models [two classes](03_logistic_regression.ipynb#likelihood) as Bernoulli, and [several](03_logistic_regression.ipynb#softmax) as categorical.

# %% [markdown] lang="ja"
# どちらも手計算と一致しました。第 3 章では、[2 クラスの分類](03_logistic_regression.ipynb#likelihood)にベルヌーイ分布を、[多クラスの分類](03_logistic_regression.ipynb#softmax)にカテゴリ分布を使います。

# %% [markdown] lang="en" section="gaussian"
# ## The normal distribution
#
# With 50 shots, the bars above take the shape of a bell. So do people's heights and errors of measurement. This density is the **normal distribution** (正規分布), or Gaussian. See what its mean and its standard deviation each change.

# %% [markdown] lang="ja"
# ## 正規分布
#
# 前の図で本数を 50 にすると、棒グラフは釣鐘の形に近づきます。身長や測定誤差の分布も、よく似た形です。この形の確率密度をもつのが、**正規分布**（normal distribution）で、ガウス分布とも呼ばれます。平均と標準偏差を動かすと、それぞれ何が変わるでしょうか。


# %% tags=["fold"] alt_en="A bell curve centered on 0. The area within 1.96 standard deviations is shaded, and the area within one is darker." alt_ja="0 を中心とする釣鐘形の曲線。平均から標準偏差の 1.96 倍までの範囲が塗られ、1 倍までの範囲はさらに濃い。"
# Figure: the normal distribution
def draw_normal(mu: float = 0.0, sigma: float = 1.0) -> None:
    title = f"With μ = {mu:g} and σ = {sigma:g}, 95% lies within μ ± {1.96 * sigma:g}"
    ax = helpers.figure(title, "x", "density", height=3.4)
    grid = np.linspace(-6, 6, 301)
    ax.plot(grid, stats.norm.pdf(grid, mu, sigma))
    bands = [(1.96, 0.2, "μ ± 1.96σ: 95%"), (1, 0.5, "μ ± σ: 68%")]
    for width, alpha, name in bands:
        inside = mu + sigma * np.linspace(-width, width, 101)
        height = stats.norm.pdf(inside, mu, sigma)
        ax.fill_between(
            inside, height, fc=helpers.BLUE, alpha=alpha, label=name
        )
    ax.set(xlim=(-6, 6), ylim=(0, 0.85))
    helpers.show()


helpers.sliders(
    draw_normal,
    {"mu": "mean μ", "sigma": "standard deviation σ"},
    mu=[-2, -1, 0, 1, 2],
    sigma=[0.5, 0.75, 1, 1.5, 2],
)
#: Figure: the normal distribution => 図: 正規分布
#: With μ = {mu:g} and σ = {sigma:g}, 95% lies within μ ± {1.96 * sigma:g} => μ = {mu:g}、σ = {sigma:g} のとき、μ ± {1.96 * sigma:g} の範囲に 95% が入る
#: density => 確率密度
#: mean μ => 平均 μ
#: standard deviation σ => 標準偏差 σ

# %% [markdown] lang="en"
# The mean slides the bell, and $\sigma$ widens and lowers it. Always, about 68% lies within $\sigma$ of the mean, and 95% within $1.96 \sigma$. For heights with $\mu = 170$ and $\sigma = 5$ cm, that is $170 \pm 9.8$ cm. We write $X \sim \mathcal{N}(\mu, \sigma^2)$, with the variance in second place. The density, also written $\mathcal{N}(x \mid \mu, \sigma^2)$, is
#
# $$
# p(x) = \frac{1}{\sqrt{2 \pi \sigma^2}} \exp \left( -\frac{(x - \mu)^2}{2 \sigma^2} \right)
# $$
#
# Read it from the inside. $z = (x - \mu) / \sigma$ is the deviation, counted in standard deviations. The [exponential](A3_derivatives.ipynb#exp-log) of $-z^2 / 2$ is 1 at the mean, and falls quickly on both sides. The fraction in front, with the circle's $\pi$, makes the area 1. $z$ itself follows the **standard normal distribution** (標準正規分布), $\mathcal{N}(0, 1)$.
#
# In SciPy, `stats.norm` makes a normal distribution from $\mu$ and $\sigma$ (not $\sigma^2$). Its `cdf`, the **cumulative distribution function** (累積分布関数), gives the area to the left of a value. So the area between two values is the difference of their `cdf`s.

# %% [markdown] lang="ja"
# 平均を変えると山が左右に動き、$\sigma$ を大きくすると山は広く、低くなります。どの場合でも、平均から $\sigma$ 以内に約 68%、$1.96 \sigma$ 以内に 95% が入ります。身長が $\mu = 170$、$\sigma = 5$ cm の正規分布に従うなら、95% の人は $170 \pm 9.8$ cm の範囲にいます。$X$ が正規分布に従うことを、$X \sim \mathcal{N}(\mu, \sigma^2)$ と書きます。2 番目に書くのは分散です。確率密度関数は次のとおりで、$\mathcal{N}(x \mid \mu, \sigma^2)$ とも書きます。
#
# $$
# p(x) = \frac{1}{\sqrt{2 \pi \sigma^2}} \exp \left( -\frac{(x - \mu)^2}{2 \sigma^2} \right)
# $$
#
# 内側から読んでいきましょう。$z = (x - \mu) / \sigma$ は、偏差が標準偏差の何倍かを表します。$-z^2 / 2$ を[指数関数](A3_derivatives.ipynb#exp-log)に入れると、平均の位置で 1 になり、両側では急速に 0 に近づきます。先頭の分数は、全体の面積を 1 にするための係数です（$\pi$ は円周率）。$z$ が従う $\mathcal{N}(0, 1)$ は、**標準正規分布**（standard normal distribution）と呼ばれます。
#
# SciPy では、`stats.norm` に $\mu$ と $\sigma$（$\sigma^2$ ではありません）を渡して、正規分布を作ります。その `cdf` は、ある値より左側の面積を返します。これを**累積分布関数**（cumulative distribution function）といいます。2 つの値の間の面積は、`cdf` の差で求まります。

# %%
heights = stats.norm(170, 5)
print(f"165 to 175: {heights.cdf(175) - heights.cdf(165):.3f}")
print(f"160.2 to 179.8: {heights.cdf(179.8) - heights.cdf(160.2):.3f}")
#: 165 to 175: {heights.cdf(175) - heights.cdf(165):.3f} => 165〜175: {heights.cdf(175) - heights.cdf(165):.3f}
#: 160.2 to 179.8: {heights.cdf(179.8) - heights.cdf(160.2):.3f} => 160.2〜179.8: {heights.cdf(179.8) - heights.cdf(160.2):.3f}

# %% [markdown] lang="en"
# There are the 68% and the 95%. Real data is seldom so tidy. Here are the ages of the Titanic's passengers, under the bell with the same mean and standard deviation. Look for where they disagree.

# %% [markdown] lang="ja"
# 確かに 68% と 95% になりました。ただし、実際のデータは、これほど整ってはいません。タイタニック号の乗客の年齢に、平均と標準偏差が同じ正規分布を重ねてみます。どこが食い違っているでしょうか。

# %% tags=["fold"] alt_en="A histogram of the passengers' ages under a bell curve. The data has a bump of small children, and the curve reaches into negative ages." alt_ja="乗客の年齢のヒストグラムに重ねた正規分布。データには幼い子どもの小さな山があり、曲線は負の年齢にまで広がっている。"
# Figure: a bell over real ages
ages = helpers.load_dataset("titanic")["Age"].dropna().to_numpy()
age_bell = stats.norm(ages.mean(), ages.std())
assert round(age_bell.cdf(0), 2) == 0.02
title = "The bell fits the ages only roughly"
ax = helpers.figure(title, "age (years)", "density", height=3.4)
ax.hist(ages, range(0, 85, 5), density=True, alpha=0.6, label="passengers")
years = np.linspace(-15, 85, 201)
ax.plot(years, age_bell.pdf(years), label="normal distribution")
helpers.show()
#: Figure: a bell over real ages => 図: 実際の年齢と正規分布
#: The bell fits the ages only roughly => 年齢の分布は、正規分布におおまかにしか合わない
#: age (years) => 年齢（歳）
#: density => 確率密度
#: passengers => 乗客
#: normal distribution => 正規分布

# %% [markdown] lang="en"
# The bell misses the bump of small children, and gives 2% to negative ages. A distribution is a model, and can be useful without being exact. Chapter 1 assumes normal noise, and the square in this density then leads to [least squares](01_linear_regression.ipynb#likelihood).

# %% [markdown] lang="ja"
# 正規分布は幼い子どもの山を表せず、負の年齢にも 2% の確率を割り当てています。確率分布は現実を単純化したモデルですが、厳密でなくても役に立ちます。第 1 章では、ノイズが正規分布に従うと仮定します。すると、確率密度の式にある二乗から、[最小二乗法](01_linear_regression.ipynb#likelihood)が導かれます。

# %% [markdown] lang="en" tags=["deeper"]
# ### The normal distribution of several variables
#
# The points in {ref:covariance} came from a bell over two variables. With $d$ variables, collect the means in a [vector](A2_linear_algebra.ipynb#vectors) $\boldsymbol{\mu}$. Collect the covariances in the covariance matrix $\Sigma$ (a name here, not a sum), whose entry in row $i$ and column $j$ is $\mathrm{Cov}[X_i, X_j]$. Its diagonal holds the variances. The **multivariate normal distribution** (多変量正規分布) is
#
# $$
# \begin{aligned}
# m^2 &= (\mathbf{x} - \boldsymbol{\mu})^\top \Sigma^{-1} (\mathbf{x} - \boldsymbol{\mu}) \\
# p(\mathbf{x}) &= \frac{1}{\sqrt{(2 \pi)^d \det \Sigma}} \exp \left( -\frac{m^2}{2} \right)
# \end{aligned}
# $$
#
# Compare it with the formula above. Dividing by $\sigma^2$ has become multiplying by the [inverse](A2_linear_algebra.ipynb#inverse), so $m^2$ plays the part of $z^2$. In front, the [determinant](A2_linear_algebra.ipynb#determinant) replaces $\sigma^2$. If all covariances are 0, the density is a product of ordinary bells, as we can check with `pdf`, SciPy's density.

# %% [markdown] lang="ja"
# ### 変数が複数あるときの正規分布
#
# {ref:covariance} の散布図の点は、2 変数の正規分布から取り出したものです。変数が $d$ 個あるときは、平均を並べて[ベクトル](A2_linear_algebra.ipynb#vectors) $\boldsymbol{\mu}$ にします。また、$i$ 行 $j$ 列に $\mathrm{Cov}[X_i, X_j]$ を並べた行列 $\Sigma$ を、分散共分散行列といいます（この $\Sigma$ は行列の名前で、和の記号ではありません）。対角成分は、各変数の分散です。これらを使うと、**多変量正規分布**（multivariate normal distribution）は次のように書けます。
#
# $$
# \begin{aligned}
# m^2 &= (\mathbf{x} - \boldsymbol{\mu})^\top \Sigma^{-1} (\mathbf{x} - \boldsymbol{\mu}) \\
# p(\mathbf{x}) &= \frac{1}{\sqrt{(2 \pi)^d \det \Sigma}} \exp \left( -\frac{m^2}{2} \right)
# \end{aligned}
# $$
#
# 1 変数の式と見比べてください。$\sigma^2$ で割る代わりに[逆行列](A2_linear_algebra.ipynb#inverse)を掛けていて、$m^2$ が $z^2$ にあたります。先頭の係数では、$\sigma^2$ が[行列式](A2_linear_algebra.ipynb#determinant)に変わっています。共分散がすべて 0 なら、この確率密度は 1 変数の正規分布の積になります。確率密度を返す `pdf` で、確かめてみましょう。

# %%
bell = stats.multivariate_normal([0, 0], [[1, 0], [0, 4]])
product = stats.norm(0, 1).pdf(1) * stats.norm(0, 2).pdf(3)
assert_allclose(bell.pdf([1, 3]), product)

# %% [markdown] lang="en"
# So for this distribution, a covariance of 0 does mean independence. The number $m$ is chapter 7's [Mahalanobis distance](07_metrics_and_distances.ipynb#mahalanobis).

# %% [markdown] lang="ja"
# つまり、多変量正規分布では、共分散が 0 なら独立だといえます。なお、$m$ は第 7 章で学ぶ[マハラノビス距離](07_metrics_and_distances.ipynb#mahalanobis)です。

# %% [markdown] lang="en" section="samples"
# ## Estimating from a sample
#
# So far we knew the distribution. In statistics that **population** (母集団) is hidden, and we see only a **sample** (標本) of $n$ independent draws from it. Can we recover our die's variance, 4, from a few rolls? The figure averages two estimates over many samples. Both add up the squared deviations from the sample's own mean; one divides by $n$, the other by $n - 1$. Which meets the true value?

# %% [markdown] lang="ja"
# ## 標本から推定する
#
# ここまでは、分布がわかっているものとしてきました。統計では、調べたい対象の全体である**母集団**（population）の分布はわかりません。手元にあるのは、そこから独立に $n$ 個を取り出した**標本**（sample）だけです。サイコロを数回振った結果から、本当の分散 4 を当てられるでしょうか。標本の平均からの偏差を二乗して足し、$n$ と $n - 1$ の 2 通りで割ってみます。次の図は、これを多数の標本で繰り返して平均したものです。本当の分散と重なるのは、どちらでしょうか。

# %% tags=["fold"] alt_en="Average estimates for samples of 2 to 10 rolls. Dividing by n gives 2 at first and stays below 4. Dividing by n minus 1 gives about 4 throughout." alt_ja="大きさ 2 から 10 の標本での推定値の平均。n で割ると 2 から始まり、4 に届かない。n − 1 で割ると、どの大きさでもほぼ 4 になる。"
# Figure: two estimates of the variance
sizes = np.arange(2, 11)
many = np.random.default_rng(0).choice(faces, size=(20_000, 10))
by_n = np.array([many[:, :n].var(axis=1).mean() for n in sizes])
assert_allclose(by_n, 4 * (sizes - 1) / sizes, rtol=0.02)
title = "Dividing by n comes out too small on average"
ax = helpers.figure(title, "sample size n", "average estimate", height=3.4)
ax.plot(sizes, by_n, "o-", label="divided by n")
ax.plot(sizes, by_n * sizes / (sizes - 1), "s-", label="divided by n − 1")
ax.axhline(4, color=helpers.GRAY, linestyle="--", label="true variance")
ax.set_ylim(0, 5)
helpers.show()
#: Figure: two estimates of the variance => 図: 分散の 2 通りの推定値
#: Dividing by n comes out too small on average => n で割ると、平均して本当の分散より小さくなる
#: sample size n => 標本の大きさ n
#: average estimate => 推定値の平均
#: divided by n => n で割る
#: divided by n − 1 => n − 1 で割る
#: true variance => 本当の分散

# %% [markdown] lang="en"
# The one with $n - 1$ does. Why does dividing by $n$ fall short? Take the rolls 1, 1, 3, 3. Their **sample mean** (標本平均) $\bar{x}$ is 2, and the squared deviations from it add up to 4. From the true mean, 3, they would add up to 8. [No center gives a smaller sum](A3_derivatives.ipynb#rules) than the sample's own mean. Dividing by $n - 1$ makes up for that, exactly on average:
#
# $$
# s^2 = \frac{1}{n} \sum_{i=1}^{n} (x_i - \bar{x})^2, \qquad \hat{\sigma}^2 = \frac{1}{n - 1} \sum_{i=1}^{n} (x_i - \bar{x})^2
# $$
#
# The **sample variance** (標本分散) $s^2 = 4/4$ describes the data at hand. The **unbiased variance** (不偏分散) $\hat{\sigma}^2 = 4/3$ estimates the population's; a hat marks an estimate. Likewise, the sample covariance $s_{xy}$ is the mean of $(x_i - \bar{x})(y_i - \bar{y})$. NumPy divides by $n$ minus `ddof`.

# %% [markdown] lang="ja"
# 重なるのは、$n - 1$ で割ったほうです。$n$ で割ると、なぜ小さくなるのでしょうか。1, 1, 3, 3 という目が出たとします。**標本平均**（sample mean）$\bar{x}$ は 2 で、そこからの偏差の二乗和は 4 です。ところが、本当の平均 3 から測れば、二乗和は 8 になります。二乗和は、その標本自身の[平均から測ったときに最も小さくなる](A3_derivatives.ipynb#rules)のです。$n - 1$ で割ると、この不足が平均としてちょうど補われます。
#
# $$
# s^2 = \frac{1}{n} \sum_{i=1}^{n} (x_i - \bar{x})^2, \qquad \hat{\sigma}^2 = \frac{1}{n - 1} \sum_{i=1}^{n} (x_i - \bar{x})^2
# $$
#
# **標本分散**（sample variance）$s^2 = 4/4$ は、手元のデータのばらつきを表します。**不偏分散**（ふへんぶんさん、unbiased variance）$\hat{\sigma}^2 = 4/3$ は、母集団の分散の推定値です。文字の上の山形の記号はハットと読み、推定値であることを示します。同様に、$(x_i - \bar{x})(y_i - \bar{y})$ の平均を、標本共分散 $s_{xy}$ といいます。NumPy は、$n$ から `ddof` を引いた数で割ります。

# %%
rolls = np.array([1, 1, 3, 3])
print(f"{np.var(rolls):.3f}  {np.var(rolls, ddof=1):.3f}")

# %% [markdown] lang="en"
# Both are far from 4: unbiased means right on average, not every time. Beware that pandas' `var` and `np.cov` divide by $n - 1$, and some books call that the sample variance. Chapter 0 [standardizes](00_modeling_process.ipynb#standardization) with $s$, and chapter 1's [slope](01_linear_regression.ipynb#least-squares) is $s_{xy} / s_x^2$.

# %% [markdown] lang="ja"
# どちらも 4 からは遠い値です。不偏とは、平均すれば正しいという意味で、毎回当たるという意味ではありません。なお、pandas の `var` と `np.cov` は、何も指定しないと $n - 1$ で割ります。そちらを標本分散と呼ぶ本もあるので、注意してください。第 0 章の[標準化](00_modeling_process.ipynb#standardization)では $s$ を使い、第 1 章では[直線の傾き](01_linear_regression.ipynb#least-squares)を $s_{xy} / s_x^2$ で求めます。

# %% [markdown] lang="en" section="standard-error"
# ## The standard error and the central limit theorem
#
# Another sample would give another mean, so $\bar{x}$ is itself a random variable. Roll our die $n$ times, take the mean, and repeat. Raise the number of samples from 1 to watch the means pile up. Then try $n = 1$, and raise $n$.

# %% [markdown] lang="ja"
# ## 標準誤差と中心極限定理
#
# 標本を取り直せば平均も変わるので、$\bar{x}$ も確率変数です。先ほどのサイコロを $n$ 回振って平均を求める、という作業を繰り返してみましょう。まず、標本の個数（繰り返す回数）を 1 から増やして、標本平均が積み上がっていく様子を見てください。次に、$n$ を 1 から順に増やしてみてください。

# %% tags=["fold"] alt_en="A histogram of 3000 means of 25 rolls each. It closely follows a narrow bell curve centered on 3." alt_ja="25 回振った平均を 3000 個集めたヒストグラム。3 を中心とする幅の狭い釣鐘形の曲線に、よく重なる。"
# Figure: sample means pile up
all_rolls = np.random.default_rng(0).choice(faces, size=(3000, 100))
assert_allclose(all_rolls[:, :25].mean(axis=1).std(), 0.4, rtol=0.05)


def draw_means(n: int = 25, count: int = 3000) -> None:
    means, counts = np.unique(
        all_rolls[:count, :n].mean(axis=1), return_counts=True
    )
    error, gap = 2 / np.sqrt(n), 2 / n
    title = f"Means of n = {n} rolls have a standard deviation of {error:.2f}"
    ax = helpers.figure(title, "sample mean", "number of samples", height=3.6)
    ax.bar(means, counts, width=min(0.85 * gap, 0.4), label="sample means")
    grid = np.linspace(0, 8, 401)
    curve = count * gap * stats.norm.pdf(grid, 3, error)
    ax.plot(grid, curve, color=helpers.ORANGE, label="normal distribution")
    ax.set_xlim(0, 8)
    ax.locator_params(axis="y", integer=True)
    helpers.show()


helpers.sliders(
    draw_means,
    {"n": "sample size n", "count": "number of samples"},
    n=[1, 2, 4, 9, 25, 100],
    count=[1, 3, 10, 30, 100, 300, 1000, 3000],
)
#: Figure: sample means pile up => 図: 積み上がる標本平均
#: Means of n = {n} rolls have a standard deviation of {error:.2f} => n = {n} 回の平均の標準偏差は {error:.2f}
#: sample mean => 標本平均
#: sample means => 標本平均
#: number of samples => 標本の個数
#: normal distribution => 正規分布
#: sample size n => 標本の大きさ n

# %% [markdown] lang="en"
# As $n$ grows, the pile closes in on the true mean: the **law of large numbers** (大数の法則). It also turns into a bell, although the die is lopsided. By the **central limit theorem** (中心極限定理), this happens for any population with a finite variance.
#
# How wide is the bell? The sum of $n$ independent draws has variance $n \sigma^2$, and dividing by $n$ divides a variance by $n^2$. The root of the result is the **standard error** (標準誤差):
#
# $$
# \mathrm{Var}[\bar{x}] = \frac{n \sigma^2}{n^2} = \frac{\sigma^2}{n}, \qquad \mathrm{SE} = \frac{\sigma}{\sqrt{n}}
# $$
#
# For 25 rolls it is $2/5$. Halving it takes four times the data. A share of right answers is a mean of Bernoulli variables, with $\sigma^2 = p(1 - p)$, so its standard error is $\sqrt{p(1 - p)/n}$. For 40 right out of 50, that is $\sqrt{0.8 \times 0.2 / 50} \approx 0.057$. [Chapter 0](00_modeling_process.ipynb#hold-out) uses this.
#
# ### When the standard deviation is estimated
#
# Since the pile is a bell, in about 95% of samples $\bar{x}$ lands within 1.96 standard errors of $\mu$. But we must usually put $\hat{\sigma}$ in place of $\sigma$, and it sometimes comes out too small. For a normal population, $(\bar{x} - \mu) / (\hat{\sigma} / \sqrt{n})$ follows **Student's t distribution** (t 分布), whose shape is set by $n - 1$, the **degrees of freedom** (自由度). Compare its tails with the normal's.

# %% [markdown] lang="ja"
# $n$ を増やすと、標本平均は本当の平均のまわりに集まっていきます。これが**大数の法則**（たいすうのほうそく、law of large numbers）です。しかも、元の分布は左右非対称なのに、山の形は正規分布に近づきます。分散が有限なら、どんな母集団でもこうなります。これが**中心極限定理**（central limit theorem）です。
#
# 山の幅を求めましょう。独立な $n$ 個の和の分散は $n \sigma^2$ です。平均は和を $n$ で割ったものなので、分散は $n^2$ 分の 1 になります。その平方根、つまり標本平均の標準偏差を、**標準誤差**（standard error, SE）といいます。
#
# $$
# \mathrm{Var}[\bar{x}] = \frac{n \sigma^2}{n^2} = \frac{\sigma^2}{n}, \qquad \mathrm{SE} = \frac{\sigma}{\sqrt{n}}
# $$
#
# 25 回なら $2/5$ です。標準誤差を半分にするには、4 倍のデータが必要です。問題に正解した割合（正解率）も、ベルヌーイ分布に従う 0 と 1 の平均です。$\sigma^2 = p(1 - p)$ なので、その標準誤差は $\sqrt{p(1 - p)/n}$ です。50 問中 40 問の正解なら、$\sqrt{0.8 \times 0.2 / 50} \approx 0.057$ になります。この式は[第 0 章](00_modeling_process.ipynb#hold-out)で使います。
#
# ### 標準偏差も推定するとき
#
# 標本平均 $\bar{x}$ はほぼ正規分布に従うので、約 95% の確率で、$\mu$ から標準誤差の 1.96 倍以内に入ります。ただし、普通は $\sigma$ がわからないので $\hat{\sigma}$ で代用します。この値は、たまたま小さく出ることもあります。母集団が正規分布のとき、$(\bar{x} - \mu) / (\hat{\sigma} / \sqrt{n})$ は、スチューデントの **t 分布**（Student's t distribution）に従います。その形は、**自由度**（degrees of freedom）と呼ばれる数 $n - 1$ で決まります。両端の裾（すそ）を、正規分布と比べてください。


# %% tags=["fold"] alt_en="The t distribution with 4 degrees of freedom is lower than the standard normal in the middle and higher in the tails. Its central 95% reaches to 2.78." alt_ja="自由度 4 の t 分布は、標準正規分布より中央が低く、裾が厚い。中央の 95% の範囲は 2.78 まで広がる。"
# Figure: the t distribution
def draw_t(n: int = 5) -> None:
    edge = stats.t.ppf(0.975, n - 1)
    title = f"With n = {n}, 95% needs ±{edge:.2f} in place of ±1.96"
    ax = helpers.figure(title, "error ÷ standard error", "density", height=3.4)
    grid, inside = np.linspace(-5, 5, 201), np.linspace(-edge, edge, 101)
    ax.plot(grid, stats.t.pdf(grid, n - 1), label="t distribution")
    ax.plot(grid, stats.norm.pdf(grid), "--", label="standard normal")
    ax.fill_between(inside, stats.t.pdf(inside, n - 1), alpha=0.2, label="95%")
    helpers.show()


assert round(np.sqrt(0.8 * 0.2 / 50), 3) == 0.057
assert round(stats.t.ppf(0.975, 4), 2) == 2.78
helpers.sliders(draw_t, {"n": "sample size n"}, n=[3, 4, 5, 10, 30, 100])
#: Figure: the t distribution => 図: t 分布
#: With n = {n}, 95% needs ±{edge:.2f} in place of ±1.96 => n = {n} では、95% の範囲は ±1.96 ではなく ±{edge:.2f}
#: error ÷ standard error => 誤差 ÷ 標準誤差
#: density => 確率密度
#: t distribution => t 分布
#: standard normal => 標準正規分布
#: sample size n => 標本の大きさ n

# %% [markdown] lang="en"
# The tails are thicker, so 1.96 grows to a larger number $t$; with more data it shrinks back. Five apples weigh 96, 98, 100, 102 and 104 g. Then $\hat{\sigma}^2 = 40/4 = 10$, the standard error is $\sqrt{10/5} \approx 1.41$, and $t = 2.78$. SciPy's `ppf` is `cdf` backward: given an area to the left, it finds the position. Leaving 2.5% in each tail puts 0.975 to the left of $t$. `df` is the degrees of freedom.

# %% [markdown] lang="ja"
# 裾が厚いので、95% を覆うには、1.96 より大きい倍率 $t$ が必要です。データが増えると、$t$ は 1.96 に近づきます。たとえば、5 個のリンゴの重さが 96, 98, 100, 102, 104 g だったとします。$\hat{\sigma}^2 = 40/4 = 10$ なので、標準誤差は $\sqrt{10/5} \approx 1.41$ で、$t = 2.78$ です。$t$ は `ppf` で求めます。`cdf` とは逆に、左側の面積から位置を求める関数です。両側に 2.5% ずつ残すので、$t$ より左側の面積は 0.975 です。`df` には自由度を渡します。

# %%
apples = np.array([96, 98, 100, 102, 104])
se = apples.std(ddof=1) / np.sqrt(5)
t = stats.t.ppf(0.975, df=4)
print(f"{apples.mean():.1f} ± {t * se:.1f}")

# %% [markdown] lang="en"
# The mean plus or minus $t$ standard errors is a 95% **confidence interval** (信頼区間): intervals made in this way catch the true mean in 95% of samples. Chapter 1 uses $t$ for an [interval around a prediction](01_linear_regression.ipynb#boston).

# %% [markdown] lang="ja"
# 標本平均の両側に、標準誤差の $t$ 倍ずつとったこの範囲を、95% **信頼区間**（confidence interval）といいます。標本を取り直してはこの方法で区間を作ると、そのうち 95% が本当の平均を含む、という意味です。第 1 章では、同じ $t$ を使って[予測値の区間](01_linear_regression.ipynb#boston)を求めます。

# %% [markdown] lang="en" tags=["deeper"]
# ### Why exactly n − 1
#
# We can now prove the claim of {ref:samples}. Split each deviation from the true mean in two, as $x_i - \mu = (x_i - \bar{x}) + (\bar{x} - \mu)$. Square it, and add over the sample. The cross term is $2 (\bar{x} - \mu) \sum_i (x_i - \bar{x})$, which is 0 because deviations from $\bar{x}$ cancel. That leaves
#
# $$
# \sum_i (x_i - \mu)^2 = \sum_i (x_i - \bar{x})^2 + n (\bar{x} - \mu)^2
# $$
#
# For the rolls 1, 1, 3, 3 this says $8 = 4 + 4 \times 1$. Now take expectations. Each term on the left gives $\sigma^2$. On the right, $(\bar{x} - \mu)^2$ gives the variance of the mean, $\sigma^2 / n$. So
#
# $$
# \mathbb{E} \left[ \sum_i (x_i - \bar{x})^2 \right] = n \sigma^2 - n \cdot \frac{\sigma^2}{n} = (n - 1) \sigma^2
# $$
#
# Dividing by $n - 1$ leaves exactly $\sigma^2$. The degrees of freedom count the same thing: the deviations add up to 0, so once $n - 1$ of them are known, the last is fixed.

# %% [markdown] lang="ja"
# ### ちょうど n − 1 で割る理由
#
# 標準誤差を使うと、{ref:samples} で述べたことを証明できます。本当の平均からの偏差を、$x_i - \mu = (x_i - \bar{x}) + (\bar{x} - \mu)$ と 2 つに分けます。両辺を二乗して、標本全体で足しましょう。展開すると $2 (\bar{x} - \mu) \sum_i (x_i - \bar{x})$ という項が出ますが、$\bar{x}$ からの偏差の和は 0 なので、この項は消えます。
#
# $$
# \sum_i (x_i - \mu)^2 = \sum_i (x_i - \bar{x})^2 + n (\bar{x} - \mu)^2
# $$
#
# 1, 1, 3, 3 の例では、$8 = 4 + 4 \times 1$ です。次に、両辺の期待値をとります。左辺の各項の期待値は $\sigma^2$ です。右辺の $(\bar{x} - \mu)^2$ の期待値は、標本平均の分散 $\sigma^2 / n$ です。移項すると、次の式になります。
#
# $$
# \mathbb{E} \left[ \sum_i (x_i - \bar{x})^2 \right] = n \sigma^2 - n \cdot \frac{\sigma^2}{n} = (n - 1) \sigma^2
# $$
#
# これを $n - 1$ で割れば、ちょうど $\sigma^2$ です。自由度が $n - 1$ なのも、同じ事情によります。偏差の和は 0 なので、$n - 1$ 個の偏差が決まれば、最後の 1 個は自動的に決まるのです。

# %% [markdown] lang="en" section="recap"
# ## The chapter at a glance
#
# | What | Formula | Take care |
# |---|---|---|
# | Union | $P(A) + P(B) - P(A, B)$ | Subtract the overlap |
# | Conditional probability | $P(A, B) / P(A)$ | Divide by the condition |
# | Bayes' rule | $P(D \mid H) P(H) / P(D)$ | Do not forget the prior |
# | Variance | $\mathbb{E}[X^2] - \mu^2$ | From a sample, $n$ or $n - 1$? |
# | Covariance | $\mathbb{E}[XY] - \mu_X \mu_Y$ | 0 does not prove independence |
# | Standard error | $\sigma / \sqrt{n}$ | The draws must be independent |
#
# For the categorical and multinomial distributions, the next table describes entry $j$.
#
# | Distribution | Describes | Mean | Variance |
# |---|---|---|---|
# | Bernoulli | One yes or no | $p$ | $p(1-p)$ |
# | Binomial | Successes in $n$ trials | $np$ | $np(1-p)$ |
# | Categorical | One of $K$ results | $p_j$ | $p_j(1-p_j)$ |
# | Multinomial | Each result's count | $np_j$ | $np_j(1-p_j)$ |
# | Normal | A continuous measurement | $\mu$ | $\sigma^2$ |

# %% [markdown] lang="ja"
# ## この章のまとめ
#
# | 項目 | 式 | 注意点 |
# |---|---|---|
# | 和事象の確率 | $P(A) + P(B) - P(A, B)$ | 重なりを引く |
# | 条件付き確率 | $P(A, B) / P(A)$ | 条件の確率で割る |
# | ベイズの定理 | $P(D \mid H) P(H) / P(D)$ | 事前確率を忘れない |
# | 分散 | $\mathbb{E}[X^2] - \mu^2$ | 標本では、$n$ と $n - 1$ のどちらで割るかを確かめる |
# | 共分散 | $\mathbb{E}[XY] - \mu_X \mu_Y$ | 0 でも独立とは限らない |
# | 標準誤差 | $\sigma / \sqrt{n}$ | データが独立であることが前提 |
#
# 次の表のうち、カテゴリ分布と多項分布の期待値と分散は、$j$ 番目の結果についての値です。
#
# | 分布 | 表すもの | 期待値 | 分散 |
# |---|---|---|---|
# | ベルヌーイ分布 | 1 回の成功か失敗 | $p$ | $p(1-p)$ |
# | 二項分布 | $n$ 回中の成功の回数 | $np$ | $np(1-p)$ |
# | カテゴリ分布 | $K$ 通りのうちの 1 つ | $p_j$ | $p_j(1-p_j)$ |
# | 多項分布 | それぞれの結果が出る回数 | $np_j$ | $np_j(1-p_j)$ |
# | 正規分布 | 連続的な測定値 | $\mu$ | $\sigma^2$ |

# %% [markdown] lang="en" section="reading"
# ## Further reading
#
# - [Chainer Tutorial, 確率・統計の基礎](https://github.com/chainer/tutorials/blob/master/ja/06_Basics_of_Probability_Statistics.ipynb) (in Japanese) goes on from Bayes' rule to estimation.
# - [Dive into Deep Learning, Probability](https://github.com/d2l-ai/d2l-en/blob/master/chapter_preliminaries/probability.md) starts from simulations.

# %% [markdown] lang="ja"
# ## 次に読むもの
#
# - [Chainer チュートリアル「確率・統計の基礎」](https://github.com/chainer/tutorials/blob/master/ja/06_Basics_of_Probability_Statistics.ipynb): 同時確率やベイズの定理を別の例で復習し、最尤推定へ進めます。
# - [Dive into Deep Learning「Probability」](https://github.com/d2l-ai/d2l-en/blob/master/chapter_preliminaries/probability.md)（英語）: シミュレーションから始めて、確率の基本を説明しています。

# %% [markdown] lang="en" part="experiment" section="experiment"
# ## Experiment
#
# Does a confidence interval keep its promise? We draw many samples from a population whose mean we know, make an interval from each, and count how often it catches that mean. The population is `normal`, `uniform`, `skewed` (mostly small values, and a few large ones) or `coin` (a Bernoulli variable that is seldom 1). Change the values in the next cell and run the cells from there on, or run `mlcourse run A4 -p population skewed -p sample_size 30` in a terminal.
#
# Guess before you run. For small samples, how much does the t distribution help? Which population needs the largest samples? What happens to the interval when every toss of the coin comes out the same?

# %% [markdown] lang="ja"
# ## 実験
#
# 信頼区間は、本当に宣言どおりの割合で当たるのでしょうか。平均がわかっている母集団から標本を何度も取り出し、そのたびに区間を作って、本当の平均を含んだ割合を数えます。母集団は、`normal`（正規分布）、`uniform`（一様分布）、`skewed`（小さい値が多く、たまに大きい値が出る分布）、`coin`（1 が出にくいベルヌーイ分布）から選べます。次のセルの値を書き換えてそこから先を実行するか、ターミナルで `mlcourse run A4 --lang ja -p population skewed -p sample_size 30` を実行します。
#
# 実行する前に、結果を予想してみてください。標本が小さいとき、t 分布を使うとどれくらい改善するでしょうか。最も大きな標本が必要なのは、どの母集団でしょうか。コインの結果がすべて同じだったら、区間はどうなるでしょうか。

# %% tags=["parameters"]
population = "normal"  # the distribution to draw from
sample_size = 5  # the number of values in one sample
repeats = 2000  # the number of samples
confidence = 0.95  # the share of intervals that should catch the mean
seed = 0  # seed of the random draws
#: the distribution to draw from => 母集団の分布
#: the number of values in one sample => 標本の大きさ
#: the number of samples => 標本を取り出す回数
#: the share of intervals that should catch the mean => 信頼係数（本当の平均を含むはずの区間の割合）
#: seed of the random draws => 乱数のシード

# %%
practice.validate(
    globals(),
    population=practice.Choice(["normal", "uniform", "skewed", "coin"]),
    sample_size=practice.Integer(2, 500),
    repeats=practice.Integer(100, 10000),
    confidence=practice.Real(0.5, 0.999),
)

# %% [markdown] lang="en"
# `rvs` draws random values. Each row of `samples` is one sample, so we take the means [along the rows](A1_numpy_and_pandas.ipynb#axis).

# %% [markdown] lang="ja"
# `rvs` は、その分布に従う乱数を作ります。`samples` の 1 行が 1 つの標本なので、[行ごとに](A1_numpy_and_pandas.ipynb#axis)平均を求めます。

# %%
populations = {
    "normal": stats.norm(0, 1),
    "uniform": stats.uniform(0, 1),
    "skewed": stats.expon(),
    "coin": stats.bernoulli(0.1),
}
source = populations[population]
generator = np.random.default_rng(seed)
samples = source.rvs(size=(repeats, sample_size), random_state=generator)
sample_means = samples.mean(axis=1)
errors = samples.std(axis=1, ddof=1) / np.sqrt(sample_size)

# %%
upper = (1 + confidence) / 2
width_normal = stats.norm.ppf(upper) * errors
width_t = stats.t.ppf(upper, df=sample_size - 1) * errors
distance = np.abs(sample_means - source.mean())
caught = distance <= width_t

# %% [markdown] lang="en"
# The figure shows all the means, and the first intervals made with $t$. Among the results, compare `sd_of_means` with `standard_error`, the two average variances with `true_variance`, and the two coverages (the shares of intervals that caught the mean) with your `confidence`.

# %% [markdown] lang="ja"
# 左の図はすべての標本平均、右の図は $t$ を使って作った区間の最初の一部です。結果の表示では、標本平均の標準偏差 `sd_of_means` を理論値 `standard_error` と、2 種類の分散の平均を本当の分散 `true_variance` と比べてください。`coverage_normal` と `coverage_t` は、区間が本当の平均を含んだ割合です。指定した `confidence` に近いでしょうか。

# %% tags=["fold"] alt_en="A histogram of the sample means, beside the first forty confidence intervals, with those that miss the true mean marked." alt_ja="標本平均のヒストグラムと、最初の 40 個の信頼区間。本当の平均を含まない区間には印が付いている。"
# Figure and results of the experiment
title = f"{caught.mean():.1%} of the intervals catch the true mean"
left, right = helpers.panels(
    title, ["all sample means", "the first 40 intervals"]
)
left.hist(sample_means, bins=30)
left.set(xlabel="sample mean", ylabel="number of samples")
for shown, style, name in [
    (caught, "o", "caught it"),
    (~caught, "x", "missed it"),
]:
    rows = np.flatnonzero(shown[:40])
    right.errorbar(
        sample_means[rows],
        rows + 1,
        xerr=width_t[rows],
        fmt=style,
        ms=4,
        label=name,
    )
right.axvline(
    source.mean(), color=helpers.GRAY, linestyle="--", label="true mean"
)
right.set(xlabel="confidence interval", ylabel="sample number")
helpers.show()
practice.record(
    sd_of_means=sample_means.std(),
    standard_error=source.std() / np.sqrt(sample_size),
    true_variance=source.var(),
    average_sample_variance=samples.var(axis=1).mean(),
    average_unbiased_variance=samples.var(axis=1, ddof=1).mean(),
    coverage_normal=np.mean(distance <= width_normal),
    coverage_t=caught.mean(),
)
#: Figure and results of the experiment => 実験の図と結果
#: {caught.mean():.1%} of the intervals catch the true mean => 本当の平均を含んだ区間は {caught.mean():.1%}
#: all sample means => すべての標本平均
#: the first 40 intervals => 最初の 40 個の区間
#: sample mean => 標本平均
#: number of samples => 標本の個数
#: caught it => 含む
#: missed it => 含まない
#: true mean => 本当の平均
#: confidence interval => 信頼区間
#: sample number => 標本の番号

# %% part="exercises" include="exercises"

# %% [markdown] lang="en"
# ### Exercise 1: counting with sets
#
# Work exercises 1 to 13 on paper, and type only the answer. A fraction such as `3 / 8` is fine. Where a number of decimals is asked for, round to it.
#
# Of 40 engineers, 24 use Python, 14 use R, and 8 use both. One is chosen by lot. What is the probability that they use neither?

# %% [markdown] lang="ja"
# ### 演習 1: 集合を数える
#
# 演習 1 から 13 は、紙に書いて解き、答えだけを入力してください。`3 / 8` のような分数でもかまいません。桁数の指定があるときは、四捨五入してください。
#
# 40 人のエンジニアのうち、Python を使う人は 24 人、R を使う人は 14 人、両方を使う人は 8 人です。くじで 1 人を選ぶとき、どちらも使わない人である確率を求めてください。

# %% exercise="neither_language"
neither_language = 10 / 40  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Draw two rings, as in {ref:events}. First count those who use at least one.

# %% [markdown] lang="ja" role="hint"
# {ref:events} のように 2 つの輪を描きます。まず、少なくとも一方を使う人を数えましょう。

# %% [markdown] lang="en" role="solution"
# Let $A$ be Python and $B$ be R. Add the two, and take away the overlap that was counted twice. Using neither is the complement of that union.
#
# $$
# \begin{aligned}
# P(A \cup B) &= \frac{24}{40} + \frac{14}{40} - \frac{8}{40} = \frac{30}{40} \\
# 1 - P(A \cup B) &= \frac{10}{40} = 0.25
# \end{aligned}
# $$

# %% [markdown] lang="ja" role="solution"
# Python を使う事象を $A$、R を使う事象を $B$ とします。2 つの確率を足し、2 回数えた重なりを引くと、和事象の確率になります。「どちらも使わない」は、その余事象です。
#
# $$
# \begin{aligned}
# P(A \cup B) &= \frac{24}{40} + \frac{14}{40} - \frac{8}{40} = \frac{30}{40} \\
# 1 - P(A \cup B) &= \frac{10}{40} = 0.25
# \end{aligned}
# $$

# %% [markdown] lang="en"
# ### Exercise 2: reading a table
#
# Here are 200 emails. What is the probability that an email is spam, given that it has a link?
#
# | | Link | No link |
# |---|---|---|
# | Spam | 30 | 10 |
# | Not spam | 45 | 115 |

# %% [markdown] lang="ja"
# ### 演習 2: 表から条件付き確率を求める
#
# 200 通のメールを分類しました。リンクを含むとわかっているメールが、迷惑メールである確率を求めてください。
#
# | | リンクあり | リンクなし |
# |---|---|---|
# | 迷惑メール | 30 | 10 |
# | 通常のメール | 45 | 115 |

# %% exercise="spam_given_link"
spam_given_link = 30 / 75  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Which emails still count once you know the condition? See {ref:conditional}.

# %% [markdown] lang="ja" role="hint"
# 条件がわかったあと、対象として残るのはどのメールでしょうか。{ref:conditional} を参照してください。

# %% [markdown] lang="en" role="solution"
# Write $S$ for spam and $L$ for a link. Divide the joint probability by the marginal probability of the condition.
#
# $$
# \begin{aligned}
# P(S, L) &= \frac{30}{200}, \qquad P(L) = \frac{30 + 45}{200} = \frac{75}{200} \\
# P(S \mid L) &= \frac{30 / 200}{75 / 200} = \frac{30}{75} = 0.4
# \end{aligned}
# $$
#
# Without the condition, $P(S) = 40/200 = 0.2$. The link doubles it, so the two are not independent.

# %% [markdown] lang="ja" role="solution"
# 迷惑メールである事象を $S$、リンクを含む事象を $L$ とします。同時確率を、条件の周辺確率で割ります。
#
# $$
# \begin{aligned}
# P(S, L) &= \frac{30}{200}, \qquad P(L) = \frac{30 + 45}{200} = \frac{75}{200} \\
# P(S \mid L) &= \frac{30 / 200}{75 / 200} = \frac{30}{75} = 0.4
# \end{aligned}
# $$
#
# 条件がなければ $P(S) = 40/200 = 0.2$ です。リンクがあると確率が 2 倍になるので、この 2 つは独立ではありません。

# %% [markdown] lang="en"
# ### Exercise 3: three independent sensors
#
# Each of three sensors detects a fault with probability 0.6, independently of the others. What is the probability that at least one detects it? Give three decimals.

# %% [markdown] lang="ja"
# ### 演習 3: 独立な 3 つのセンサー
#
# 3 つのセンサーが、それぞれ独立に、確率 0.6 で故障を検知します。少なくとも 1 つが検知する確率を、小数第 3 位まで求めてください。

# %% exercise="at_least_one"
at_least_one = 1 - 0.4**3  # SOLUTION

# %% [markdown] lang="en" role="hint"
# The complement of "at least one" is a single case.

# %% [markdown] lang="ja" role="hint"
# 「少なくとも 1 つ」の余事象を考えると、場合は 1 通りだけです。

# %% [markdown] lang="en" role="solution"
# One sensor misses with probability $1 - 0.6 = 0.4$. They are independent, so all three miss with probability $0.4 \times 0.4 \times 0.4 = 0.064$. In every other case at least one detects the fault, which leaves $1 - 0.064 = 0.936$.

# %% [markdown] lang="ja" role="solution"
# 1 つのセンサーが見逃す確率は $1 - 0.6 = 0.4$ です。独立なので、3 つとも見逃す確率は $0.4 \times 0.4 \times 0.4 = 0.064$ です。それ以外の場合は少なくとも 1 つが検知するので、答えは $1 - 0.064 = 0.936$ です。

# %% [markdown] lang="en"
# ### Exercise 4: which factory?
#
# Factory A makes 70% of a part, and 2% of its parts are faulty. Factory B makes the rest, and 6% of its parts are faulty. You find a faulty part. What is the probability that it came from B? Give at least two decimals.

# %% [markdown] lang="ja"
# ### 演習 4: どちらの工場の製品か
#
# ある部品の 70% は工場 A で作られ、その 2% が不良品です。残りは工場 B で作られ、その 6% が不良品です。不良品が 1 つ見つかりました。工場 B の製品である確率を、小数第 2 位まで求めてください。

# %% exercise="from_factory_b"
from_factory_b = 18 / 32  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Imagine 1,000 parts, and count the faulty ones from each factory, as in {ref:bayes}.

# %% [markdown] lang="ja" role="hint"
# {ref:bayes} のように、部品が 1,000 個あるとして、工場ごとの不良品の数を求めましょう。

# %% [markdown] lang="en" role="solution"
# Write $D$ for a faulty part. Multiply each likelihood by its prior, add the two, and divide.
#
# $$
# \begin{aligned}
# P(D \mid A) \, P(A) &= 0.02 \times 0.7 = 0.014 \\
# P(D \mid B) \, P(B) &= 0.06 \times 0.3 = 0.018 \\
# P(D) &= 0.014 + 0.018 = 0.032 \\
# P(B \mid D) &= \frac{0.018}{0.032} = 0.5625
# \end{aligned}
# $$
#
# Of 1,000 parts, 14 faulty ones come from A and 18 from B. B makes fewer parts, but more of the faulty ones.

# %% [markdown] lang="ja" role="solution"
# 不良品である事象を $D$ とします。それぞれの尤度に事前確率を掛け、その合計で割ります。
#
# $$
# \begin{aligned}
# P(D \mid A) \, P(A) &= 0.02 \times 0.7 = 0.014 \\
# P(D \mid B) \, P(B) &= 0.06 \times 0.3 = 0.018 \\
# P(D) &= 0.014 + 0.018 = 0.032 \\
# P(B \mid D) &= \frac{0.018}{0.032} = 0.5625
# \end{aligned}
# $$
#
# 部品が 1,000 個なら、不良品は A から 14 個、B から 18 個出ます。B は生産量が少ないのに、不良品の半分以上を占めます。

# %% [markdown] lang="en"
# ### Exercise 5: an area under a density
#
# A density is the line $p(x) = cx$ from $x = 0$ to $x = 4$, and 0 elsewhere. Find the constant $c$, and then the probability that $X$ is at most 3. Type that probability, as a fraction or to two decimals.

# %% [markdown] lang="ja"
# ### 演習 5: 確率密度と面積
#
# 確率密度関数が、$x = 0$ から $x = 4$ までは直線 $p(x) = cx$ で、それ以外では 0 だとします。定数 $c$ を決めてから、$X$ が 3 以下になる確率を求めてください。その確率を、分数か、小数第 2 位までの小数で入力します。

# %% exercise="area_under_density"
area_under_density = 9 / 16  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Sketch it. Both areas are triangles, and the whole area must be 1.

# %% [markdown] lang="ja" role="hint"
# グラフを描いてみましょう。どちらの面積も三角形で、全体の面積は 1 です。

# %% [markdown] lang="en" role="solution"
# The whole triangle has base 4 and height $4c$, and its area must be 1. The part up to 3 is a triangle with base 3 and height $p(3) = 3/8$.
#
# $$
# \begin{aligned}
# \frac{1}{2} \times 4 \times 4c &= 8c = 1, \qquad c = \frac{1}{8} \\
# P(X \le 3) &= \frac{1}{2} \times 3 \times \frac{3}{8} = \frac{9}{16} = 0.5625
# \end{aligned}
# $$

# %% [markdown] lang="ja" role="solution"
# 全体は、底辺 4、高さ $4c$ の三角形で、その面積は 1 でなければなりません。3 以下の部分は、底辺 3、高さ $p(3) = 3/8$ の三角形です。
#
# $$
# \begin{aligned}
# \frac{1}{2} \times 4 \times 4c &= 8c = 1, \qquad c = \frac{1}{8} \\
# P(X \le 3) &= \frac{1}{2} \times 3 \times \frac{3}{8} = \frac{9}{16} = 0.5625
# \end{aligned}
# $$

# %% [markdown] lang="en"
# ### Exercise 6: expectation and variance
#
# A customer buys $X$ items, with these probabilities. Type the list `[expectation, variance]`.
#
# | $x$ | 0 | 1 | 2 | 5 |
# |---|---|---|---|---|
# | $P(x)$ | 0.4 | 0.3 | 0.2 | 0.1 |

# %% [markdown] lang="ja"
# ### 演習 6: 期待値と分散
#
# ある店で客が買う商品の個数 $X$ は、次の分布に従います。`[期待値, 分散]` の形のリストで答えてください。
#
# | $x$ | 0 | 1 | 2 | 5 |
# |---|---|---|---|---|
# | $P(x)$ | 0.4 | 0.3 | 0.2 | 0.1 |

# %% exercise="mean_and_variance"
mean_and_variance = [1.2, 2.16]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Weight each value by its probability. For the variance, the shortcut of {ref:expectation} saves work.

# %% [markdown] lang="ja" role="hint"
# それぞれの値に確率を掛けて足します。分散は、{ref:expectation} の「二乗の平均 − 平均の二乗」を使うと楽です。

# %% [markdown] lang="en" role="solution"
# Find the mean of $X$ and the mean of its square, then subtract the square of the mean.
#
# $$
# \begin{aligned}
# \mathbb{E}[X] &= 0 \times 0.4 + 1 \times 0.3 + 2 \times 0.2 + 5 \times 0.1 = 1.2 \\
# \mathbb{E}[X^2] &= 0 \times 0.4 + 1 \times 0.3 + 4 \times 0.2 + 25 \times 0.1 = 3.6 \\
# \mathrm{Var}[X] &= 3.6 - 1.2^2 = 3.6 - 1.44 = 2.16
# \end{aligned}
# $$
#
# The expectation need not be a value that $X$ can take.

# %% [markdown] lang="ja" role="solution"
# $X$ の期待値と $X$ の二乗の期待値を求め、後者から前者の二乗を引きます。
#
# $$
# \begin{aligned}
# \mathbb{E}[X] &= 0 \times 0.4 + 1 \times 0.3 + 2 \times 0.2 + 5 \times 0.1 = 1.2 \\
# \mathbb{E}[X^2] &= 0 \times 0.4 + 1 \times 0.3 + 4 \times 0.2 + 25 \times 0.1 = 3.6 \\
# \mathrm{Var}[X] &= 3.6 - 1.2^2 = 3.6 - 1.44 = 2.16
# \end{aligned}
# $$
#
# このように、期待値は $X$ が実際にとる値になるとは限りません。

# %% [markdown] lang="en"
# ### Exercise 7: a covariance from a table
#
# The table gives joint probabilities. Find $\mathrm{Cov}[X, Y]$.
#
# | | $Y = 0$ | $Y = 2$ |
# |---|---|---|
# | $X = 0$ | 0.1 | 0.4 |
# | $X = 1$ | 0.3 | 0.2 |

# %% [markdown] lang="ja"
# ### 演習 7: 同時確率の表から共分散を求める
#
# 次の表は同時確率です。$\mathrm{Cov}[X, Y]$ を求めてください。
#
# | | $Y = 0$ | $Y = 2$ |
# |---|---|---|
# | $X = 0$ | 0.1 | 0.4 |
# | $X = 1$ | 0.3 | 0.2 |

# %% exercise="table_covariance"
table_covariance = -0.2  # SOLUTION

# %% [markdown] lang="en" role="hint"
# The marginal probabilities give the two means. In how many cells is $XY$ not 0?

# %% [markdown] lang="ja" role="hint"
# まず、周辺確率から 2 つの期待値を求めます。$XY$ が 0 でないマスは、いくつあるでしょうか。

# %% [markdown] lang="en" role="solution"
# The margins are $P(X = 1) = 0.3 + 0.2 = 0.5$ and $P(Y = 2) = 0.4 + 0.2 = 0.6$. The product $XY$ is 0 except in the lower right cell.
#
# $$
# \begin{aligned}
# \mu_X &= 1 \times 0.5 = 0.5, \qquad \mu_Y = 2 \times 0.6 = 1.2 \\
# \mathbb{E}[XY] &= 1 \times 2 \times 0.2 = 0.4 \\
# \mathrm{Cov}[X, Y] &= 0.4 - 0.5 \times 1.2 = -0.2
# \end{aligned}
# $$
#
# It is negative: when $X$ is large, $Y$ tends to be small.

# %% [markdown] lang="ja" role="solution"
# 周辺確率は、$P(X = 1) = 0.3 + 0.2 = 0.5$、$P(Y = 2) = 0.4 + 0.2 = 0.6$ です。積 $XY$ は、右下のマス以外では 0 です。
#
# $$
# \begin{aligned}
# \mu_X &= 1 \times 0.5 = 0.5, \qquad \mu_Y = 2 \times 0.6 = 1.2 \\
# \mathbb{E}[XY] &= 1 \times 2 \times 0.2 = 0.4 \\
# \mathrm{Cov}[X, Y] &= 0.4 - 0.5 \times 1.2 = -0.2
# \end{aligned}
# $$
#
# 値が負なので、$X$ が大きいとき $Y$ は小さい傾向があります。

# %% [markdown] lang="en"
# ### Exercise 8: the variance of a difference
#
# $\mathrm{Var}[X] = 4$, $\mathrm{Var}[Y] = 9$ and $\mathrm{Cov}[X, Y] = 2$. Find $\mathrm{Var}[2X - Y + 5]$.

# %% [markdown] lang="ja"
# ### 演習 8: 差の分散
#
# $\mathrm{Var}[X] = 4$、$\mathrm{Var}[Y] = 9$、$\mathrm{Cov}[X, Y] = 2$ のとき、$\mathrm{Var}[2X - Y + 5]$ を求めてください。

# %% exercise="variance_of_difference"
variance_of_difference = 17  # SOLUTION

# %% [markdown] lang="en" role="hint"
# If $X$ deviates by $u$ and $Y$ by $v$, by how much does $2X - Y + 5$ deviate? Square that, as in {ref:covariance}.

# %% [markdown] lang="ja" role="hint"
# $X$ の偏差を $u$、$Y$ の偏差を $v$ とすると、$2X - Y + 5$ の偏差はどう書けるでしょうか。{ref:covariance} のように、それを二乗します。

# %% [markdown] lang="en" role="solution"
# The 5 moves the value and its mean alike, so the deviation is $2u - v$. Square it. The expectations of $u^2$, $v^2$ and $uv$ are the two variances and the covariance.
#
# $$
# \begin{aligned}
# (2u - v)^2 &= 4u^2 + v^2 - 4uv \\
# \mathrm{Var}[2X - Y + 5] &= 4 \times 4 + 9 - 4 \times 2 = 17
# \end{aligned}
# $$
#
# The variance of $Y$ is added, even though $Y$ is subtracted.

# %% [markdown] lang="ja" role="solution"
# 定数の 5 は、値と期待値を同じだけ動かすので、偏差は $2u - v$ です。これを二乗します。$u^2$ と $v^2$ の期待値はそれぞれの分散、$uv$ の期待値は共分散です。
#
# $$
# \begin{aligned}
# (2u - v)^2 &= 4u^2 + v^2 - 4uv \\
# \mathrm{Var}[2X - Y + 5] &= 4 \times 4 + 9 - 4 \times 2 = 17
# \end{aligned}
# $$
#
# $Y$ を引いていても、$Y$ の分散は足されることに注意してください。

# %% [markdown] lang="en"
# ### Exercise 9: guessing on a test
#
# You answer five four-choice questions at random. What is the probability of exactly two right answers? Give a fraction, or three decimals.

# %% [markdown] lang="ja"
# ### 演習 9: 当てずっぽうで答える
#
# 4 択の問題 5 問に、当てずっぽうで答えます。ちょうど 2 問正解する確率を、分数か、小数第 3 位までの小数で答えてください。

# %% exercise="two_lucky_guesses"
two_lucky_guesses = 270 / 1024  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Find the probability of right, right, wrong, wrong, wrong. Then count the orders; see {ref:distributions}.

# %% [markdown] lang="ja" role="hint"
# まず、最初の 2 問だけが正解になる確率を求め、次に、並び方の数を掛けます。{ref:distributions} を参照してください。

# %% [markdown] lang="en" role="solution"
# The number of right answers is binomial, with $n = 5$ and $p = 1/4$. Count the orders, and multiply by the probability of one of them.
#
# $$
# \begin{aligned}
# \binom{5}{2} &= \frac{5!}{2! \, 3!} = \frac{120}{2 \times 6} = 10 \\
# \left( \frac{1}{4} \right)^2 \left( \frac{3}{4} \right)^3 &= \frac{1}{16} \times \frac{27}{64} = \frac{27}{1024} \\
# P(2) &= 10 \times \frac{27}{1024} \approx 0.264
# \end{aligned}
# $$

# %% [markdown] lang="ja" role="solution"
# 正解数は、$n = 5$、$p = 1/4$ の二項分布に従います。並び方の数に、並び方 1 つあたりの確率を掛けます。
#
# $$
# \begin{aligned}
# \binom{5}{2} &= \frac{5!}{2! \, 3!} = \frac{120}{2 \times 6} = 10 \\
# \left( \frac{1}{4} \right)^2 \left( \frac{3}{4} \right)^3 &= \frac{1}{16} \times \frac{27}{64} = \frac{27}{1024} \\
# P(2) &= 10 \times \frac{27}{1024} \approx 0.264
# \end{aligned}
# $$

# %% [markdown] lang="en"
# ### Exercise 10: three kinds of drink
#
# Customers independently order coffee, tea or juice, with probabilities 0.5, 0.3 and 0.2. What is the probability that four customers order two coffees, one tea and one juice?

# %% [markdown] lang="ja"
# ### 演習 10: 3 種類の飲み物
#
# 客はそれぞれ独立に、コーヒー、紅茶、ジュースを 0.5、0.3、0.2 の確率で注文します。4 人の注文が、コーヒー 2 杯、紅茶 1 杯、ジュース 1 杯になる確率を求めてください。

# %% exercise="four_orders"
four_orders = 0.18  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Counts of three kinds follow the multinomial distribution.

# %% [markdown] lang="ja" role="hint"
# 3 種類の結果が出る回数は、多項分布に従います。

# %% [markdown] lang="en" role="solution"
# Four things have $4! = 24$ orders. Swapping the two coffees changes nothing, so 12 of them differ. Each has the same probability.
#
# $$
# \begin{aligned}
# P(2, 1, 1) &= \frac{4!}{2! \, 1! \, 1!} \times 0.5^2 \times 0.3 \times 0.2 \\
# &= 12 \times 0.015 = 0.18
# \end{aligned}
# $$

# %% [markdown] lang="ja" role="solution"
# 4 つのものの並べ方は $4! = 24$ 通りです。コーヒーどうしを入れ替えても同じなので、異なる並びは 12 通りです。どの並びも、確率は同じです。
#
# $$
# \begin{aligned}
# P(2, 1, 1) &= \frac{4!}{2! \, 1! \, 1!} \times 0.5^2 \times 0.3 \times 0.2 \\
# &= 12 \times 0.015 = 0.18
# \end{aligned}
# $$

# %% [markdown] lang="en"
# ### Exercise 11: the middle 95%
#
# $X \sim \mathcal{N}(50, 16)$. Which range, centered on the mean, holds 95% of the values? Type `[low, high]`, to one decimal.

# %% [markdown] lang="ja"
# ### 演習 11: 中央の 95% の範囲
#
# $X \sim \mathcal{N}(50, 16)$ とします。平均を中心として 95% の値が入る範囲を、`[下限, 上限]` の形で、小数第 1 位まで求めてください。

# %% exercise="normal_range"
normal_range = [42.16, 57.84]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# What does the second number stand for? See {ref:gaussian}.

# %% [markdown] lang="ja" role="hint"
# かっこの中の 2 番目の数は、何を表していたでしょうか。{ref:gaussian} を参照してください。

# %% [markdown] lang="en" role="solution"
# The 16 is the variance, so $\sigma = \sqrt{16} = 4$. The range reaches $1.96 \times 4 = 7.84$ to each side: from $50 - 7.84 = 42.16$ to $50 + 7.84 = 57.84$.

# %% [markdown] lang="ja" role="solution"
# 16 は分散なので、$\sigma = \sqrt{16} = 4$ です。範囲は、平均の両側に $1.96 \times 4 = 7.84$ ずつ広がります。下限は $50 - 7.84 = 42.16$、上限は $50 + 7.84 = 57.84$ です。

# %% [markdown] lang="en"
# ### Exercise 12: two variances of one sample
#
# A sample is 2, 4, 4, 5, 10. Type `[sample variance, unbiased variance]`.

# %% [markdown] lang="ja"
# ### 演習 12: 標本分散と不偏分散
#
# 標本 2, 4, 4, 5, 10 について、`[標本分散, 不偏分散]` を求めてください。

# %% exercise="two_variances"
two_variances = [7.2, 9]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Find the mean, the deviations, and the sum of their squares. Only the divisor differs; see {ref:samples}.

# %% [markdown] lang="ja" role="hint"
# 平均、偏差、偏差の二乗和の順に求めます。違うのは、最後に割る数だけです。{ref:samples} を参照してください。

# %% [markdown] lang="en" role="solution"
# The mean is $25/5 = 5$, so the deviations are −3, −1, −1, 0 and 5. They add up to 0, as they must.
#
# $$
# \begin{aligned}
# \sum_i (x_i - \bar{x})^2 &= 9 + 1 + 1 + 0 + 25 = 36 \\
# s^2 &= \frac{36}{5} = 7.2, \qquad \hat{\sigma}^2 = \frac{36}{4} = 9
# \end{aligned}
# $$

# %% [markdown] lang="ja" role="solution"
# 平均は $25/5 = 5$ なので、偏差は −3、−1、−1、0、5 です。和が 0 になることで検算できます。
#
# $$
# \begin{aligned}
# \sum_i (x_i - \bar{x})^2 &= 9 + 1 + 1 + 0 + 25 = 36 \\
# s^2 &= \frac{36}{5} = 7.2, \qquad \hat{\sigma}^2 = \frac{36}{4} = 9
# \end{aligned}
# $$

# %% [markdown] lang="en"
# ### Exercise 13: a confidence interval
#
# Nine batteries last 50 hours on average, with an unbiased variance of 36. Assume a normal population. Type the 95% confidence interval of its mean as `[low, high]`, to one decimal. For 8 degrees of freedom, $t = 2.306$.

# %% [markdown] lang="ja"
# ### 演習 13: 信頼区間
#
# 電池 9 本の寿命を測ったところ、平均は 50 時間、不偏分散は 36 でした。母集団は正規分布だとします。母集団の平均の 95% 信頼区間を、`[下限, 上限]` の形で、小数第 1 位まで求めてください。自由度 8 のとき、$t = 2.306$ です。

# %% exercise="battery_interval"
battery_interval = [45.388, 54.612]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Go from the variance to the standard deviation, and then to the standard error; see {ref:standard-error}.

# %% [markdown] lang="ja" role="hint"
# 分散から標準偏差を求め、さらに標準誤差に直します。{ref:standard-error} を参照してください。

# %% [markdown] lang="en" role="solution"
# The interval reaches $t$ standard errors to each side of the sample mean.
#
# $$
# \begin{aligned}
# \hat{\sigma} &= \sqrt{36} = 6, \qquad \mathrm{SE} = \frac{6}{\sqrt{9}} = 2 \\
# \bar{x} \pm t \times \mathrm{SE} &= 50 \pm 2.306 \times 2 = 50 \pm 4.612
# \end{aligned}
# $$
#
# That is from 45.4 to 54.6. It is a range for the mean; single batteries vary much more.

# %% [markdown] lang="ja" role="solution"
# 区間は、標本平均の両側に、標準誤差の $t$ 倍ずつ広がります。
#
# $$
# \begin{aligned}
# \hat{\sigma} &= \sqrt{36} = 6, \qquad \mathrm{SE} = \frac{6}{\sqrt{9}} = 2 \\
# \bar{x} \pm t \times \mathrm{SE} &= 50 \pm 2.306 \times 2 = 50 \pm 4.612
# \end{aligned}
# $$
#
# 答えは 45.4 から 54.6 までです。これは平均についての範囲で、1 本ごとの寿命はもっと大きくばらつきます。

# %% [markdown] lang="en"
# ### Exercise 14: Bayes' rule, toss after toss
#
# A bag holds several kinds of coin. You draw kind `j` with probability `prior[j]`, and it lands heads with probability `heads[j]`. You toss the one coin that you drew, and get `tosses`, an array with 1 for heads and 0 for tails. Return the array of the kinds' posterior probabilities.

# %% [markdown] lang="ja"
# ### 演習 14: ベイズの定理を繰り返し使う
#
# 袋に、何種類かのコインが入っています。種類 `j` を引く確率は `prior[j]` で、そのコインの表が出る確率は `heads[j]` です。引いた 1 枚を何度か投げた結果が、配列 `tosses` です（表は 1、裏は 0）。それぞれの種類の事後確率を、配列で返してください。


# %% exercise="which_coin"
def which_coin(prior: Array, heads: Array, tosses: Array) -> Array:
    """Return the posterior probability of each kind of coin."""
    # BEGIN SOLUTION
    belief = prior
    for toss in tosses:
        if toss == 1:
            joint = belief * heads
        else:
            joint = belief * (1 - heads)
        belief = joint / joint.sum()
    return belief
    # END SOLUTION


#: Return the posterior probability of each kind of coin. => コインの種類ごとの事後確率を返す。


# %% [markdown] lang="en" role="hint"
# Loop over the tosses. The posterior after one toss is the prior for the next. The likelihood of tails is `1 - heads`.

# %% [markdown] lang="ja" role="hint"
# 1 回ずつループで処理します。ある回の事後確率が、次の回の事前確率になります。裏が出たときの尤度は `1 - heads` です。

# %% [markdown] lang="en" role="solution"
# Take two equally likely kinds, with 0.5 and 0.9 for heads. After heads, the products are 0.25 and 0.45, so the belief is $5/14$ and $9/14$. After tails next, they are $2.5/14$ and $0.9/14$, so it is $25/34$ and $9/34$.
#
# Multiplying all the likelihoods first and dividing once gives the same result, so the order of the tosses does not matter.

# %% [markdown] lang="ja" role="solution"
# 表の確率が 0.5 と 0.9 の 2 種類を、等しい確率で引くとします。表が出ると、積は 0.25 と 0.45 なので、事後確率は $5/14$ と $9/14$ です。続いて裏が出ると、積は $2.5/14$ と $0.9/14$ なので、事後確率は $25/34$ と $9/34$ になります。
#
# 尤度をすべて掛けてから、最後に 1 回だけ合計で割っても、結果は同じです。つまり、表と裏の出た順序は関係しません。

# %% [markdown] lang="en"
# ### Exercise 15: the standard error in code
#
# Return the estimated standard error of the mean of the sample `x`. Use the unbiased variance.

# %% [markdown] lang="ja"
# ### 演習 15: 標準誤差を計算する
#
# 標本 `x` について、標本平均の標準誤差の推定値を返してください。分散には不偏分散を使います。


# %% exercise="error_of_mean"
def error_of_mean(x: Array) -> float:
    """Return the standard error of the mean of x."""
    # BEGIN SOLUTION
    unbiased = np.var(x, ddof=1)
    return np.sqrt(unbiased / len(x))
    # END SOLUTION


#: Return the standard error of the mean of x. => x の平均の標準誤差を返す。


# %% [markdown] lang="en" role="hint"
# `np.var` needs `ddof=1`. For the apples of {ref:standard-error}, the answer is about 1.41.

# %% [markdown] lang="ja" role="hint"
# `np.var` に `ddof=1` を指定します。{ref:standard-error} のリンゴの例なら、約 1.41 になります。

# %% [markdown] lang="en" role="solution"
# There are two divisions. Dividing by $n - 1$ estimates the variance of one value, and dividing that by $n$ gives the variance of the mean. SciPy has this as `stats.sem`.

# %% [markdown] lang="ja" role="solution"
# 割り算が 2 回あります。まず $n - 1$ で割って値 1 つの分散を推定し、それを $n$ で割って標本平均の分散にします。SciPy では、`stats.sem` で同じ値が求まります。

# %% [markdown] lang="en" part="discussion"
# - Think of an alarm in your own work or life that reacts to something rare. Estimate the prior and the two likelihoods. How far should one alarm be believed?
# - Two models get 40 and 42 of 50 test rows right. What can you say about which is better, and what would you do to find out?
# - The standard error assumes independent draws. Name data for which that fails. Would the formula make you too sure, or too cautious?

# %% [markdown] lang="ja"
# - 仕事や生活の中から、めったに起きないことを知らせる警報や検査を 1 つ挙げてください。事前確率と 2 つの尤度を見積もると、1 回の警報はどこまで信用できますか。
# - 50 件のテストデータで、2 つのモデルがそれぞれ 40 件と 42 件に正解しました。どちらが優れているかについて、何がいえますか。はっきりさせるには、どうすればよいでしょうか。
# - 標準誤差の式は、データが互いに独立であることを前提にしています。この前提が成り立たないデータの例を挙げてください。そのとき、この式は誤差を小さく見積もるでしょうか、大きく見積もるでしょうか。
