# %% [markdown] lang="en"
# # 5. Principal component analysis
#
# A tumor is described by 30 measurements, and nobody can picture 30 dimensions. But many of the measurements say nearly the same thing: a cell nucleus with a large radius also has a large perimeter and a large area. Could two well-chosen numbers stand in for all 30, and would they still tell a malignant tumor from a benign one? This chapter works out how to choose those numbers, and how to measure what is lost.
#
# By the end you will be able to
#
# - explain why the direction of largest variance is an eigenvector of the covariance matrix,
# - find the components and contribution ratios of a small table by hand,
# - write the method in NumPy in two ways, and get the same answer as scikit-learn, and
# - decide how many components to keep, read what they mean, and use them in front of a classifier.
#
# You need [variance and covariance](A4_probability.ipynb#covariance), [eigenvalues](A2_linear_algebra.ipynb#eigen) and [Lagrange multipliers](04_svm.ipynb#lagrange). Each comes with a short reminder. The course task also uses [logistic regression](03_logistic_regression.ipynb).

# %% [markdown] lang="ja"
# # 5. 主成分分析
#
# 腫瘍（しゅよう）1 例につき、30 個の測定値が記録されているとします。30 次元の空間を思い描ける人はいません。ところが、測定値の多くは、ほとんど同じことを表しています。半径の大きい細胞核は、周囲の長さも面積も大きいからです。それなら、うまく選んだ 2 つの数値で、30 個の代わりが務まるのではないでしょうか。その 2 つだけで、悪性か良性かを見分けられるでしょうか。この章では、そのような数値の選び方と、そのとき失われる情報の測り方を学びます。
#
# この章の目標は次のとおりです。
#
# - 分散が最大になる方向が、分散共分散行列の固有ベクトルになる理由を説明できる。
# - 小さな表の主成分と寄与率を、手計算で求められる。
# - 主成分分析を NumPy で 2 通りに実装し、scikit-learn と同じ結果を出せる。
# - 残す主成分の数を決め、その意味を読み取り、分類の前処理として使える。
#
# 前提となるのは、[分散と共分散](A4_probability.ipynb#covariance)、[固有値](A2_linear_algebra.ipynb#eigen)、[ラグランジュの未定乗数法](04_svm.ipynb#lagrange)です。どれも、使う場面で簡単に復習します。課題では[ロジスティック回帰](03_logistic_regression.ipynb)も使います。

# %% part="setup" include="setup"

# %%
import numpy as np
import pandas as pd
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import helpers
from helpers import Array
from mlcourse import practice

helpers.set_up(language="en")

# %% [markdown] lang="en" part="lesson" section="scores"
# ## Two grades into one number
#
# Four students took two tests, and you may keep only one number for each student. Which number should it be?
#
# | Student $i$ | 1 | 2 | 3 | 4 | mean |
# |---|---|---|---|---|---|
# | math | 9 | 7 | 5 | 3 | 6 |
# | physics | 7 | 5 | 3 | 5 | 5 |
#
# Replacing $d$ features by fewer is called **dimensionality reduction** (次元削減). There is no target to predict, so it is a kind of **unsupervised learning** (教師なし学習).
#
# We care about how the students differ, so we first subtract each column's mean. This is **centering** (中心化). We call the centered table $\bar{X}$; on this one letter, the bar means centered, not the mean.

# %% [markdown] lang="ja"
# ## 点数の組を 1 つの数値にまとめる
#
# 4 人の学生が 2 科目の試験を受けました。学生 1 人につき数値を 1 つしか残せないとしたら、何を残せばよいでしょうか。
#
# | 学生 $i$ | 1 | 2 | 3 | 4 | 平均 |
# |---|---|---|---|---|---|
# | 数学 | 9 | 7 | 5 | 3 | 6 |
# | 物理 | 7 | 5 | 3 | 5 | 5 |
#
# $d$ 個の変数を、より少ない個数の変数に置き換えることを、**次元削減**（dimensionality reduction）または次元圧縮といいます。予測する目的変数がないので、**教師なし学習**（unsupervised learning）の一種です。これまで説明変数と呼んできたデータの列も、この章では単に変数と呼びます。
#
# 知りたいのは学生どうしの違いなので、まず各列から、その列の平均を引きます。この操作が**中心化**（centering）です。中心化した表を $\bar{X}$ と書きます。この記号に限り、上の横線は平均ではなく、中心化済みという意味です。

# %%
grades = np.array([[9, 7], [7, 5], [5, 3], [3, 5]])
grades_bar = grades - grades.mean(axis=0)
grades_bar

# %% [markdown] lang="en"
# Student 1 is 3 above the mean in math, and 2 above it in physics. Our one number will be a weighted sum of such a row, with the weights $\mathbf{a} = (a_1, a_2)$: here, $3 a_1 + 2 a_2$. It is the student's **score** (主成分得点). Write $\mathbf{x}_i$ for the grades of student $i$ and $\boldsymbol{\mu}$ for the means. One score is a [dot product](A2_linear_algebra.ipynb#dot), and one matrix product gives all $n$ of them:
#
# $$
# s_i = \mathbf{a}^\top (\mathbf{x}_i - \boldsymbol{\mu}), \qquad \mathbf{s} = \bar{X} \mathbf{a}
# $$
#
# What makes weights good? If all four students got the same score, it would tell us nothing about them. The more the scores spread out, the more of the differences they keep. So we look for the weights whose scores have the largest [variance](A4_probability.ipynb#expectation). That is the idea of **principal component analysis** (主成分分析, PCA).
#
# We must rule out one cheat. Doubling $\mathbf{a}$ makes the variance four times as large, and tells us nothing new. So we fix its length at $\lVert \mathbf{a} \rVert = 1$, and choose only its direction. Try math alone, physics alone, and a mixture, whose length is 1 because $0.8^2 + 0.6^2 = 1$.

# %% [markdown] lang="ja"
# 1 人目は、数学が平均より 3 点、物理が平均より 2 点高いとわかります。残す数値は、この 2 つに重み $\mathbf{a} = (a_1, a_2)$ を掛けて足したものにしましょう。1 人目なら $3 a_1 + 2 a_2$ です。これを**主成分得点**（score）、略して得点と呼びます。試験の点数とは別のものです。学生 $i$ の点数を $\mathbf{x}_i$、科目ごとの平均を $\boldsymbol{\mu}$（ミュー）と書くと、1 人分の得点は[内積](A2_linear_algebra.ipynb#dot)で、$n$ 人分の得点は行列の積で表せます。
#
# $$
# s_i = \mathbf{a}^\top (\mathbf{x}_i - \boldsymbol{\mu}), \qquad \mathbf{s} = \bar{X} \mathbf{a}
# $$
#
# では、よい重みとは何でしょうか。もし 4 人の得点がすべて同じなら、得点からは何もわかりません。得点が大きく散らばるほど、学生どうしの違いがよく残っているといえます。そこで、得点の[分散](A4_probability.ipynb#expectation)が最大になる重みを探します。これが**主成分分析**（principal component analysis, PCA）の考え方です。
#
# ただし、抜け道を 1 つふさいでおきます。$\mathbf{a}$ を 2 倍すれば分散は 4 倍になりますが、情報は何も増えません。そこで、長さは $\lVert \mathbf{a} \rVert = 1$ に固定して、方向だけを選ぶことにします。数学だけ、物理だけ、両方を混ぜたもの、の 3 通りを試しましょう。3 つ目も、$0.8^2 + 0.6^2 = 1$ なので長さは 1 です。

# %%
for a in [[1, 0], [0, 1], [0.8, 0.6]]:
    s = grades_bar @ a
    print(f"a = {a}: scores {s}, variance {s.var():.2f}")
#: a = {a}: scores {s}, variance {s.var():.2f} => a = {a}: 得点 {s}、分散 {s.var():.2f}

# %% [markdown] lang="en"
# The mixture, at 5.84, beats either subject alone.
#
# A score can also be drawn. Take the line through the origin along $\mathbf{a}$, and drop a perpendicular on it from a student's point. The foot is the point's **projection** (射影), and the score is the foot's position along the line. Turn the line with the slider, and watch the two numbers in the title. What is kept is the variance of the scores. What is lost is the mean squared length of the orange gaps.

# %% [markdown] lang="ja"
# 両方を混ぜると分散は 5.84 になり、どちらか 1 科目だけの場合を上回ります。
#
# 得点は、図でも表せます。原点を通る $\mathbf{a}$ の方向の直線を引き、学生の点から垂線を下ろします。垂線と直線の交点が、その点の**射影**（しゃえい、projection）です。得点は、直線を数直線とみなしたときの、射影の位置にあたります。スライダーで直線を回しながら、タイトルの 2 つの数値を見てください。残る分は得点の分散、失われる分はオレンジの線分の長さを二乗して平均した値です。


# %% tags=["fold"] alt_en="Left: four points projected on a line through the origin. Right: the variance of the scores against the line's angle, which peaks at 6 near 27 degrees." alt_ja="左は、原点を通る直線に 4 点を射影した図。右は直線の角度と得点の分散の関係で、27 度付近で最大値 6 をとる。"
# Figure: projecting the students on a line
def direction(degrees: Array | float) -> Array:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


angles = np.arange(181)
variances = np.var(grades_bar @ direction(angles), axis=0)
assert variances.argmax() == 27 and round(variances.max(), 2) == 6
assert_allclose(variances[:90] + variances[90:180], 7)


def draw_projection(angle: int = 60) -> None:
    a = direction(angle)
    s = grades_bar @ a
    feet = np.outer(s, a)
    lost = np.mean(np.sum((grades_bar - feet) ** 2, axis=1))
    title = f"At {angle}°, {s.var():.2f} is kept and {lost:.2f} is lost"
    left, right = helpers.panels(title, ["", ""])
    left.axline((0, 0), (a[0], a[1]), color=helpers.GRAY, linewidth=1)
    for point, foot in zip(grades_bar, feet):
        xs, ys = [point[0], foot[0]], [point[1], foot[1]]
        left.plot(xs, ys, "--", color=helpers.ORANGE)
    left.plot(grades_bar[:, 0], grades_bar[:, 1], "ko", label="students")
    left.plot(feet[:, 0], feet[:, 1], "s", label="projections")
    left.set(xlabel="math (centered)", ylabel="physics (centered)")
    left.set(xlim=(-4.5, 4.5), ylim=(-3.5, 3.5), aspect="equal")
    right.plot(angles, variances, color=helpers.GRAY)
    right.plot(angle, s.var(), "s", color=helpers.BLUE, markersize=8)
    right.set(xlabel="angle (degrees)", ylabel="variance kept", ylim=(0, 7))
    helpers.show()


helpers.sliders(
    draw_projection, {"angle": "angle (degrees)"}, angle=range(0, 181, 3)
)
#: Figure: projecting the students on a line => 図: 4 人を直線に射影する
#: At {angle}°, {s.var():.2f} is kept and {lost:.2f} is lost => {angle} 度のとき、残る分は {s.var():.2f}、失われる分は {lost:.2f}
#: students => 学生
#: projections => 射影
#: math (centered) => 数学（中心化した点数）
#: physics (centered) => 物理（中心化した点数）
#: angle (degrees) => 角度（度）
#: variance kept => 得点の分散

# %% [markdown] lang="en"
# The curve peaks at 6, near 27 degrees. And at every angle, kept and lost add up to 7, which {ref:reconstruction} will explain. In 30 dimensions there is no slider to turn, so we need to calculate the peak.

# %% [markdown] lang="ja"
# 分散は、27 度付近で最大値 6 をとります。また、どの角度でも、残る分と失われる分の合計は 7 です。その理由は {ref:reconstruction} で説明します。30 次元ではスライダーで探すわけにいかないので、最大になる方向を計算で求めましょう。

# %% [markdown] lang="en" section="covariance"
# ## One matrix knows every direction's variance
#
# First we need the variance as a formula in $\mathbf{a}$. Each column of $\bar{X}$ has mean 0, so the scores have mean 0 too, and their variance is just their mean square. A sum of squares is the dot product $\mathbf{s}^\top \mathbf{s}$. Put in $\mathbf{s} = \bar{X} \mathbf{a}$, and recall that [transposing a product reverses its order](A2_linear_algebra.ipynb#products):
#
# $$
# \begin{aligned}
# \mathrm{Var}(\mathbf{s}) &= \frac{1}{n} \mathbf{s}^\top \mathbf{s} = \frac{1}{n} (\bar{X} \mathbf{a})^\top (\bar{X} \mathbf{a}) \\
# &= \mathbf{a}^\top \left( \frac{1}{n} \bar{X}^\top \bar{X} \right) \mathbf{a} = \mathbf{a}^\top S \mathbf{a}
# \end{aligned}
# $$
#
# The part in parentheses depends only on the data, and we have named it $S$. Its entry $S_{jk}$ is the mean product of the centered columns $j$ and $k$, which is their [covariance](A4_probability.ipynb#covariance). For math and physics, that is $(6 + 0 + 2 + 0) / 4 = 2$. So $S$ is called the **covariance matrix** (分散共分散行列).

# %% [markdown] lang="ja"
# ## どの方向の分散も、1 つの行列から求まる
#
# まず、得点の分散を $\mathbf{a}$ の式で表します。$\bar{X}$ の各列の平均は 0 なので、得点の平均も 0 です。したがって、分散は得点の二乗の平均になります。二乗の和は、内積 $\mathbf{s}^\top \mathbf{s}$ で書けます。ここに $\mathbf{s} = \bar{X} \mathbf{a}$ を代入しましょう。[積を転置すると順序が逆になる](A2_linear_algebra.ipynb#products)ことに注意してください。
#
# $$
# \begin{aligned}
# \mathrm{Var}(\mathbf{s}) &= \frac{1}{n} \mathbf{s}^\top \mathbf{s} = \frac{1}{n} (\bar{X} \mathbf{a})^\top (\bar{X} \mathbf{a}) \\
# &= \mathbf{a}^\top \left( \frac{1}{n} \bar{X}^\top \bar{X} \right) \mathbf{a} = \mathbf{a}^\top S \mathbf{a}
# \end{aligned}
# $$
#
# 2 行目のかっこの中はデータだけで決まる行列なので、これを $S$ と置きました。その成分 $S_{jk}$ は、中心化した第 $j$ 列と第 $k$ 列の積の平均、つまり[共分散](A4_probability.ipynb#covariance)です。数学と物理なら、$(6 + 0 + 2 + 0) / 4 = 2$ になります。この $S$ を**分散共分散行列**（covariance matrix）といいます。


# %% tags=["definition"]
def covariance_matrix(X: Array) -> Array:
    X_bar = X - X.mean(axis=0)
    return X_bar.T @ X_bar / len(X)


# %%
S = covariance_matrix(grades)
S

# %% [markdown] lang="en"
# The diagonal holds the two subjects' variances, 5 and 2. Their covariance appears twice, so $S$ is symmetric. To multiply out, start from the right: $S \mathbf{a} = (5 a_1 + 2 a_2, 2 a_1 + 2 a_2)$. Its dot product with $\mathbf{a}$ is $\mathbf{a}^\top S \mathbf{a} = 5 a_1^2 + 4 a_1 a_2 + 2 a_2^2$. For $(0.8, 0.6)$ this gives $3.2 + 1.92 + 0.72 = 5.84$ again, without a look at any student.

# %% [markdown] lang="ja"
# 対角には、2 科目の分散 5 と 2 が並んでいます。残りの 2 か所には同じ共分散が入るので、$S$ は対称行列です。積を右から順に展開しましょう。まず $S \mathbf{a} = (5 a_1 + 2 a_2, 2 a_1 + 2 a_2)$ です。これと $\mathbf{a}$ との内積をとると、$\mathbf{a}^\top S \mathbf{a} = 5 a_1^2 + 4 a_1 a_2 + 2 a_2^2$ になります。$(0.8, 0.6)$ を代入すると $3.2 + 1.92 + 0.72 = 5.84$ です。1 人ずつの得点を計算しなくても、先ほどと同じ分散が求まりました。

# %% [markdown] lang="en" section="lagrange"
# ## Why the best direction is an eigenvector
#
# The problem is now to maximize $\mathbf{a}^\top S \mathbf{a}$ subject to $\mathbf{a}^\top \mathbf{a} = a_1^2 + a_2^2 = 1$, which says that the length is 1. Think of the variance as the height of a landscape, in which we may walk only along a circle of radius 1. The steepest way up is the [gradient](A3_derivatives.ipynb#gradient). Our example has the partial derivatives $10 a_1 + 4 a_2$ and $4 a_1 + 4 a_2$, which are the two entries of $2 S \mathbf{a}$, and [that holds for any symmetric matrix](A3_derivatives.ipynb#vector-gradients). So $S \mathbf{a}$ points uphill.
#
# Each point of the next map is a pair of weights, not a student. The blue arrow is $\mathbf{a}$, and the orange one shows the direction of $S \mathbf{a}$. With the slider, walk along the circle to the side toward which the orange arrow leans. When you can climb no further, how do the two arrows stand?

# %% [markdown] lang="ja"
# ## 最良の方向が固有ベクトルになる理由
#
# 解きたい問題は、制約 $\mathbf{a}^\top \mathbf{a} = 1$ のもとで $\mathbf{a}^\top S \mathbf{a}$ を最大にすることです。この制約は $a_1^2 + a_2^2 = 1$、つまり長さが 1 という意味です。分散を、土地の高さに見立ててみましょう。歩けるのは、半径 1 の円の上だけです。最も急な上り坂の向きは、[勾配](A3_derivatives.ipynb#gradient)でわかります。先ほど展開した式を $a_1$ と $a_2$ で偏微分すると $10 a_1 + 4 a_2$ と $4 a_1 + 4 a_2$ で、ちょうど $2 S \mathbf{a}$ の 2 つの成分です。[対称行列なら、勾配はいつもこの形](A3_derivatives.ipynb#vector-gradients)になります。つまり、$S \mathbf{a}$ は上り坂の向きを指します。
#
# 次の地図の各点は、学生ではなく、重みの組を表します。青い矢印が $\mathbf{a}$、オレンジの矢印が $S \mathbf{a}$ の向きです。スライダーで角度を変えて、オレンジの矢印が傾いている側へ、円に沿って進んでみてください。それ以上登れなくなったとき、2 本の矢印はどうなっているでしょうか。


# %% tags=["fold"] alt_en="Elliptical contours of the variance, and the unit circle. An arrow a reaches the circle, and from its tip the uphill arrow leans to one side." alt_ja="分散の楕円形の等高線と、半径 1 の円。矢印 a が円まで伸び、その先から上り坂の向きの矢印が斜めに出ている。"
# Figure: climbing along the circle
assert_allclose(S, [[5, 2], [2, 2]])
assert_allclose(np.array([0.8, 0.6]) @ S @ [0.8, 0.6], 5.84)
circle = direction(np.linspace(0, 360, 181))


def draw_climb(angle: float = 70) -> None:
    a = direction(angle)
    uphill = S @ a / np.linalg.norm(S @ a)
    lean = np.degrees(np.arccos(min(a @ uphill, 1)))
    title = (
        f"The variance is {a @ S @ a:.2f}, and Sa is {lean:.0f}° away from a"
    )
    ax = helpers.figure(
        title, "weight of math", "weight of physics", height=4.6
    )
    helpers.plot_surface(
        lambda W: np.sum(W @ S * W, axis=1),
        (-3, 3),
        (-1.3, 2),
        levels=[1, 3, 6, 9],
    )
    label = "variance 1, 3, 6, 9, from the inside"
    ax.plot([], [], color=helpers.GRAY, linewidth=0.8, label=label)
    ax.plot(circle[0], circle[1], color="black", label="length 1")
    for start, step, color, name in [
        (0 * a, a, helpers.BLUE, "a"),
        (a, 0.8 * uphill, helpers.ORANGE, "direction of Sa"),
    ]:
        ax.arrow(
            start[0], start[1], step[0], step[1], width=0.035, color=color,
            length_includes_head=True, zorder=3, label=name,
        )  # fmt: skip
    ax.set_aspect("equal")
    helpers.show()


stops = sorted([*range(0, 181, 10), 26.6, 116.6])
helpers.sliders(draw_climb, {"angle": "angle (degrees)"}, angle=stops)
#: Figure: climbing along the circle => 図: 円に沿って登る
#: The variance is {a @ S @ a:.2f}, and Sa is {lean:.0f}° away from a => 分散は {a @ S @ a:.2f}、Sa と a の向きのずれは {lean:.0f} 度
#: weight of math => 数学の重み
#: weight of physics => 物理の重み
#: variance 1, 3, 6, 9, from the inside => 分散の等高線（内側から 1、3、6、9）
#: length 1 => 半径 1 の円
#: direction of Sa => Sa の向き
#: angle (degrees) => 角度（度）

# %% [markdown] lang="en"
# As long as $S \mathbf{a}$ leans to one side, a step to that side takes us higher. At the top, 26.6 degrees, it leans to neither: it points the same way as $\mathbf{a}$, straight off the circle. So there, $S \mathbf{a}$ is just a multiple of $\mathbf{a}$.
#
# [Lagrange's method](04_svm.ipynb#lagrange) finds the same condition without a picture, in any dimension. As in chapter 4, subtract a multiplier times the constraint. Here the multiplier is written $\lambda$, as in the exam. Our constraint is an equality, so we need no condition on its sign:
#
# $$
# \mathcal{L}(\mathbf{a}, \lambda) = \mathbf{a}^\top S \mathbf{a} - \lambda (\mathbf{a}^\top \mathbf{a} - 1)
# $$
#
# Now set the gradient to zero. The first term gives $2 S \mathbf{a}$. The sum of squares $\mathbf{a}^\top \mathbf{a}$ gives $2 \mathbf{a}$, just as $x^2$ gives $2 x$:
#
# $$
# 2 S \mathbf{a} - 2 \lambda \mathbf{a} = \mathbf{0} \quad \Longrightarrow \quad S \mathbf{a} = \lambda \mathbf{a}
# $$
#
# This is the definition of an [eigenvector](A2_linear_algebra.ipynb#eigen): a vector that $S$ only stretches, by the eigenvalue $\lambda$, without turning it. But there are several. The arrows also line up at 116.6 degrees, the *lowest* point of the circle. To see which one we want, put $S \mathbf{a} = \lambda \mathbf{a}$ into the variance, and use $\mathbf{a}^\top \mathbf{a} = 1$:
#
# $$
# \mathrm{Var}(\mathbf{s}) = \mathbf{a}^\top (S \mathbf{a}) = \lambda \, \mathbf{a}^\top \mathbf{a} = \lambda
# $$
#
# The eigenvalue *is* the variance of the scores. So the best direction, the first **principal component** (主成分) or PC1, is the eigenvector of the covariance matrix with the largest eigenvalue.

# %% [markdown] lang="ja"
# $S \mathbf{a}$ がどちらかに傾いている間は、そちらへ進めば、もっと高くなります。最も高い 26.6 度の地点では、どちらにも傾きません。$\mathbf{a}$ と同じ向きに、円からまっすぐ外を指します。つまり、この地点では、$S \mathbf{a}$ は $\mathbf{a}$ の定数倍です。
#
# [ラグランジュの未定乗数法](04_svm.ipynb#lagrange)を使うと、図に頼らず、何次元でも同じ条件を導けます。第 4 章と同じく、制約の式に乗数を掛けて引き、ラグランジュ関数を作ります。この章では、試験での慣例に合わせて、乗数を $\lambda$（ラムダ）と書きます。今回の制約は等式なので、乗数の符号についての条件は要りません。
#
# $$
# \mathcal{L}(\mathbf{a}, \lambda) = \mathbf{a}^\top S \mathbf{a} - \lambda (\mathbf{a}^\top \mathbf{a} - 1)
# $$
#
# この関数の勾配を 0 と置きます。第 1 項の勾配は $2 S \mathbf{a}$ でした。$\mathbf{a}^\top \mathbf{a}$ は成分の二乗の和なので、$x^2$ の微分が $2 x$ になるのと同じで、勾配は $2 \mathbf{a}$ です。
#
# $$
# 2 S \mathbf{a} - 2 \lambda \mathbf{a} = \mathbf{0} \quad \Longrightarrow \quad S \mathbf{a} = \lambda \mathbf{a}
# $$
#
# これは、[固有ベクトル](A2_linear_algebra.ipynb#eigen)の定義そのものです。$S$ を掛けても方向が変わらないベクトルが固有ベクトルで、その倍率 $\lambda$ が固有値でした。ただし、固有ベクトルは 1 本ではありません。図でも、円の上で最も低い 116.6 度の地点で、やはり矢印の向きがそろいます。どれを選べばよいかを知るために、$S \mathbf{a} = \lambda \mathbf{a}$ を分散の式に代入しましょう。最後の等号では、$\mathbf{a}^\top \mathbf{a} = 1$ を使います。
#
# $$
# \mathrm{Var}(\mathbf{s}) = \mathbf{a}^\top (S \mathbf{a}) = \lambda \, \mathbf{a}^\top \mathbf{a} = \lambda
# $$
#
# 固有値は、得点の分散そのものでした。したがって、最良の方向は、分散共分散行列の最大の固有値に対応する固有ベクトルです。この方向を第 1 **主成分**（principal component）といい、PC1 と略します。

# %% [markdown] lang="en" section="eigen"
# ## The students' components, by hand
#
# Take a pencil, and follow [the recipe of chapter A2](A2_linear_algebra.ipynb#eigen). With the [identity matrix](A2_linear_algebra.ipynb#inverse) $I$, move everything to the left: $(S - \lambda I) \mathbf{a} = \mathbf{0}$. The matrix $S - \lambda I$ has the rows $(5 - \lambda, 2)$ and $(2, 2 - \lambda)$. There is a solution other than zero only if its [determinant](A2_linear_algebra.ipynb#determinant), $\det$, is zero:
#
# $$
# \begin{aligned}
# \det (S - \lambda I) &= (5 - \lambda)(2 - \lambda) - 2 \cdot 2 \\
# &= \lambda^2 - 7 \lambda + 6 \\
# &= (\lambda - 6)(\lambda - 1) = 0
# \end{aligned}
# $$
#
# The eigenvalues are $\lambda_1 = 6$ and $\lambda_2 = 1$, the top and the bottom that the sliders found. As a check, they must add up to the diagonal's sum, the **trace** (トレース), here $5 + 2$.
#
# For $\lambda = 6$, the first row of the equation reads $-a_1 + 2 a_2 = 0$. Choosing $a_2 = 1$ gives the direction $(2, 1)$, and dividing by its length, $\sqrt{2^2 + 1^2}$, gives $\mathbf{a}_1 = (2, 1) / \sqrt{5}$. (On a bold letter, the subscript numbers the component.) For $\lambda = 1$, the row reads $4 a_1 + 2 a_2 = 0$, so $\mathbf{a}_2 = (-1, 2) / \sqrt{5}$.

# %% [markdown] lang="ja"
# ## 主成分を手計算で求める
#
# 鉛筆を持って、[A2 章の手順](A2_linear_algebra.ipynb#eigen)で計算しましょう。[単位行列](A2_linear_algebra.ipynb#inverse) $I$ を使って $S \mathbf{a} = \lambda \mathbf{a}$ を左辺にまとめると、$(S - \lambda I) \mathbf{a} = \mathbf{0}$ です。$S - \lambda I$ は、1 行目が $(5 - \lambda, 2)$、2 行目が $(2, 2 - \lambda)$ の行列です。$\mathbf{a} = \mathbf{0}$ 以外の解があるのは、その[行列式](A2_linear_algebra.ipynb#determinant) $\det$ が 0 のときだけです。この条件を固有方程式といいます。
#
# $$
# \begin{aligned}
# \det (S - \lambda I) &= (5 - \lambda)(2 - \lambda) - 2 \cdot 2 \\
# &= \lambda^2 - 7 \lambda + 6 \\
# &= (\lambda - 6)(\lambda - 1) = 0
# \end{aligned}
# $$
#
# 固有値は $\lambda_1 = 6$ と $\lambda_2 = 1$ で、スライダーで見た最大値と最小値に一致します。固有値の和は、対角成分の和である**トレース**（trace）に必ず等しいので、検算に使えます。ここでは $5 + 2$ です。
#
# $\lambda = 6$ を代入すると、$(S - \lambda I) \mathbf{a} = \mathbf{0}$ の 1 行目は $-a_1 + 2 a_2 = 0$ です。$a_2 = 1$ と置けば、方向は $(2, 1)$ とわかります。その長さ $\sqrt{2^2 + 1^2}$ で割って、 $\mathbf{a}_1 = (2, 1) / \sqrt{5}$ を得ます（太字に付けた添字は、主成分の番号です）。$\lambda = 1$ では、1 行目が $4 a_1 + 2 a_2 = 0$ となるので、$\mathbf{a}_2 = (-1, 2) / \sqrt{5}$ です。

# %%
a1 = np.array([2, 1]) / np.sqrt(5)
s = grades_bar @ a1
print(f"scores {s.round(2)}, variance {s.var():.2f}")
#: scores {s.round(2)}, variance {s.var():.2f} => 得点 {s.round(2)}、分散 {s.var():.2f}

# %% [markdown] lang="en"
# The variance is 6, as promised. The best single number counts math twice as much as physics.

# %% [markdown] lang="ja"
# 得点の分散は、確かに固有値と同じ 6 です。数値を 1 つだけ残すなら、数学に物理の 2 倍の重みを付けて足すのが最良だとわかりました。

# %% [markdown] lang="en" section="components"
# ## More components, and how much each holds
#
# A second number should add something new, so we look for the largest variance among the directions at right angles to $\mathbf{a}_1$. The eigenvectors of a symmetric matrix are already at right angles, as $(2, 1)$ and $(-1, 2)$ are. So the second component is the eigenvector with the second largest eigenvalue, and so on, up to all $d$.
#
# That is the whole algorithm: center, form $S$, and sort its eigenvectors. `np.linalg.eigh` finds them for a symmetric matrix. It returns the eigenvalues from the *smallest* up and the eigenvectors as *columns*, so we reverse both with the [slice](A1_numpy_and_pandas.ipynb#indexing) `::-1`.
#
# One detail remains. The vector $-\mathbf{a}$ lies on the same line as $\mathbf{a}$, and has the same variance, so the sign of a component is arbitrary. To compare results we follow scikit-learn's rule, which makes each component's entry of largest size positive. In each column, `fix_signs` finds that entry's row with `argmax`, and flips the column if the entry is negative.

# %% [markdown] lang="ja"
# ## 第 2 主成分以降と寄与率
#
# 2 つ目の数値には、1 つ目にない情報をもたせたいところです。そこで、$\mathbf{a}_1$ と直交する（直角に交わる）方向の中から、分散が最大のものを探します。対称行列の固有ベクトルは、$(2, 1)$ と $(-1, 2)$ のように、もともと互いに直交しています。そのため、第 2 主成分は、2 番目に大きい固有値の固有ベクトルになります。同じようにして、第 $d$ 主成分までが決まります。
#
# 主成分分析の手順は、中心化して、$S$ を作り、その固有ベクトルを固有値の大きい順に並べる、これだけです。対称行列の固有ベクトルは、`np.linalg.eigh` で求まります。この関数は、固有値を小さい順に返し、固有ベクトルを行列の列として返します。どちらも[スライス](A1_numpy_and_pandas.ipynb#indexing) `::-1` で逆順に並べ替えましょう。
#
# 細かい点が 1 つあります。$-\mathbf{a}$ は $\mathbf{a}$ と同じ直線上にあり、分散も同じです。つまり、主成分の符号はどちらでもかまいません。結果を比べやすいように、ここでは scikit-learn の規則に合わせて、ベクトルの要素のうち、絶対値が最大のものが正になるようにします。次の `fix_signs` は、列ごとに、その要素がある行を `argmax` で探し、負なら列全体の符号を反転します。


# %% tags=["definition"]
def fix_signs(A: Array) -> Array:
    A = A.copy()
    for j in range(A.shape[1]):
        row = np.abs(A[:, j]).argmax()
        if A[row, j] < 0:
            A[:, j] = -A[:, j]
    return A


# %% tags=["definition"]
def pca_by_eigen(X: Array) -> tuple[Array, Array]:
    lam, A = np.linalg.eigh(covariance_matrix(X))
    return lam[::-1], fix_signs(A[:, ::-1])


# %%
lam, A = pca_by_eigen(grades)
print(lam)
print(A)

# %% [markdown] lang="en"
# `lam` holds our 6 and 1, and the columns of $A$ are our $\mathbf{a}_1$ and $\mathbf{a}_2$, since $2 / \sqrt{5} \approx 0.894$. So $Z = \bar{X} A$ holds every row's scores on every component. What does this product do to the data? Here is a larger class of 300 students. Compare the shapes in the two panels.

# %% [markdown] lang="ja"
# `lam` には、手計算と同じ 6 と 1 が入っています。$2 / \sqrt{5} \approx 0.894$ なので、行列 $A$ の 2 つの列も、$\mathbf{a}_1$、$\mathbf{a}_2$ と一致します。$Z = \bar{X} A$ を計算すれば、全員の得点が、主成分ごとに 1 列ずつ並びます。この積で、データはどう変わるのでしょうか。学生を 300 人に増やした例で、左右の図の形を見比べてください。

# %% tags=["fold"] alt_en="A slanted cloud with two perpendicular arrows, and the same cloud turned so that the arrows lie along the axes." alt_ja="直交する 2 本の矢印を重ねた斜めの分布と、矢印が座標軸に重なるように回転した同じ分布。"
# Figure: grades and scores
assert_allclose(lam, [6, 1])
assert_allclose(A, np.array([[2, -1], [1, 2]]) / np.sqrt(5))
noise = np.random.default_rng(0).normal(size=(300, 2))
cloud = (noise - noise.mean(axis=0)) * np.sqrt(lam) @ A.T
lam_cloud, A_cloud = pca_by_eigen(cloud)
assert_allclose(
    covariance_matrix(cloud @ A_cloud), np.diag(lam_cloud), atol=1e-12
)

title = "PCA turns the data until it lies along the axes"
left, right = helpers.panels(title, ["grades", "scores"], height=3.6)
for ax, turn in [(left, np.eye(2)), (right, A_cloud)]:
    points = cloud @ turn
    helpers.plot_fit(points[:, 0], points[:, 1], ax=ax)
    for j in range(2):
        tip = 2 * np.sqrt(lam_cloud[j]) * A_cloud[:, j] @ turn
        ax.arrow(
            0, 0, tip[0], tip[1], width=0.12, length_includes_head=True,
            zorder=3, color=helpers.COLORS[j], label=f"PC{j + 1}",
        )  # fmt: skip
    ax.set(xlim=(-10, 10), ylim=(-5.5, 5.5), aspect="equal")
left.set(xlabel="math (centered)", ylabel="physics (centered)")
right.set(xlabel="score on PC1", ylabel="score on PC2")
helpers.show()
#: Figure: grades and scores => 図: 試験の点数と主成分得点
#: PCA turns the data until it lies along the axes => 主成分分析は、データを座標軸に沿う向きに回転する
#: grades => 試験の点数
#: scores => 主成分得点
#: math (centered) => 数学（中心化した点数）
#: physics (centered) => 物理（中心化した点数）
#: score on PC1 => 第 1 主成分の得点
#: score on PC2 => 第 2 主成分の得点

# %% [markdown] lang="en"
# The shape is the same: PCA only turns the data (or mirrors it). But the upward slant has gone. Is that always so? The covariance of the scores on two different components $j$ and $k$ is their mean product. Rearrange it as we did the variance, use $S \mathbf{a}_k = \lambda_k \mathbf{a}_k$, and recall that vectors at right angles have the dot product 0:
#
# $$
# \frac{1}{n} (\bar{X} \mathbf{a}_j)^\top (\bar{X} \mathbf{a}_k) = \mathbf{a}_j^\top S \mathbf{a}_k = \lambda_k \, \mathbf{a}_j^\top \mathbf{a}_k = 0
# $$
#
# So the scores are always uncorrelated. Here is their covariance matrix for the four students.

# %% [markdown] lang="ja"
# 形はまったく同じです。主成分分析は、データを回転（または反転）するだけなのです。ただし、右の図では、右上がりの傾向が消えています。いつでもそうなるのでしょうか。異なる主成分 $j$ と $k$ について、得点の共分散、つまり積の平均を計算してみます。分散のときと同じように変形してから、$S \mathbf{a}_k = \lambda_k \mathbf{a}_k$ を代入します。最後は、直交するベクトルの内積が 0 であることを使います。
#
# $$
# \frac{1}{n} (\bar{X} \mathbf{a}_j)^\top (\bar{X} \mathbf{a}_k) = \mathbf{a}_j^\top S \mathbf{a}_k = \lambda_k \, \mathbf{a}_j^\top \mathbf{a}_k = 0
# $$
#
# 得点どうしは、必ず無相関になるとわかりました。4 人の例で、得点の分散共分散行列を見てみましょう。

# %%
Z = grades_bar @ A
covariance_matrix(Z).round(3) + 0  # adding 0 turns a -0 into 0
#: adding 0 turns a -0 into 0 => 0 を足すのは、-0 という表示を避けるため

# %% [markdown] lang="en"
# The covariance of 2 has become 0, and the diagonal holds the eigenvalues.
#
# ### Contribution ratios
#
# The features' variances add up to the points' mean squared distance from the center. For the students, the squared distances are 13, 1, 5 and 9, and their mean is 7. Turning changes no such distance, so this total variance stays the same: $5 + 2$ before, and $6 + 1$ after. Each component's share of this total is its **contribution ratio** (寄与率), or explained variance ratio, $c_k$. The share of the first $k$ together is the **cumulative contribution ratio** (累積寄与率), $r_k$:
#
# $$
# c_k = \frac{\lambda_k}{\lambda_1 + \cdots + \lambda_d}, \qquad r_k = c_1 + \cdots + c_k
# $$
#
# For the four students, one number keeps $c_1 = 6/7$, or 85.7%. A common rule keeps the fewest components for which $r_k$ reaches 80% or 90%.
#
# scikit-learn's `PCA` centers the data itself. It stores the components as the *rows* of `components_`, and `transform` gives the scores. Its variances, `explained_variance_`, [divide by $n - 1$](A4_probability.ipynb#samples), so here they are $4/3$ of ours. That changes neither the directions nor the ratios, `explained_variance_ratio_`.

# %% [markdown] lang="ja"
# 2 だった共分散が 0 になり、対角には固有値が並んでいます。
#
# ### 寄与率
#
# 各変数の分散を合計すると、中心から各点までの距離の二乗の平均になります。4 人の距離の二乗は 13、1、5、9 で、平均は確かに 7 です。回転してもこの距離は変わらないので、分散の合計も変わりません。4 人の例では、回転の前が $5 + 2$、後が $6 + 1$ です。この合計のうち、第 $k$ 主成分が占める割合 $c_k$ を**寄与率**（きよりつ、contribution ratio）といいます。第 $k$ 主成分までの寄与率の合計 $r_k$ が、**累積寄与率**（cumulative contribution ratio）です。
#
# $$
# c_k = \frac{\lambda_k}{\lambda_1 + \cdots + \lambda_d}, \qquad r_k = c_1 + \cdots + c_k
# $$
#
# 4 人の例では $c_1 = 6/7$ なので、数値 1 つで分散の 85.7% を残せます。残す主成分の数は、$r_k$ が 80% や 90% に達するところまで、と決めるのが一般的です。
#
# scikit-learn の `PCA` と比べましょう。`PCA` は中心化も内部で行い、主成分を `components_` に、列ではなく行として持ちます。得点は `transform` で求まります。分散 `explained_variance_` は [$n - 1$ で割ります](A4_probability.ipynb#samples)ので、この例では `lam` の $4/3$ 倍になります。主成分の方向や、寄与率 `explained_variance_ratio_` は変わりません。

# %%
pca = PCA().fit(grades)
assert_allclose(pca.components_, A.T)
assert_allclose(pca.explained_variance_, lam * 4 / 3)
assert_allclose(pca.transform(grades), Z)
pca.explained_variance_ratio_

# %% [markdown] lang="en"
# Everything agrees, and the ratios are our $6/7$ and $1/7$.

# %% [markdown] lang="ja"
# 主成分も得点も一致しました。寄与率も、手計算と同じ $6/7$ と $1/7$ です。

# %% [markdown] lang="en" tags=["deeper"]
# ### Why the second component is an eigenvector too
#
# The second component has two constraints: length 1, and $\mathbf{a}^\top \mathbf{a}_1 = 0$, which says that it is at right angles to the first. The second constraint gets a multiplier of its own, $\nu$. Since the gradient of $\mathbf{a}^\top \mathbf{a}_1$ is $\mathbf{a}_1$,
#
# $$
# \begin{aligned}
# \mathcal{L} &= \mathbf{a}^\top S \mathbf{a} - \lambda (\mathbf{a}^\top \mathbf{a} - 1) - \nu \, \mathbf{a}^\top \mathbf{a}_1 \\
# \nabla \mathcal{L} &= 2 S \mathbf{a} - 2 \lambda \mathbf{a} - \nu \, \mathbf{a}_1 = \mathbf{0}
# \end{aligned}
# $$
#
# Multiply the second line by $\mathbf{a}_1^\top$ from the left. The middle term vanishes by the constraint. So does the first, because $S$ is symmetric: $\mathbf{a}_1^\top S \mathbf{a} = (S \mathbf{a}_1)^\top \mathbf{a} = \lambda_1 \mathbf{a}_1^\top \mathbf{a} = 0$. What remains is $\nu = 0$, and we are back at $S \mathbf{a} = \lambda \mathbf{a}$. With $\mathbf{a}_1$ ruled out, the best that is left is the second largest eigenvalue. The argument repeats for the third. Being variances, the eigenvalues are never negative.
#
# The covariance matrix of $Z$ is $A^\top S A$, and we saw that it has the eigenvalues on its diagonal and zeros elsewhere. Call it $\Lambda$. In the words of [chapter A2](A2_linear_algebra.ipynb#eigen), PCA diagonalizes the covariance matrix: $S = A \Lambda A^\top$.

# %% [markdown] lang="ja"
# ### 第 2 主成分も固有ベクトルになる理由
#
# 第 2 主成分には、制約が 2 つあります。長さが 1 であることと、第 1 主成分と直交すること、つまり $\mathbf{a}^\top \mathbf{a}_1 = 0$ です。2 つ目の制約にも、乗数 $\nu$（ニュー）を付けます。$\mathbf{a}^\top \mathbf{a}_1$ の勾配は $\mathbf{a}_1$ なので、次のようになります。
#
# $$
# \begin{aligned}
# \mathcal{L} &= \mathbf{a}^\top S \mathbf{a} - \lambda (\mathbf{a}^\top \mathbf{a} - 1) - \nu \, \mathbf{a}^\top \mathbf{a}_1 \\
# \nabla \mathcal{L} &= 2 S \mathbf{a} - 2 \lambda \mathbf{a} - \nu \, \mathbf{a}_1 = \mathbf{0}
# \end{aligned}
# $$
#
# 2 行目の式に、左から $\mathbf{a}_1^\top$ を掛けてみましょう。第 2 項は、制約により消えます。$S$ は対称なので $\mathbf{a}_1^\top S \mathbf{a} = (S \mathbf{a}_1)^\top \mathbf{a} = \lambda_1 \mathbf{a}_1^\top \mathbf{a} = 0$ となり、第 1 項も消えます。残るのは $\nu = 0$ で、結局 $S \mathbf{a} = \lambda \mathbf{a}$ に戻ります。$\mathbf{a}_1$ はもう選べないので、2 番目に大きい固有値を選ぶのが最良です。第 3 主成分以降も同様です。なお、固有値は分散なので、負になることはありません。
#
# $Z$ の分散共分散行列は $A^\top S A$ と書けます。先ほど見たとおり、対角に固有値が並び、ほかの成分が 0 の行列です。これを $\Lambda$ と書きます。[A2 章](A2_linear_algebra.ipynb#eigen)の言葉でいえば、主成分分析とは、分散共分散行列の固有値分解 $S = A \Lambda A^\top$ のことです。

# %%
assert_allclose(A @ np.diag(lam) @ A.T, S)

# %% [markdown] lang="en" section="reconstruction"
# ## Dropping components, and going back
#
# Turning loses nothing. The reduction comes when we keep only the first $k$ scores. Here are 25 made-up students with three grades each, and $k = 2$. The first two components span a plane. Look at how far the points are from it.

# %% [markdown] lang="ja"
# ## 主成分を捨てる、元に戻す
#
# 回転するだけなら、何も失われません。次元が減るのは、第 $k$ 主成分までの得点を残して、あとを捨てるときです。3 科目の試験を受けた架空の学生 25 人で、$k = 2$ としてみましょう。第 1 主成分と第 2 主成分で、平面が 1 つ決まります。各点が、その平面からどれくらい離れているかを見てください。

# %% tags=["fold"] alt_en="Left: points in three dimensions, each joined by a short perpendicular to its projection on the tilted plane of two components. Right: that plane seen from the front, with the same projections." alt_ja="左は、3 次元の点と、2 つの主成分で決まる傾いた平面。各点から平面上の射影へ短い垂線が下りている。右は、その平面を正面から見た図。"
# Figure: from three dimensions to two
from typing import Any

mixing = np.array([[2.8, 0.5, 1.0], [-0.4, 2.0, 0.6], [-0.2, -0.2, 0.9]])
three = np.random.default_rng(3).uniform(-1.7, 1.7, size=(25, 3)) @ mixing
three = three - three.mean(axis=0)
lam_three, A_three = pca_by_eigen(three)
plane = A_three[:, :2]
flat = three @ plane
feet = flat @ plane.T
on_plane = lam_three[:2].sum() / lam_three.sum()
assert on_plane > 0.9 and np.all(np.abs(flat) < [6, 4.5])

title = f"The plane of two components keeps {on_plane:.0%} of the variance"
subtitles = ["three grades (centered)", "the plane, from the front"]
left, right = helpers.panels(
    title, subtitles, "math", "English", zlabel=["physics", ""], height=4.8
)
space: Any = left
u, v = np.meshgrid([-6, 6], [-4.5, 4.5])
corners = np.stack([u, v], axis=2) @ plane.T
space.plot_surface(*corners.T, color=helpers.BLUE, alpha=0.15, shade=False)
for point, foot in zip(three, feet):
    space.plot(*np.column_stack([point, foot]), color=helpers.ORANGE, lw=1.4)
space.plot(*three.T, "ko", markersize=3.5, label="students")
space.plot(*feet.T, "s", color=helpers.BLUE, markersize=3, label="projections")
right.plot(flat[:, 0], flat[:, 1], "s", color=helpers.BLUE, markersize=4)
for j, (length, style) in enumerate([(6, "-"), (4.5, "--")]):
    ends = np.array([-length, length])
    look: Any = {"color": helpers.GREEN, "linestyle": style, "linewidth": 1.2}
    space.plot(*np.outer(plane[:, j], ends), label=f"PC{j + 1}", **look)
    right.plot(*np.outer(np.eye(2)[j], ends), **look)
space.set(xlim=(-6, 6), ylim=(-6, 6), zlim=(-3.5, 3.5), aspect="equal")
space.set(xticks=[-5, 0, 5], yticks=[-5, 0, 5], zticks=[-3, 3])
space.view_init(32, -76)
space.zaxis.labelpad = -4
right.set(xlabel="score on PC1", ylabel="score on PC2", aspect="equal")
right.set(xlim=(-6, 6), ylim=(-4.5, 4.5), facecolor=(helpers.BLUE, 0.15))
helpers.show()
#: Figure: from three dimensions to two => 図: 3 次元から 2 次元へ
#: The plane of two components keeps {on_plane:.0%} of the variance => 2 つの主成分で決まる平面に、分散の {on_plane:.0%} が残る
#: three grades (centered) => 3 科目の点数（中心化済み）
#: the plane, from the front => 平面を正面から見た図
#: math => 数学
#: physics => 物理
#: English => 英語
#: students => 学生
#: projections => 射影
#: score on PC1 => 第 1 主成分の得点
#: score on PC2 => 第 2 主成分の得点

# %% [markdown] lang="en"
# The points lie close to the plane, so the flat map on the right is a good summary. Only the short orange gaps are lost.
#
# The map also tells us the way back. Start at the mean, and walk along each component as far as the score $z_{ij}$ of row $i$ on component $j$ says. We arrive at the blue projection, the point's **reconstruction** (再構成):
#
# $$
# \hat{\mathbf{x}}_i = \boldsymbol{\mu} + z_{i1} \mathbf{a}_1 + \cdots + z_{ik} \mathbf{a}_k
# $$
#
# Try it on the first of our four students, with $k = 1$. The score is $(3 \cdot 2 + 2 \cdot 1) / \sqrt{5} = 8 / \sqrt{5}$ and $\mathbf{a}_1 = (2, 1) / \sqrt{5}$, so we get $(6, 5) + \frac{8}{5} (2, 1) = (9.2, 6.6)$, against the true $(9, 7)$. In code, `A_k` holds the first $k$ columns of $A$, and `Z @ A_k.T` does the sum for every row.

# %% [markdown] lang="ja"
# どの点も平面の近くにあるので、右の平らな地図だけで、元のデータの様子がよくわかります。失われるのは、オレンジの短い線分の分だけです。
#
# この地図から、元の空間に戻ることもできます。$i$ 番目のデータの、第 $j$ 主成分の得点を $z_{ij}$ とします。平均の位置から出発して、各主成分の方向に得点の分だけ進むと、青い射影の点に着きます。これを**再構成**（reconstruction）といいます。
#
# $$
# \hat{\mathbf{x}}_i = \boldsymbol{\mu} + z_{i1} \mathbf{a}_1 + \cdots + z_{ik} \mathbf{a}_k
# $$
#
# 4 人の例の 1 人目で、$k = 1$ として試しましょう。得点は $(3 \cdot 2 + 2 \cdot 1) / \sqrt{5} = 8 / \sqrt{5}$、主成分は $\mathbf{a}_1 = (2, 1) / \sqrt{5}$ なので、再構成した点数は $(6, 5) + \frac{8}{5} (2, 1) = (9.2, 6.6)$ です。実際の点数 $(9, 7)$ に近い値になりました。次のコードの `A_k` は、$A$ の最初の $k$ 列です。`Z @ A_k.T` で、上の式の和を全員分まとめて計算します。


# %% tags=["definition"]
def reconstruct(X: Array, mu: Array, A_k: Array) -> Array:
    Z = (X - mu) @ A_k
    return mu + Z @ A_k.T


# %%
rebuilt = reconstruct(grades, grades.mean(axis=0), A[:, :1])
squared_gaps = np.sum((grades - rebuilt) ** 2, axis=1)
print(f"student 1: {rebuilt[0]}, mean squared gap: {squared_gaps.mean():.2f}")
#: student 1: {rebuilt[0]}, mean squared gap: {squared_gaps.mean():.2f} => 1 人目: {rebuilt[0]}、ずれの二乗の平均: {squared_gaps.mean():.2f}

# %% [markdown] lang="en"
# The reconstruction is our (9.2, 6.6). The mean squared gap is the **reconstruction error** (再構成誤差). It is 1, the eigenvalue that we dropped, and that is no accident. A gap stands at right angles to the line, so by Pythagoras' theorem, score² + gap² is the point's squared distance from the center. Averaged over the points, this says that kept + lost is the total variance, the slider's 7. We kept the first $k$ eigenvalues, so we lost the rest:
#
# $$
# \frac{1}{n} \sum_{i=1}^{n} \lVert \mathbf{x}_i - \hat{\mathbf{x}}_i \rVert^2 = \lambda_{k+1} + \cdots + \lambda_d
# $$
#
# So keeping the most variance and passing closest to the points are the same goal. Regression also draws a line close to the points, but it measures its gaps along the target's axis, not at right angles.

# %% [markdown] lang="ja"
# 1 人目の再構成は、手計算と同じ (9.2, 6.6) です。ずれの長さを二乗して平均した値を、**再構成誤差**（reconstruction error）といいます。ここでは 1 で、捨てた固有値と同じです。これは偶然ではありません。ずれは直線に垂直なので、三平方の定理により、得点の二乗とずれの二乗を足すと、中心からその点までの距離の二乗になります。全員について平均すれば、残る分と失われる分の和は、分散の合計に等しいとわかります。これが、スライダーで見た 7 の正体です。残る分は第 $k$ 主成分までの固有値の和ですから、失われる分は、それ以外の固有値の和になります。
#
# $$
# \frac{1}{n} \sum_{i=1}^{n} \lVert \mathbf{x}_i - \hat{\mathbf{x}}_i \rVert^2 = \lambda_{k+1} + \cdots + \lambda_d
# $$
#
# つまり、分散を最も多く残すことと、点の最も近くを通ることは、同じ目標の言い換えです。回帰でも点の近くを通る直線を求めますが、回帰では、ずれを直線に垂直にではなく、目的変数の軸に平行に測ります。

# %% [markdown] lang="en" tags=["deeper"]
# ### Could another plane keep more?
#
# We chose the components one at a time. Could $k$ perpendicular axes, chosen together, do better? Take any unit vector $\mathbf{b}$, and write it as a sum of the components, with the coefficients $b_j = \mathbf{a}_j^\top \mathbf{b}$, its projections on them. Its scores are then a sum of the components' scores. Those are uncorrelated, so [their variances add](A4_probability.ipynb#covariance), each times the square of its coefficient:
#
# $$
# \mathbf{b}^\top S \mathbf{b} = b_1^2 \lambda_1 + \cdots + b_d^2 \lambda_d
# $$
#
# The $b_j^2$ add up to 1, the squared length of $\mathbf{b}$. So an axis has a budget of 1 to share among the eigenvalues. For the students, math alone is $\mathbf{b} = (1, 0)$, with $b_1 = 2 / \sqrt{5}$ and $b_2 = -1 / \sqrt{5}$. It has the shares $4/5$ and $1/5$, and keeps $\frac{4}{5} \cdot 6 + \frac{1}{5} \cdot 1 = 5$.
#
# With $k$ perpendicular axes, the budget is $k$. But no eigenvalue can get more than 1 in all, because its total share is the squared length of the projection of $\mathbf{a}_j$ on those axes, and a projection is never longer than the vector. The best we can do is to give 1 to each of the $k$ largest eigenvalues. That is just what the first $k$ components do.

# %% [markdown] lang="ja"
# ### もっとよい平面はないのか
#
# ここまでは、主成分を 1 本ずつ選んできました。直交する $k$ 本の軸をまとめて選べば、もっと多くの分散を残せるのでしょうか。長さ 1 のベクトル $\mathbf{b}$ を好きにとり、各主成分に係数 $b_j = \mathbf{a}_j^\top \mathbf{b}$ を掛けた和として表します。$b_j$ は、$\mathbf{b}$ を第 $j$ 主成分に射影した位置です。すると、$\mathbf{b}$ の方向の得点も、各主成分の得点に同じ係数を掛けた和になります。得点どうしは無相関なので、[和の分散は分散の和](A4_probability.ipynb#covariance)です。$b_j$ 倍した得点の分散は $b_j^2 \lambda_j$ なので、次のようになります。
#
# $$
# \mathbf{b}^\top S \mathbf{b} = b_1^2 \lambda_1 + \cdots + b_d^2 \lambda_d
# $$
#
# $b_j^2$ の合計は、$\mathbf{b}$ の長さの二乗なので 1 です。つまり、軸を 1 本選ぶことは、合計 1 の持ち点を固有値に配ることにあたります。4 人の例で数学だけを残す軸 $\mathbf{b} = (1, 0)$ では、$b_1 = 2 / \sqrt{5}$、$b_2 = -1 / \sqrt{5}$ です。$4/5$ と $1/5$ を配るので、残る分散は $\frac{4}{5} \cdot 6 + \frac{1}{5} \cdot 1 = 5$ です。
#
# 直交する軸が $k$ 本あれば、持ち点は $k$ になります。ただし、1 つの固有値に配れるのは、合わせて 1 までです。配られる量は、$\mathbf{a}_j$ をそれらの軸に射影した長さの二乗で、射影が元のベクトルより長くなることはないからです。したがって、大きいほうから $k$ 個の固有値に 1 ずつ配るのが最良です。第 $k$ 主成分までを選ぶと、ちょうどそうなります。

# %% [markdown] lang="en"
# ### Handwritten digits
#
# Images let us see a reconstruction. Each of these 1797 digits has 8 × 8 pixels, so it is a point in 64 dimensions. A component has 64 entries too, and can itself be drawn as an image. Red shows where a positive score adds ink to the mean image, and blue where it takes ink away.

# %% [markdown] lang="ja"
# ### 手書き数字
#
# 画像を使うと、再構成の様子を目で確かめられます。次のデータは、1797 枚の手書き数字です。1 枚は 8 × 8 画素なので、64 次元空間の 1 点にあたります。主成分も 64 個の数の並びなので、画像として表示できます。得点が正のとき、平均の画像にインクを足す場所が赤、インクを減らす場所が青です。

# %%
pixels = helpers.load_dataset("digits").drop(columns="digit").to_numpy()
mean_digit = pixels.mean(axis=0)
lam_digits, A_digits = pca_by_eigen(pixels)

# %% tags=["fold"] alt_en="The blurred mean digit, and six components as red and blue images. The early ones have broad strokes; the 40th is speckled." alt_ja="ぼやけた平均の画像と、赤と青で示した 6 つの主成分。上位の主成分は太い筆跡のような模様で、第 40 主成分は細かいまだら模様になる。"
# Figure: the components as images
assert pixels.shape == (1797, 64)
digit_ratios = lam_digits / lam_digits.sum()
shown = [1, 2, 3, 4, 10, 40]
subtitles = ["mean"] + [f"PC{k}: {digit_ratios[k - 1]:.1%}" for k in shown]
title = "Each component is a pattern to add to the mean"
axes = helpers.panels(title, subtitles, height=2)
axes[0].imshow(mean_digit.reshape(8, 8), cmap="gray_r")
for ax, k in zip(axes[1:], shown):
    pattern = A_digits[:, k - 1].reshape(8, 8)
    ax.imshow(pattern, cmap="RdBu_r", vmin=-0.45, vmax=0.45)
for ax in axes:
    ax.set_axis_off()
helpers.show()
#: Figure: the components as images => 図: 主成分を画像として見る
#: mean => 平均
#: Each component is a pattern to add to the mean => 主成分は、平均の画像に足していく模様

# %% [markdown] lang="en"
# The first components are broad strokes, and the late ones are specks with tiny contribution ratios. Now rebuild digits from $k$ scores each. How few do you need to read all ten?

# %% [markdown] lang="ja"
# 上位の主成分は、太い筆跡のような模様です。下位の主成分は細かいまだら模様で、寄与率はごくわずかです。では、1 枚あたり $k$ 個の得点から、数字を再構成してみましょう。10 種類の数字をすべて読み取るには、得点がいくつ必要でしょうか。


# %% tags=["fold"] alt_en="The digits 0 to 9, and below them their blurrier reconstructions from ten components." alt_ja="0 から 9 の手書き数字と、その下に並べた、10 個の主成分から再構成したややぼやけた画像。"
# Figure: digits rebuilt from k scores
def draw_digits(k: int = 10) -> None:
    rebuilt = reconstruct(pixels[:10], mean_digit, A_digits[:, :k])
    kept = digit_ratios[:k].sum()
    title = f"With {k} of 64 components, {kept:.1%} of the variance is kept"
    subtitles = ["original", "reconstructed"]
    axes = helpers.panels(title, subtitles, rows=2, height=2.7)
    for ax, images in zip(axes, [pixels[:10], rebuilt]):
        strip = np.hstack(list(images.reshape(10, 8, 8)))
        ax.imshow(strip, cmap="gray_r", vmin=0, vmax=16)
        ax.set_axis_off()
    helpers.show()


assert round(100 * digit_ratios[:10].sum(), 1) == 73.8
gaps = pixels - reconstruct(pixels, mean_digit, A_digits[:, :10])
assert_allclose(np.sum(gaps**2, axis=1).mean(), lam_digits[10:].sum())
helpers.sliders(draw_digits, {"k": "components k"}, k=range(65))
#: Figure: digits rebuilt from k scores => 図: k 個の得点から再構成した数字
#: With {k} of 64 components, {kept:.1%} of the variance is kept => 64 個のうち {k} 個の主成分で、分散の {kept:.1%} が残る
#: original => 元の画像
#: reconstructed => 再構成した画像
#: components k => 主成分の数 k

# %% [markdown] lang="en"
# Ten numbers in place of 64 keep 73.8% of the variance, and the shapes are blurred but mostly there. scikit-learn reconstructs with `inverse_transform`. Given a fraction, its `PCA` keeps just enough components to pass that cumulative ratio.

# %% [markdown] lang="ja"
# 64 個の数値を 10 個に減らしても、分散の 73.8% が残ります。ぼやけてはいますが、形はおおむね保たれています。scikit-learn では、`inverse_transform` で再構成します。また、`PCA` に 0 と 1 の間の小数を渡すと、累積寄与率がその値を超えるところまで、主成分を残してくれます。

# %%
pca = PCA(0.9).fit(pixels)
ours = reconstruct(pixels, mean_digit, A_digits[:, : pca.n_components_])
assert_allclose(ours, pca.inverse_transform(pca.transform(pixels)), atol=1e-8)
print(f"90% of the variance takes {pca.n_components_} components")
#: 90% of the variance takes {pca.n_components_} components => 分散の 90% を残すのに必要な主成分は {pca.n_components_} 個

# %% [markdown] lang="en"
# The two reconstructions agree, and a third of the numbers is enough for 90%.

# %% [markdown] lang="ja"
# 再構成の結果は一致しました。元の 3 分の 1 ほどの個数の数値で、分散の 90% を残せます。

# %% [markdown] lang="en" section="svd"
# ## The same components from the SVD
#
# There is a second road, which never forms $S$. By the [singular value decomposition](A2_linear_algebra.ipynb#svd) (SVD), any matrix can be written as $U \Sigma V^\top$. The columns of $U$ have length 1 and are at right angles, so $U^\top U = I$, and the same holds for $V$. Here $\Sigma$ is not a sum, but a matrix with the singular values $\sigma_j$ on its diagonal and zeros elsewhere. Decompose the centered data in this way, and put it into $S$. Transposing reverses the order and leaves $\Sigma$ as it is, so $\bar{X}^\top = V \Sigma U^\top$. The $U$ in the middle cancels:
#
# $$
# \begin{aligned}
# S &= \frac{1}{n} \bar{X}^\top \bar{X} = \frac{1}{n} (V \Sigma U^\top)(U \Sigma V^\top) \\
# &= V \left( \frac{1}{n} \Sigma^2 \right) V^\top
# \end{aligned}
# $$
#
# This is the form of an [eigendecomposition](A2_linear_algebra.ipynb#eigen), with the eigenvectors outside and the eigenvalues in the middle. So the components are the columns of $V$, their variances are $\lambda_j = \sigma_j^2 / n$, and the scores are $Z = \bar{X} V = U \Sigma$. For the four students, the squared singular values must be $4 \cdot 6$ and $4 \cdot 1$.
#
# NumPy returns the singular values largest first, and gives $V^\top$, not $V$. `np.diag` makes $\Sigma$ from them. `full_matrices=False` stops it from padding $U$ to a huge $n \times n$ matrix.

# %% [markdown] lang="ja"
# ## 特異値分解で同じ主成分を求める
#
# $S$ を作らずに主成分を求める方法もあります。[特異値分解](A2_linear_algebra.ipynb#svd)（SVD）を使うと、どんな行列も、$U \Sigma V^\top$ という積に分解できます。$U$ の列は、長さが 1 で互いに直交するので、$U^\top U = I$ です。$V$ も同様です。この $\Sigma$ は総和の記号ではなく、対角に特異値 $\sigma_j$ を並べ、ほかを 0 とした行列（対角行列）です。中心化したデータ $\bar{X}$ をこの形に分解して、$S$ の式に代入します。転置すると積の順序が逆になり、$\Sigma$ は転置しても変わらないので、$\bar{X}^\top = V \Sigma U^\top$ です。すると、真ん中の $U^\top U$ が消えます。
#
# $$
# \begin{aligned}
# S &= \frac{1}{n} \bar{X}^\top \bar{X} = \frac{1}{n} (V \Sigma U^\top)(U \Sigma V^\top) \\
# &= V \left( \frac{1}{n} \Sigma^2 \right) V^\top
# \end{aligned}
# $$
#
# これは、両側に固有ベクトル、真ん中に固有値が並ぶ、[固有値分解](A2_linear_algebra.ipynb#eigen)の形です。したがって、主成分は $V$ の列、その分散は $\lambda_j = \sigma_j^2 / n$、得点は $Z = \bar{X} V = U \Sigma$ です。4 人の例なら、特異値の二乗は $4 \cdot 6$ と $4 \cdot 1$ になるはずです。
#
# NumPy は、特異値を大きい順に並べた配列を返します。`np.diag` で、これを $\Sigma$ に直せます。また、返すのは $V$ ではなく $V^\top$ です。`full_matrices=False` を省くと、$U$ に余分な列が補われて、$n \times n$ の巨大な行列になります。

# %%
U, sigma, Vt = np.linalg.svd(grades_bar, full_matrices=False)
assert_allclose(U @ np.diag(sigma), grades_bar @ Vt.T)
sigma**2

# %% [markdown] lang="en"
# They are 24 and 4. So the contribution ratios come from the *squares* of the singular values: $24 / 28 = 6/7$. Now we can write PCA a second time.

# %% [markdown] lang="ja"
# 予想どおり、24 と 4 です。寄与率は、特異値そのものではなく、その二乗の割合になります。ここでは $24 / 28 = 6/7$ です。これで、主成分分析をもう 1 通りに書けます。


# %% tags=["definition"]
def pca_by_svd(X: Array) -> tuple[Array, Array]:
    U, sigma, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return sigma**2 / len(X), fix_signs(Vt.T)


# %%
lam_svd, A_svd = pca_by_svd(grades)
assert_allclose(A_svd, PCA().fit(grades).components_.T)
lam_svd

# %% [markdown] lang="en"
# The same components, and the same 6 and 1. This road rounds less, because it does not square the data, and it is much cheaper when there are far more columns than rows. Such a table has few components anyway. Two points lie on a line and three in a plane, so $n$ rows give at most $n - 1$ components with a variance above zero.

# %% [markdown] lang="ja"
# 主成分は scikit-learn と一致し、分散も同じ 6 と 1 になりました。この方法は、データを二乗しないので丸め誤差が小さく、列の数が行の数よりずっと多い表では、計算量も少なくて済みます。そもそも、そのような表には、意味のある主成分が多くありません。2 点は必ず 1 本の直線上に、3 点は必ず 1 つの平面上にあります。同じように、$n$ 行のデータでは、分散が 0 でない主成分は多くても $n - 1$ 個です。


# %% [markdown] lang="en" part="task" section="cancer"
# ## Course task: 30 measurements of a tumor in two numbers
#
# The Wisconsin breast cancer data describes 569 tumors. Ten properties of the cell nuclei are each summarized in three ways: mean, standard error, and "worst" (the largest values). Malignant is coded as 1. The task is to compress these 30 features into two, and to see whether the diagnosis survives. First, look at the [correlations](01_linear_regression.ipynb#correlation) of the first four columns, [`iloc[:, :4]`](A1_numpy_and_pandas.ipynb#pandas).

# %% [markdown] lang="ja"
# ## 課題: 腫瘍の 30 個の測定値を 2 次元に圧縮する
#
# ウィスコンシン乳がんデータには、569 例の腫瘍が記録されています。細胞核の 10 種類の性質を測り、それぞれを平均（mean）、標準誤差（error）、特に大きな値（worst）の 3 通りに要約したものです。目的変数 `malignant` は、悪性が 1、良性が 0 です。課題は、この 30 個の変数を 2 個に圧縮し、それでも診断ができるかどうかを調べることです。まず、最初の 4 列を [`iloc`](A1_numpy_and_pandas.ipynb#pandas) で取り出して、[相関係数](01_linear_regression.ipynb#correlation)を見てみましょう。texture は、画像の濃淡のむらです。

# %% tags=["definition"]
cancer = helpers.load_dataset("cancer")
measurements = cancer.drop(columns="malignant")
X_cancer, malignant = measurements.to_numpy(), cancer["malignant"].to_numpy()

# %%
measurements.iloc[:, :4].corr().round(2)

# %% [markdown] lang="en"
# Radius, perimeter and area say almost the same thing, so there is room to compress. The features have different units, so we [standardize](00_modeling_process.ipynb#standardization) them first. A correlation is a covariance divided by two standard deviations, which are now 1. So their covariance matrix is the **correlation matrix** (相関行列), like the table above. The scaler and PCA both learn from data, so we fit them on the training rows only.

# %% [markdown] lang="ja"
# 半径（radius）、周囲長（perimeter）、面積（area）は、ほとんど同じ情報をもっています。これなら圧縮できそうです。変数ごとに単位が違うので、先に[標準化](00_modeling_process.ipynb#standardization)します。相関係数は共分散を 2 つの標準偏差で割ったもので、標準化すると、その標準偏差が 1 になります。そのため、標準化した変数の分散共分散行列は、上の表のように相関係数を並べた**相関行列**（correlation matrix）になります。標準化も主成分分析もデータから学習する処理なので、学習には訓練データだけを使います。

# %%
X_train, X_test, y_train, y_test = train_test_split(
    X_cancer, malignant, random_state=0
)
scaler = StandardScaler().fit(X_train)
X_train_std, X_test_std = scaler.transform(X_train), scaler.transform(X_test)

# %%
lam_cancer, A_cancer = pca_by_svd(X_train_std)
ratios = lam_cancer / lam_cancer.sum()
assert_allclose(ratios, PCA().fit(X_train_std).explained_variance_ratio_)

# %% [markdown] lang="en"
# A chart of the ratios in order is a **scree plot** (スクリープロット). Each standardized feature holds $1/30$ of the total variance, or 3.3%. Compare the bars with that.

# %% [markdown] lang="ja"
# 寄与率を大きい順に並べた図を、**スクリープロット**（scree plot）といいます。標準化した変数は、どれも分散の合計の $1/30$、つまり 3.3% をもっています。この値を目安に、棒の高さを見てください。


# %% tags=["definition", "fold"]
# How a scree plot is drawn
def draw_ratios(title: str, ratios: Array) -> None:
    numbers = np.arange(1, len(ratios) + 1)
    ax = helpers.figure(title, "component", "share of the variance")
    ax.bar(numbers, ratios, color=helpers.ORANGE, label="contribution ratio")
    helpers.plot_curves(numbers, {"cumulative ratio": ratios.cumsum()})
    ax.set_ylim(0, 1.05)
    helpers.show()


#: How a scree plot is drawn => スクリープロットを描く関数
#: component => 主成分の番号
#: share of the variance => 分散の割合
#: contribution ratio => 寄与率
#: cumulative ratio => 累積寄与率

# %% tags=["fold"] alt_en="Thirty bars that fall steeply from 0.43 and 0.20, and a cumulative curve that passes 0.9 at the seventh component." alt_ja="0.43、0.20 から急に低くなる 30 本の棒と、第 7 主成分で 0.9 を超える累積寄与率の曲線。"
# Figure and results: the 30 contribution ratios
assert X_cancer.shape == (569, 30)
assert_allclose(ratios, pca_by_eigen(X_train_std)[0] / 30)
assert_allclose(ratios[:2], [0.43315126, 0.19586506])
assert ratios[5] > 1 / 30 > ratios[6]
assert ratios[:6].sum() < 0.9 < ratios[:7].sum() and ratios[15:].sum() < 0.02
r_2 = ratios[:2].sum()
draw_ratios(f"Two of the 30 components hold {r_2:.1%} of the variance", ratios)
practice.record(
    task_ratio_1=ratios[0], task_ratio_2=ratios[1], task_cumulative=r_2
)
#: Figure and results: the 30 contribution ratios => 図と結果: 30 個の寄与率
#: Two of the 30 components hold {r_2:.1%} of the variance => 30 個のうち 2 個の主成分で、分散の {r_2:.1%} を占める

# %% [markdown] lang="en"
# The first component holds 43.3% and the second 19.6%, together 62.9%. Only the first six hold more than one feature's 3.3%. Seven pass 90%, and the last fifteen add up to less than 2%.
#
# ### What do the components mean?
#
# To interpret a component, ask which features move with it. The correlation of a feature with a component's scores is its **loading** (主成分負荷量). As in simple regression, its square is the share of the feature's variance that the component explains. We compute the two scores, and try the first column, the mean radius. `np.corrcoef` returns a 2 × 2 correlation matrix, whose entry `[0, 1]` is the one that we want.

# %% [markdown] lang="ja"
# 寄与率は、第 1 主成分が 43.3%、第 2 主成分が 19.6% で、合わせて 62.9% です。変数 1 つ分の 3.3% を上回るのは、第 6 主成分までです。第 7 主成分までで 90% を超え、下位の 15 個は、合計しても 2% に届きません。
#
# ### 主成分は何を表しているか
#
# 主成分の意味を知るには、どの変数がそれと連動しているかを調べます。変数と主成分得点との相関係数を、**主成分負荷量**（ふかりょう、loading）または因子負荷量といいます。単回帰のときと同じく、相関係数の二乗は、その変数の分散のうち主成分で説明できる割合です。第 2 主成分までの得点を求め、最初の列（半径の平均）の負荷量を計算してみましょう。`np.corrcoef` は 2 × 2 の相関行列を返すので、その `[0, 1]` を取り出します。

# %%
pca = PCA(n_components=2).fit(X_train_std)
Z_train, Z_test = pca.transform(X_train_std), pca.transform(X_test_std)
loading = np.corrcoef(X_train[:, 0], Z_train[:, 0])[0, 1]
print(f"loading on PC1: {loading:.2f}, squared: {loading**2:.2f}")
#: loading on PC1: {loading:.2f}, squared: {loading**2:.2f} => 第 1 主成分の負荷量: {loading:.2f}、その二乗: {loading**2:.2f}

# %% [markdown] lang="en"
# The radius rises with PC1, which explains more than half of its variance. Here are the loadings of all 30 features. Look at which share a sign.

# %% [markdown] lang="ja"
# 第 1 主成分の得点が高いほど半径は大きく、その分散の半分以上が第 1 主成分で説明できます。次の図は、30 個の変数すべての負荷量です。どの変数どうしが同じ符号になるかに注目してください。

# %% tags=["fold"] alt_en="Two heat maps of loadings. All are positive on the first component. On the second, radius, perimeter and area are negative, and fractal dimension, smoothness and symmetry positive." alt_ja="主成分負荷量の 2 枚のヒートマップ。第 1 主成分ではすべて正。第 2 主成分では、半径、周囲長、面積が負で、フラクタル次元、半径のむら、対称性が正になる。"
# Figure: the loadings
assert_allclose(Z_test, X_test_std @ A_cancer[:, :2], atol=1e-8)
correlations = np.corrcoef(X_train, Z_train, rowvar=False)[:30, 30:]
on_pc2 = correlations[:, 1].reshape(3, 10)
assert np.all(correlations[:, 0] > 0) and loading**2 > 0.5
assert np.all(on_pc2[:, [0, 2, 3]] < 0) and np.all(on_pc2[:, [4, 5, 9]] > 0)

properties = [
    "radius", "texture", "perimeter", "area", "smoothness", "compactness",
    "concavity", "concave points", "symmetry", "fractal dimension",
]  # fmt: skip
summaries = ["mean", "error", "worst"]
title = "PC1 rises with everything; PC2 sets shape against size"
for j, ax in enumerate(helpers.panels(title, ["PC1", "PC2"])):
    values = correlations[:, j].reshape(3, 10).T
    table = pd.DataFrame(values, properties, summaries)
    helpers.plot_matrix(table, diverging=True, ax=ax)
helpers.show()
#: Figure: the loadings => 図: 主成分負荷量
#: radius => 半径
#: texture => 濃淡のむら
#: perimeter => 周囲長
#: area => 面積
#: smoothness => 半径のむら
#: compactness => 円からのずれ
#: concavity => くぼみの深さ
#: concave points => くぼみの数
#: symmetry => 対称性
#: fractal dimension => フラクタル次元
#: PC1 rises with everything; PC2 sets shape against size => 第 1 主成分は全変数と連動し、第 2 主成分は形と大きさを対比する
#: mean => 平均
#: error => 標準誤差
#: worst => 特に大きな値

# %% [markdown] lang="en"
# Every loading on PC1 is positive, so it measures how large and irregular the nuclei are overall. PC2 is a contrast: radius, perimeter and area on one side, and the roughness of the outline, such as fractal dimension, on the other. Such names are our reading, not part of the mathematics.

# %% [markdown] lang="ja"
# 第 1 主成分の負荷量はすべて正なので、この主成分は、細胞核の大きさといびつさの総合指標といえます。第 2 主成分では、半径、周囲長、面積が負で、輪郭の複雑さを表すフラクタル次元などが正です。つまり、大きさと形の対比を表しています。ただし、こうした意味づけは人間の解釈であって、数式から出てくるものではありません。

# %% [markdown] lang="en" tags=["deeper"]
# ### A formula for the loadings
#
# The loadings follow from the components, without computing any scores. The covariances between all the features and the scores on component $k$ are their mean products, $\frac{1}{n} \bar{X}^\top (\bar{X} \mathbf{a}_k) = S \mathbf{a}_k = \lambda_k \mathbf{a}_k$. Feature $j$ gets entry $j$ of this, $\lambda_k A_{jk}$. A correlation is a covariance divided by both standard deviations, which are $\sqrt{S_{jj}}$ and $\sqrt{\lambda_k}$:
#
# $$
# \rho_{jk} = \frac{\lambda_k A_{jk}}{\sqrt{S_{jj}} \sqrt{\lambda_k}} = \frac{\sqrt{\lambda_k} \, A_{jk}}{\sqrt{S_{jj}}}
# $$
#
# After standardization, $S_{jj} = 1$, and the loadings are just the component times $\sqrt{\lambda_k}$. Some books call the entry $A_{jk}$ itself the loading, so check which is meant. Here is the mean radius on PC1, in both ways.

# %% [markdown] lang="ja"
# ### 主成分負荷量の公式
#
# 負荷量は、得点を計算しなくても、主成分から直接求まります。各変数と第 $k$ 主成分の得点との共分散は、積の平均なので、まとめて $\frac{1}{n} \bar{X}^\top (\bar{X} \mathbf{a}_k) = S \mathbf{a}_k = \lambda_k \mathbf{a}_k$ と書けます。変数 $j$ の分は、その第 $j$ 成分 $\lambda_k A_{jk}$ です。これを両者の標準偏差 $\sqrt{S_{jj}}$ と $\sqrt{\lambda_k}$ で割れば、相関係数 $\rho_{jk}$（ロー）になります。
#
# $$
# \rho_{jk} = \frac{\lambda_k A_{jk}}{\sqrt{S_{jj}} \sqrt{\lambda_k}} = \frac{\sqrt{\lambda_k} \, A_{jk}}{\sqrt{S_{jj}}}
# $$
#
# 標準化してあれば $S_{jj} = 1$ なので、負荷量は、主成分を $\sqrt{\lambda_k}$ 倍しただけのものです。$A_{jk}$ そのものを負荷量と呼ぶ本もあるので、どちらの意味かを確認してください。半径の平均と第 1 主成分について、2 通りの計算を比べます。

# %%
by_formula = np.sqrt(lam_cancer[0]) * A_cancer[0, 0]
assert_allclose(by_formula, loading)

# %% [markdown] lang="en"
# ### Does it still classify?
#
# We fit a logistic regression twice, on the 30 features and on the two scores. A [grid search](00_modeling_process.ipynb#grid-search) chooses `C` from ten values, by accuracy over ten stratified folds.

# %% [markdown] lang="ja"
# ### 2 次元でも分類できるか
#
# 30 個の変数をそのまま使う場合と、2 個の得点を使う場合とで、ロジスティック回帰を学習します。正則化の強さの逆数 `C` は、[グリッドサーチ](00_modeling_process.ipynb#grid-search)で選びます。10 個の候補を、層化 10 分割交差検証の正解率で比べます。

# %%
grid = {"C": np.logspace(-4, 4, 10)}
classifier = LogisticRegression(max_iter=1000)
model_30 = GridSearchCV(classifier, grid, cv=10).fit(X_train_std, y_train)

# %%
model_2 = GridSearchCV(classifier, grid, cv=10).fit(Z_train, y_train)
right_30 = model_30.predict(X_test_std) == y_test
right_2 = model_2.predict(Z_test) == y_test

# %% tags=["fold"]
# Results: the right and wrong answers of the two models
for name, hits in [("30 features", right_30), ("2 components", right_2)]:
    missed, alarms = np.sum(~hits[y_test == 1]), np.sum(~hits[y_test == 0])
    print(
        f"{name}: {hits.sum()} right, {missed} malignant missed, {alarms} false alarms"
    )
    assert missed == 3
assert (right_30.sum(), right_2.sum(), len(y_test)) == (139, 134, 143)
practice.record(
    task_correct_30=right_30.sum(),
    task_correct_2=right_2.sum(),
    task_accuracy_30=right_30.mean(),
    task_accuracy_2=right_2.mean(),
)
#: Results: the right and wrong answers of the two models => 結果: 2 つのモデルの正解数と誤りの内訳
#: 30 features => 30 個の変数
#: 2 components => 2 個の主成分
#: {name}: {hits.sum()} right, {missed} malignant missed, {alarms} false alarms => {name}: 正解 {hits.sum()} 例、悪性の見逃し {missed} 例、誤検出 {alarms} 例

# %% [markdown] lang="en"
# Of the 143 test tumors, 139 are right from 30 features and 134 from two components, so the accuracy falls from 97.2% to 93.7%. Both miss 3 malignant tumors; what grows is the number of benign ones that raise a false alarm. In return, we can draw the whole model. As you look, remember that PCA never saw the diagnoses.

# %% [markdown] lang="ja"
# テストデータ 143 例のうち、正しく分類できたのは、30 個の変数で 139 例、2 個の主成分で 134 例です。正解率は 97.2% から 93.7% に下がります。悪性の見逃しはどちらも 3 例で、増えたのは、良性を悪性と判定する誤検出です。その代わり、モデル全体を図に描けるようになりました。主成分は診断結果をまったく使わずに求めた、ということを思い出しながら、次の図を見てください。

# %% tags=["fold"] alt_en="Training and test tumors on the first two components. Benign ones lie to the left and malignant ones to the right of a slanted straight boundary." alt_ja="第 1・第 2 主成分の平面に描いた訓練データとテストデータ。斜めの直線の境界をはさんで、左に良性、右に悪性が分かれる。"
# Figure: the tumors on two components
title = "Two components nearly separate the diagnoses"
left, right = helpers.panels(
    title,
    ["training rows", "test rows"],
    "score on PC1",
    "score on PC2",
    share=True,
)
helpers.plot_classes(Z_train, y_train, ["benign", "malignant"], ax=left)
helpers.plot_classes(Z_test, y_test, ["benign", "malignant"], ax=right)
w1, w2 = model_2.best_estimator_.coef_[0]
w0 = model_2.best_estimator_.intercept_[0]
assert abs(w1) > abs(w2)
for ax in [left, right]:
    label = "decision boundary"
    ax.axline((-w0 / w1, 0), slope=-w1 / w2, color="black", lw=1, label=label)
helpers.show()
#: Figure: the tumors on two components => 図: 2 つの主成分で見た腫瘍
#: Two components nearly separate the diagnoses => 2 つの主成分で、良性と悪性がほぼ分かれる
#: training rows => 訓練データ
#: test rows => テストデータ
#: score on PC1 => 第 1 主成分の得点
#: score on PC2 => 第 2 主成分の得点
#: benign => 良性
#: malignant => 悪性
#: decision boundary => 決定境界

# %% [markdown] lang="en"
# The diagnoses separate mostly along PC1. The main way in which these tumors differ happens to be the one that we care about. So we can report: two components keep 62.9% of the variance, and classify about 94% of unseen tumors correctly, a few points below all 30 features.

# %% [markdown] lang="ja"
# 良性と悪性は、おもに第 1 主成分の方向に分かれています。このデータでは、腫瘍どうしの最も大きな違いが、たまたま良性と悪性の違いと重なっていたのです。結果は、次のようにまとめられます。「2 個の主成分で分散の 62.9% が残り、未知の腫瘍の約 94% を正しく分類できた。30 個の変数をすべて使う場合より、正解率は数ポイント低い。」

# %% [markdown] lang="en"
# ### How firm is the 139?
#
# The grid of `C` was an arbitrary choice, so try three others that are just as reasonable.

# %% [markdown] lang="ja"
# ### 139 という数はどれくらい確かか
#
# `C` の候補の選び方に、必然性はありません。同じくらい妥当な候補を、ほかに 3 通り試してみます。

# %%
for candidates in [[0.01, 0.1, 1, 10], [0.001, 0.1, 10], [0.05, 0.5, 5]]:
    other = GridSearchCV(classifier, {"C": candidates}, cv=10)
    other.fit(X_train_std, y_train)
    correct = np.sum(other.predict(X_test_std) == y_test)
    print(f"{candidates}: C = {other.best_params_['C']}, {correct} right")
#: {candidates}: C = {other.best_params_['C']}, {correct} right => {candidates}: C = {other.best_params_['C']}、正解 {correct} 例

# %% [markdown] lang="en"
# The count moves between 137 and 140, and one tumor is worth 0.7 points of accuracy. So if your own count is off by a row or two, it need not be a bug, and the gap to 134 is only a rough estimate of what compression costs. Nor may we now report the 140: that would be choosing the grid by the test rows.

# %% [markdown] lang="ja"
# 正解数は、137 から 140 の間で動きます。1 例の違いは、正解率にして 0.7 ポイントです。ですから、自分で実行した結果が 1、2 例ずれていても、バグとは限りません。134 例との差も、圧縮による低下のおおまかな見積もりと考えるべきです。また、ここで 140 を結果として報告してはいけません。テストデータを見て候補を選んだことになるからです。

# %% [markdown] lang="en" part="lesson" section="mistakes"
# ## Common mistakes
#
# ### Fitting PCA again on the test rows
#
# `fit_transform` does `fit` and then `transform`. It is tempting to write it for the test rows, just as for the training rows. But that finds a new center and new axes, and the classifier learned its weights for the old ones. The last line multiplies by `[-1, 1]`, to see what happens if the sign of PC1 flips as well.

# %% [markdown] lang="ja"
# ## よくある間違い
#
# ### テストデータで主成分分析をやり直す
#
# `fit_transform` は、`fit` と `transform` を続けて行います。訓練データと同じ調子で、テストデータにもこれを書いてしまいがちです。しかしそれでは、中心も座標軸も新しく求め直すことになります。分類器の重みは元の座標軸に合わせて学習したものなので、新しい座標軸には合いません。コードの最後の行では、`[-1, 1]` を掛けて、第 1 主成分の符号が逆になった場合も試します。

# %%
Z_refitted = PCA(n_components=2).fit_transform(X_test_std)  # wrong
print(f"refitted: {model_2.score(Z_refitted, y_test):.3f}")
print(f"with PC1 flipped: {model_2.score(Z_refitted * [-1, 1], y_test):.3f}")
#: wrong => 間違い
#: refitted: {model_2.score(Z_refitted, y_test):.3f} => やり直した場合: {model_2.score(Z_refitted, y_test):.3f}
#: with PC1 flipped: {model_2.score(Z_refitted * [-1, 1], y_test):.3f} => 符号が逆の場合: {model_2.score(Z_refitted * [-1, 1], y_test):.3f}

# %% tags=["fold"]
# Checks of the numbers in the text
assert round(model_2.score(Z_refitted, y_test), 3) == 0.916
assert round(model_2.score(Z_refitted * [-1, 1], y_test), 3) == 0.189
benign = X_test_std[y_test == 0]
assert model_2.predict(pca.transform(benign)).sum() == 6
assert model_2.predict(PCA(2).fit_transform(benign)).sum() == 30
#: Checks of the numbers in the text => 本文の数値の検算

# %% [markdown] lang="en"
# An accuracy of 0.916 in place of 0.937 looks harmless, but that is luck. Had the arbitrary sign of PC1 come out the other way, it would be 0.189. And if only the benign test rows arrived, refitting would move their mean to the origin, and raise the false alarms from 6 to 30. Call `fit` once, on the training rows; a pipeline does that for you.
#
# ### Not standardizing
#
# Variance has units, so on raw features PCA favors whichever varies by the largest numbers. Look at how many of the 30 features take part in the first component.

# %% [markdown] lang="ja"
# 正解率が 0.937 から 0.916 になるだけなら、大した害はなさそうです。しかし、これは運がよかっただけです。主成分の符号はどちらにもなりうるので、第 1 主成分が逆向きに出ていたら、正解率は 0.189 でした。また、テストデータのうち良性の例だけでやり直すと、その平均が原点に移されて、誤検出が 6 例から 30 例に増えます。`fit` は、訓練データで一度だけ呼びましょう。パイプラインを使えば、自動的にそうなります。
#
# ### 標準化を忘れる
#
# 分散の大きさは、単位によって変わります。測定値をそのまま使うと、数値の変動が大きい変数ほど優先されてしまいます。30 個の変数のうち、いくつが第 1 主成分に関わっているかを見てください。

# %%
lam_raw, A_raw = pca_by_svd(X_train)  # wrong here: the units differ
c_raw = lam_raw[0] / lam_raw.sum()
#: wrong here: the units differ => 間違い: 単位がそろっていない

# %% tags=["fold"] alt_en="A bar chart of the largest entries of the first component without standardization. Worst area and mean area dwarf the rest." alt_ja="標準化しない場合の第 1 主成分について、各変数の重みを大きい順に示した棒グラフ。面積の「特に大きな値」と「平均」がほかを圧倒している。"
# Figure: the first component without standardization
names = [f"{name}: {summary}" for summary in summaries for name in properties]
entries = pd.Series(A_raw[:, 0], names).nlargest(6)
largest_two = measurements.columns[np.argsort(-A_raw[:, 0])[:2]]
assert list(largest_two) == ["worst area", "mean area"]
assert round(c_raw, 2) == 0.98
title = f"Unscaled, PC1 takes {c_raw:.0%} and is little but area"
helpers.figure(title, "weight in PC1 (six largest)", height=3)
helpers.plot_bars(entries.index, entries, digits=2)
helpers.show()
#: Figure: the first component without standardization => 図: 標準化しない場合の第 1 主成分
#: worst area
#: mean area
#: Unscaled, PC1 takes {c_raw:.0%} and is little but area => 標準化しないと、第 1 主成分は寄与率 {c_raw:.0%} だが、中身はほぼ面積だけ
#: weight in PC1 (six largest) => 第 1 主成分での重み（上位 6 個）

# %% [markdown] lang="en"
# A ratio of 98% sounds like a triumph, but all it has found is that areas are large numbers. Standardize when the units differ. When all features share one unit, leave them alone: scaling the digits would blow up pixels that are nearly always blank.
#
# ### Reading explained variance as information about the class
#
# PCA never sees the target, so it can keep the wrong direction. Below, two classes form long, parallel bands. Which way would you look to tell them apart?

# %% [markdown] lang="ja"
# 寄与率 98% と聞くと大成功のようですが、わかったのは、面積は数値が大きいということだけです。単位が異なる変数は、標準化しましょう。逆に、すべて同じ単位なら、そのまま使います。手書き数字を標準化すると、ほぼ常に空白の画素の、わずかな変動まで拡大してしまいます。
#
# ### 寄与率を、分類に役立つ情報の割合と考える
#
# 主成分分析では目的変数を使わないので、予測に役立たない方向を残してしまうこともあります。次の例では、2 つのクラスが、細長い平行な帯になっています。クラスを見分けるには、どの方向を見ればよいでしょうか。

# %% tags=["fold"] alt_en="Two classes in long parallel diagonal bands. The first component runs along the bands, and the second across them." alt_ja="斜めに細長く平行に並んだ 2 つのクラス。第 1 主成分は帯に沿った方向、第 2 主成分は帯を横切る方向を向く。"
# Figure: two bands, and a classifier on each component alone
rng = np.random.default_rng(2)
band = np.arange(400) % 2
along = rng.normal(scale=3, size=400)
across = band - 0.5 + rng.normal(scale=0.12, size=400)
X_bands = np.column_stack([along + across, along - across])
bands_pca = PCA().fit(X_bands[:200])
Z_bands = bands_pca.transform(X_bands)

title = "The classes differ only along the smaller component"
ax = helpers.figure(title, "feature 1", "feature 2")
helpers.plot_classes(X_bands[:200], band[:200], ["class 0", "class 1"])
for j, style in enumerate(["-", ":"]):
    alone = LogisticRegression().fit(Z_bands[:200, [j]], band[:200])
    ratio = bands_pca.explained_variance_ratio_[j]
    accuracy = alone.score(Z_bands[200:, [j]], band[200:])
    assert (ratio > 0.95 and accuracy < 0.6) if j == 0 else accuracy > 0.99
    print(
        f"PC{j + 1} alone: {ratio:.0%} of the variance, test accuracy {accuracy:.3f}"
    )
    tip = bands_pca.mean_ + bands_pca.components_[j]
    ax.axline(bands_pca.mean_, tip, color="black", ls=style, label=f"PC{j + 1}")
ax.set_aspect("equal")
helpers.show()
#: Figure: two bands, and a classifier on each component alone => 図: 2 本の帯と、主成分を 1 つだけ使った分類
#: The classes differ only along the smaller component => クラスの違いは、分散が小さいほうの主成分だけに現れる
#: feature 1 => 変数 1
#: feature 2 => 変数 2
#: class 0 => クラス 0
#: class 1 => クラス 1
#: PC{j + 1} alone: {ratio:.0%} of the variance, test accuracy {accuracy:.3f} => PC{j + 1} だけ: 寄与率 {ratio:.0%}、テストデータの正解率 {accuracy:.3f}

# %% [markdown] lang="en"
# The first component holds more than 95% of the variance and does about as well as a coin toss. The second, which the usual cutoff of 80% or 90% would drop, gets practically every row right. When the goal is prediction, treat $k$ as a hyperparameter and choose it by cross-validation.

# %% [markdown] lang="ja"
# 第 1 主成分の寄与率は 95% を超えているのに、それだけで分類したときの正解率はコイン投げと変わりません。一方、第 2 主成分は、累積寄与率 80% や 90% という通常の基準では捨てられるはずですが、それだけでほぼすべてのデータを正しく分類できます。予測が目的なら、$k$ をハイパーパラメータとみなして交差検証で選びましょう。

# %% [markdown] lang="en" section="recap"
# ## When to use it
#
# Use PCA when there are many correlated numeric features: to get a first picture of a table, to compress it, to remove noise, or to hand a model a few uncorrelated inputs in place of [collinear](01_linear_regression.ipynb#multicollinearity) ones. It is fast, and it has no local optima.
#
# Every component mixes all the features, so PCA saves you no measurements; to select features, use the lasso of [chapter 2](02_nonlinear_regression.ipynb#lasso). It finds only flat structure, and data on a curved surface calls for a nonlinear method such as kernel PCA, t-SNE or an autoencoder. And since it is built on squares, one outlier can claim a component for itself.
#
# | What | Formula |
# |---|---|
# | Covariance matrix | $S = \frac{1}{n} \bar{X}^\top \bar{X}$, with $\bar{X}$ centered |
# | Scores | $\mathbf{s} = \bar{X} \mathbf{a}$, with variance $\mathbf{a}^\top S \mathbf{a}$ |
# | Lagrangian | $\mathcal{L} = \mathbf{a}^\top S \mathbf{a} - \lambda (\mathbf{a}^\top \mathbf{a} - 1)$ |
# | Components | $S \mathbf{a}_k = \lambda_k \mathbf{a}_k$, where $\lambda_k$ is the variance of the scores |
# | Contribution ratio | $c_k = \lambda_k / \sum_j \lambda_j$ |
# | Cumulative ratio | $r_k = c_1 + \cdots + c_k$ |
# | SVD | $\bar{X} = U \Sigma V^\top$, with $A = V$ and $\lambda_k = \sigma_k^2 / n$ |
# | Reconstruction error | $\lambda_{k+1} + \cdots + \lambda_d$ |

# %% [markdown] lang="ja"
# ## 使いどころとまとめ
#
# 主成分分析が役立つのは、互いに相関のある数値の変数がたくさんある場合です。データの全体像をつかむ、データを圧縮する、ノイズを除く、[多重共線性](01_linear_regression.ipynb#multicollinearity)のある説明変数を少数の無相関な変数に置き換える、といった用途に使えます。計算は速く、局所解の心配もありません。
#
# 一方、どの主成分もすべての変数を混ぜ合わせたものなので、測定する項目は減らせません。変数選択が目的なら、[第 2 章](02_nonlinear_regression.ipynb#lasso)のラッソ回帰を使います。また、捉えられるのは直線や平面のような線形の構造だけで、曲面上に分布するデータにはカーネル主成分分析、t-SNE、オートエンコーダなどの非線形な手法が必要です。二乗に基づく手法なので、たった 1 つの外れ値に引きずられて、主成分がその方向を向いてしまうこともあります。
#
# | 項目 | 式 |
# |---|---|
# | 分散共分散行列 | $S = \frac{1}{n} \bar{X}^\top \bar{X}$（$\bar{X}$ は中心化したデータ） |
# | 主成分得点 | $\mathbf{s} = \bar{X} \mathbf{a}$、その分散は $\mathbf{a}^\top S \mathbf{a}$ |
# | ラグランジュ関数 | $\mathcal{L} = \mathbf{a}^\top S \mathbf{a} - \lambda (\mathbf{a}^\top \mathbf{a} - 1)$ |
# | 主成分 | $S \mathbf{a}_k = \lambda_k \mathbf{a}_k$（$\lambda_k$ は得点の分散） |
# | 寄与率 | $c_k = \lambda_k / \sum_j \lambda_j$ |
# | 累積寄与率 | $r_k = c_1 + \cdots + c_k$ |
# | 特異値分解 | $\bar{X} = U \Sigma V^\top$、$A = V$、$\lambda_k = \sigma_k^2 / n$ |
# | 再構成誤差 | $\lambda_{k+1} + \cdots + \lambda_d$ |

# %% [markdown] lang="en" section="takeaway"
# ## Take it with you
#
# This script needs nothing of the course. Put in your own table of numbers with no gaps. It prints the contribution ratios and draws the rows on two components. `model["pca"]` is the pipeline's PCA step. On the example, 13 measurements of wines, the two keep a little over half of the variance.

# %% [markdown] lang="ja"
# ## 持ち帰り用のコード
#
# 次のコードは、この教材がなくても動きます。コピーして、ファイル名を自分のものに書き換えてください。すべての列が数値で、空欄のない表に使えます。第 2 主成分までの寄与率を表示し、横軸を第 1 主成分（PC1）、縦軸を第 2 主成分（PC2）の得点とする散布図を描きます。`model["pca"]` は、パイプラインの中の `PCA` です。例のデータはワインの 13 項目の測定値で、2 つの主成分に分散の半分強が残ります。

# %% tags=["takeaway"] alt_en="A scatter plot of 178 wines on their first two components, in three loose groups." alt_ja="178 本のワインを第 1・第 2 主成分の平面に描いた散布図。ゆるやかに 3 つのグループに分かれる。"
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

df = load_wine(as_frame=True).data
# df = pd.read_csv("your_file.csv")
model = make_pipeline(StandardScaler(), PCA(n_components=2))
scores = pd.DataFrame(model.fit_transform(df), columns=["PC1", "PC2"])
print(model["pca"].explained_variance_ratio_.round(3))
scores.plot.scatter(x="PC1", y="PC2")
plt.show()
#: df = pd.read_csv("your_file.csv") => df = pd.read_csv("自分のファイル.csv")

# %% [markdown] lang="en" section="reading"
# ## Further reading
#
# - [機械学習帳, 主成分分析 (1)](https://chokkan.github.io/mlnote/unsupervised/03pca.html) (in Japanese) starts from what households spend on noodles.
# - scikit-learn's examples show [what scaling does to PCA](https://scikit-learn.org/stable/auto_examples/preprocessing/plot_scaling_importance.html), and [a relative that does look at the target](https://scikit-learn.org/stable/auto_examples/cross_decomposition/plot_pcr_vs_pls.html).

# %% [markdown] lang="ja"
# ## 次に読むもの
#
# - [機械学習帳「主成分分析 (1)」](https://chokkan.github.io/mlnote/unsupervised/03pca.html): 都道府県ごとの麺類への支出額を題材に、主成分分析を説明しています。
# - scikit-learn の例題（英語）: [標準化の有無で主成分がどう変わるか](https://scikit-learn.org/stable/auto_examples/preprocessing/plot_scaling_importance.html)と、[目的変数も使って方向を選ぶ手法（PLS）](https://scikit-learn.org/stable/auto_examples/cross_decomposition/plot_pcr_vs_pls.html)が載っています。

# %% [markdown] lang="en" part="experiment" section="experiment"
# ## Experiment
#
# Repeat the course task with your own settings. Change the values in the next cell and run the cells from there on, or run `mlcourse run 5 -p n_components 5 -p standardize false` in a terminal. The cell after it states the allowed range of each value.
#
# Guess before you run. How many components does it take to match all the features? Without standardizing, does a higher cumulative ratio bring a higher accuracy? Which changes more with `seed`, the ratios or the accuracy?

# %% [markdown] lang="ja"
# ## 実験
#
# 設定を変えて、課題をもう一度解いてみましょう。次のセルの値を書き換えてそこから先を実行するか、ターミナルで `mlcourse run 5 --lang ja -p n_components 5 -p standardize false` を実行します。指定できる値の範囲は、その次のセルに書いてあります。
#
# 実行する前に、結果を予想してみてください。主成分をいくつ残せば、すべての変数を使った場合の正解率に追いつくでしょうか。標準化をやめて累積寄与率が上がったとき、正解率も上がるでしょうか。`seed` を変えたときに大きく動くのは、寄与率と正解率のどちらでしょうか。

# %% tags=["parameters"]
n_components = 2  # number of principal components to keep
standardize = True  # whether to standardize the features before PCA
#: number of principal components to keep => 残す主成分の数
#: whether to standardize the features before PCA => 主成分分析の前に標準化するかどうか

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
    globals(), n_components=practice.Integer(1, 30), standardize=practice.Flag()
)

# %% [markdown] lang="en"
# A contribution ratio describes the training rows. To see whether the components suit new rows too, we take the squares of their scores as a share of their squared distances from the training mean. On the training rows, this share is $r_k$. If there is no distance to share, the function returns `np.nan`, "not a number".
#
# `F_fit` holds the training rows, and `F_held` the test rows. With `with_std=False`, the scaler only centers them.

# %% [markdown] lang="ja"
# 寄与率は、訓練データについての値です。主成分が新しいデータにも合うかどうかは、次の関数で測ります。訓練データの平均からの距離の二乗和のうち、得点の二乗和として残った割合を返す関数です。訓練データに使えば、累積寄与率 $r_k$ に一致します。分母が 0 のときは、値がないことを表す `np.nan` を返します。
#
# `F_fit` は訓練データ、`F_held` はテストデータです。`with_std=False` のとき、`StandardScaler` は中心化だけを行います。


# %% tags=["definition"]
def share_kept(X: Array, mu: Array, A_k: Array) -> float:
    total = np.sum((X - mu) ** 2)
    if total == 0:
        return np.nan
    Z = (X - mu) @ A_k
    return np.sum(Z**2) / total


# %%
F_fit, F_held, y_fit, y_held = train_test_split(
    X_cancer, malignant, test_size=test_size, random_state=seed
)
centering = StandardScaler(with_std=standardize).fit(F_fit)
F_fit, F_held = centering.transform(F_fit), centering.transform(F_held)
lam_fit, A_fit = pca_by_svd(F_fit)
A_k = A_fit[:, :n_components]

# %% [markdown] lang="en"
# Here `C` stays at its default, so the accuracy can differ a little from the course task's. `solver` chooses how the weights are found; this one, [Newton's method](03_logistic_regression.ipynb#build), is not slowed down by unscaled features. The star in the figure marks your number of components. Compare `cumulative_ratio` with `test_share_kept`, and `test_accuracy` with `test_accuracy_all_features`.

# %% [markdown] lang="ja"
# ここでは `C` をデフォルト値に固定するので、正解率は課題の結果と少し異なることがあります。`solver` は重みの求め方の指定で、ここでは[ニュートン法](03_logistic_regression.ipynb#build)を使います。デフォルトの方法と違い、変数の尺度がそろっていなくても、収束が遅くならないからです。図の星印は、指定した主成分の数です。結果では、累積寄与率 `cumulative_ratio` をテストデータで残った割合 `test_share_kept` と、正解率 `test_accuracy` を全変数での正解率 `test_accuracy_all_features` と比べてください。

# %%
reduced = LogisticRegression(solver="newton-cholesky").fit(F_fit @ A_k, y_fit)
unreduced = LogisticRegression(solver="newton-cholesky").fit(F_fit, y_fit)

# %% tags=["fold"] alt_en="The cumulative contribution ratio against the number of components, with the chosen number marked, and the test tumors on the first two components." alt_ja="主成分の数に対する累積寄与率に、指定した数の位置を示した図と、第 1・第 2 主成分の平面に描いたテストデータ。"
# Figure and results of the experiment
cumulative = lam_fit.cumsum() / lam_fit.sum()
title = f"Keeping {n_components} of 30 components"
left, right = helpers.panels(title, ["training rows", "test rows"])
left.plot(range(1, 31), cumulative, color=helpers.GRAY)
left.plot(n_components, cumulative[n_components - 1], "k*", markersize=12)
left.set(xlabel="components", ylabel="cumulative ratio", ylim=(0, 1.05))
helpers.plot_classes(
    F_held @ A_fit[:, :2], y_held, ["benign", "malignant"], ax=right
)
right.set(xlabel="score on PC1", ylabel="score on PC2")
helpers.show()
practice.record(
    first_ratio=cumulative[0],
    cumulative_ratio=cumulative[n_components - 1],
    test_share_kept=share_kept(F_held, F_fit.mean(axis=0), A_k),
    test_accuracy=reduced.score(F_held @ A_k, y_held),
    test_accuracy_all_features=unreduced.score(F_held, y_held),
)
#: Figure and results of the experiment => 実験の図と結果
#: Keeping {n_components} of 30 components => 30 個のうち {n_components} 個の主成分を残す
#: training rows => 訓練データ
#: test rows => テストデータ
#: components => 主成分の数
#: cumulative ratio => 累積寄与率
#: benign => 良性
#: malignant => 悪性
#: score on PC1 => 第 1 主成分の得点
#: score on PC2 => 第 2 主成分の得点

# %% [markdown] lang="en" part="own_data" section="own-data"
# ## Your own data
#
# This section finds the principal components of any table. That needs no target, so `target` may stay empty here. If you do name one, a class or a number, it also measures how well the components predict it. Until you give it a file, it uses 13 chemical measurements of wines from three cultivars.

# %% [markdown] lang="ja"
# ## 自分のデータで試す
#
# この節では、どんな表についても主成分を求められます。主成分分析に目的変数は要らないので、この章では `target` を空のままにしてもかまいません。目的変数（クラスでも数値でも可）を指定した場合は、その値を主成分得点からどれだけ予測できるかも調べます。ファイルを指定しない場合は、3 品種のワインについて化学的な性質を 13 項目測定したデータを使います。

# %% include="your_file"

# %%
own = practice.prepare(
    data_path, target, features, task="optional", example="wine",
    test_size=test_size, seed=seed, exclude=exclude, group=group, time=time,
    categorical=categorical, missing=missing,
    max_rows=50_000, tuning_rows=10_000,
)  # fmt: skip

# %% [markdown] lang="en"
# First we find all the components of the training rows, with the parameter `standardize` from above. Then we keep `n_components` of them, or fewer if the table does not have so many. `svd_solver="full"` asks for the exact SVD. `cumsum` makes running sums, here the cumulative ratios.

# %% [markdown] lang="ja"
# まず、上のパラメータ `standardize` に従って前処理を行い、訓練データの主成分をすべて求めます。残すのは、そのうちの `n_components` 個です。表の主成分がそれより少なければ、あるだけ残します。`svd_solver="full"` は、特異値分解を近似せずに計算する指定です。`cumsum` は先頭からの合計を順に求めるので、これで累積寄与率が得られます。

# %%
preprocessor = own.preprocessor(scale=standardize)
X_own = preprocessor.fit_transform(own.X_train).astype(float)
X_own_test = preprocessor.transform(own.X_test)
pca_own = PCA(svd_solver="full").fit(X_own)
own_ratios = pca_own.explained_variance_ratio_
own_ratios = own_ratios[own_ratios > 1e-20]  # the rest are rounding errors
k_own = min(n_components, len(own_ratios))
#: the rest are rounding errors => これ以下は丸め誤差

# %%
A_own = pca_own.components_[:k_own].T
kept = share_kept(X_own, pca_own.mean_, A_own)
kept_test = share_kept(X_own_test, pca_own.mean_, A_own)
print(f"Columns: {X_own.shape[1]}. Components kept: {k_own}.")
print(f"Variance kept: {kept:.1%} (training), {kept_test:.1%} (test).")
print("Components needed for 90%:", np.sum(own_ratios.cumsum() < 0.9) + 1)
own.conclude(
    own_columns=X_own.shape[1],
    own_components=k_own,
    own_train_share_kept=kept,
    own_test_share_kept=kept_test,
)
#: Columns: {X_own.shape[1]}. Components kept: {k_own}. => {X_own.shape[1]} 列を {k_own} 個の主成分にまとめました。
#: Variance kept: {kept:.1%} (training), {kept_test:.1%} (test). => 残る分散: 訓練データ {kept:.1%}、テストデータ {kept_test:.1%}
#: Components needed for 90%: => 90% を残すのに必要な主成分の数:

# %% [markdown] lang="en"
# If much less is kept on the test rows, the components have fitted noise, as they do when rows are few and columns many. With only a few dozen test rows, though, chance alone opens a gap. In the scree plot, look for the place where the bars level off: the components after it add little each.

# %% [markdown] lang="ja"
# 残る分散がテストデータで大きく下がるなら、主成分が訓練データのノイズまで拾っています。行が少なく、列が多いときに起こりがちです。ただし、テストデータが数十件しかなければ、偶然だけでも差は開きます。次のスクリープロットでは、棒の下がり方がなだらかになる位置を探してください。そこから先は、主成分を増やしても、残る分散は少しずつしか増えません。

# %% tags=["fold"] alt_en="The contribution ratios of the table's leading components as bars, with their cumulative curve." alt_ja="表の上位の主成分について、寄与率を棒で、累積寄与率を曲線で示した図。"
# Figure: the scree plot
draw_ratios("How the leading components share the variance", own_ratios[:30])
#: Figure: the scree plot => 図: スクリープロット
#: How the leading components share the variance => 上位の主成分の寄与率

# %% [markdown] lang="en"
# Next come the training rows on the first two components, and the features that load most on them. Look for clusters, and for lone points far from the rest, which are often typing errors. The most extreme number is printed, so that you can find it in your file. Then try to give each component a name. A category's column of zeros and ones is not standardized, so it counts for less than a standardized number.

# %% [markdown] lang="ja"
# 次に、訓練データを第 1・第 2 主成分の平面に描き、この 2 つの主成分に対する負荷量の大きい変数を示します。データのかたまりや、ぽつんと離れた点を探してください。離れた点は入力ミスであることも少なくありません。ファイルの中で探せるように、最も極端な値も表示します。そのうえで、各主成分に名前を付けてみましょう。なお、カテゴリを表す 0 と 1 の列は標準化していないので、標準化した数値の列よりも影響が小さくなります。

# %% tags=["fold"] alt_en="A scatter plot of the training rows on the first two components, and a heat map of the largest loadings." alt_ja="第 1・第 2 主成分の平面に描いた訓練データの散布図と、絶対値の大きい主成分負荷量のヒートマップ。"
# Figure: the scores and the largest loadings
count = min(2, len(own_ratios))
centered = X_own - pca_own.mean_
Z_own = np.zeros((len(X_own), 2))
Z_own[:, :count] = centered @ pca_own.components_[:count].T
names = preprocessor.get_feature_names_out()
varies = np.ptp(X_own, axis=0) > 0
covariances = centered[:, varies].T @ Z_own[:, :count] / len(X_own)
spreads = np.outer(X_own.std(axis=0)[varies], Z_own.std(axis=0)[:count])
own_loadings = pd.DataFrame(
    covariances / spreads, names[varies], ["PC1", "PC2"][:count]
)
strength = np.sum(own_loadings.to_numpy() ** 2, axis=1)
strongest = np.argsort(-strength, kind="stable")[:10]

far_row, far_column = np.unravel_index(np.abs(centered).argmax(), X_own.shape)
if names[far_column] in own.numeric:
    column = own.X_train[names[far_column]]
    far, median = column.iloc[far_row], column.median()
    print(f"most extreme: {column.name} = {far:g} (median {median:g})")

title = "The table in two dimensions"
left, right = helpers.panels(title, ["scores", "largest loadings"])
if own.task == "classification":
    helpers.plot_classes(Z_own, own.y_train, ax=left)
elif own.task == "regression":
    above = own.y_train > np.median(own.y_train)
    halves = np.where(above, "target above its median", "target at or below")
    helpers.plot_classes(Z_own, halves, ax=left)
else:
    helpers.plot_fit(Z_own[:, 0], Z_own[:, 1], ax=left)
left.set(xlabel="score on PC1", ylabel="score on PC2")
helpers.plot_matrix(own_loadings.iloc[strongest], diverging=True, ax=right)
helpers.show()
#: Figure: the scores and the largest loadings => 図: 主成分得点と、絶対値の大きい負荷量
#: most extreme: {column.name} = {far:g} (median {median:g}) => 最も極端な値: {column.name} = {far:g}（中央値は {median:g}）
#: The table in two dimensions => 表を 2 次元で見る
#: scores => 主成分得点
#: largest loadings => 絶対値の大きい負荷量
#: target above its median => 目的変数が中央値より大きい
#: target at or below => 目的変数が中央値以下
#: score on PC1 => 第 1 主成分の得点
#: score on PC2 => 第 2 主成分の得点

# %% [markdown] lang="en"
# Without a target, that is the whole result. With one, we put a linear model after PCA, and let cross-validation choose how much of the variance to keep. `None` keeps all of it, since a small component may be the one that matters. (`share or 1` prints it as 100%, and the `z` in the format turns a -0 into 0.) This part always standardizes, because the model's penalty needs comparable scales.
#
# In the course task, the scaler and PCA had seen all the training rows before the folds were cut. That does not touch the test score, but can flatter the validation scores. Inside a pipeline, both are fitted afresh in every fold.

# %% [markdown] lang="ja"
# 目的変数がなければ、結果はここまでです。目的変数がある場合は、主成分分析の後ろに線形モデルをつなぎ、分散をどれだけ残すかを交差検証で選びます。分散の小さい主成分こそが重要なこともあるので、すべて残す `None` も候補に入れます（`share or 1` は、これを 100% と表示するための書き方です。書式の `z` は、-0 を 0 と表示します）。正則化を正しく効かせるには尺度をそろえる必要があるため、ここでは常に標準化します。
#
# 課題では、交差検証で分割する前に、訓練データ全体で標準化と主成分分析を済ませていました。テストデータでの成績には問題ありませんが、交差検証の成績は甘くなるおそれがあります。パイプラインに入れておけば、どちらも分割ごとに学習し直されます。

# %%
if own.task:
    is_class = own.task == "classification"
    predictor = LogisticRegression(max_iter=1000) if is_class else Ridge()
    pipeline = make_pipeline(own.preprocessor(), PCA(), predictor)
    shares = [0.5, 0.8, 0.95, None]
    choices = {"pca__n_components": shares}
    search = GridSearchCV(pipeline, choices, cv=own.folds, scoring=own.scoring)
    search.fit(own.X_train, own.y_train)
    means = search.cv_results_["mean_test_score"]
    stds = search.cv_results_["std_test_score"]
    for share, mean, std in zip(shares, means, stds):
        print(
            f"keeping {share or 1:.0%}: {own.scoring} {mean:z.3f} ± {std:.3f}"
        )
    best_k = search.best_estimator_["pca"].n_components_
    own.conclude(search, best_n_components=best_k)
#: keeping {share or 1:.0%}: {own.scoring} {mean:z.3f} ± {std:.3f} => 残す分散 {share or 1:.0%}: {own.scoring} {mean:z.3f} ± {std:.3f}

# %% [markdown] lang="en"
# After ± comes the standard deviation over the folds. If a smaller share scores within that of the best, the compression costs little. If the deviation is huge, suspect an outlier.

# %% [markdown] lang="ja"
# 目的変数がある場合、最初の 4 行が交差検証の成績です。accuracy は正解率、r2 は決定係数です。± の後ろは、分割ごとの成績の標準偏差です。残す分散を減らしても、成績の低下がこの範囲に収まるなら、圧縮で失うものは少ないといえます。標準偏差が極端に大きいときは、外れ値を疑ってください。


# %% [markdown] lang="en" part="build" section="build"
# ## Build it yourself
#
# The lesson left the hard part to `eigh`. Now you will find the components with nothing but matrix products, and put them to a new use: **anomaly detection** (異常検知). Learn the plane near which benign tumors lie, and raise an alarm when a new tumor is far from it. That needs no malignant example at all. Do not use `eig`, `eigh` or `svd` from `np.linalg`; `np.linalg.norm` is fine.

# %% [markdown] lang="ja"
# ## 自分で作る
#
# 本文では、肝心の計算を `eigh` に任せていました。ここでは、行列の積だけで主成分を求め、それを**異常検知**（anomaly detection）に応用します。良性の腫瘍が集まっている平面を学習しておき、そこから遠く離れた腫瘍が来たら警告するのです。この方法なら、悪性の例が 1 つもなくても学習できます。`np.linalg` の `eig`、`eigh`、`svd` は使わないでください。`np.linalg.norm` は使ってかまいません。

# %% include="stages"

# %% [markdown] lang="en"
# ### Stage 1: a better direction
#
# In {ref:lagrange}, $S \mathbf{a}$ pointed uphill. So replace $\mathbf{a}$ by that direction. We need not even form $S$. From the centered table `X_bar`, compute the scores $\mathbf{s} = \bar{X} \mathbf{a}$, and then $\mathbf{b} = \bar{X}^\top \mathbf{s}$, which is $n S \mathbf{a}$. Return $\mathbf{b}$ divided by its length. For the four students and $\mathbf{a} = (1, 0)$, $\mathbf{b}$ is $(20, 8)$, and the answer is about $(0.93, 0.37)$.

# %% [markdown] lang="ja"
# ### ステップ 1: 方向を改良する
#
# {ref:lagrange} で見たとおり、$S \mathbf{a}$ は上り坂の向きを指します。そこで、$\mathbf{a}$ をその向きに置き換えましょう。$S$ を作る必要はありません。中心化済みの表 `X_bar` から得点 $\mathbf{s} = \bar{X} \mathbf{a}$ を求め、続けて $\mathbf{b} = \bar{X}^\top \mathbf{s}$ を計算すれば、これが $n S \mathbf{a}$ になります。$\mathbf{b}$ をその長さで割って返してください。4 人の例で $\mathbf{a} = (1, 0)$ なら、$\mathbf{b}$ は $(20, 8)$ で、答えはおよそ $(0.93, 0.37)$ です。


# %% exercise="improve_direction" tags=["build"]
def improve_direction(X_bar: Array, a: Array) -> Array:
    """Return the next direction, with length 1."""
    # BEGIN SOLUTION
    s = X_bar @ a
    b = X_bar.T @ s
    return b / np.linalg.norm(b)
    # END SOLUTION


#: Return the next direction, with length 1. => 改良した方向を、長さ 1 のベクトルで返す。


# %% [markdown] lang="en" role="hint"
# `s` has one entry for each row, and `b` one for each column. The length is `np.linalg.norm(b)`.

# %% [markdown] lang="ja" role="hint"
# `s` の要素数は行の数、`b` の要素数は列の数です。ベクトルの長さは `np.linalg.norm(b)` で求まります。

# %% [markdown] lang="en" role="solution"
# $\mathbf{b}$ is the sum of the rows, each times its own score, so the rows that lie far out pull hardest. One step has turned the students' direction from 0 to 22 degrees, most of the way to 27. An eigenvector would not move at all.

# %% [markdown] lang="ja" role="solution"
# $\mathbf{b}$ は、各行にその得点を掛けて足したものです。遠くにある点ほど、方向を自分のほうへ強く引っ張ります。4 人の例では、1 回で 0 度から 22 度まで回り、正解の 27 度にかなり近づきます。$\mathbf{a}$ が固有ベクトルなら、方向はもう変わりません。

# %% [markdown] lang="en"
# ### Stage 2: what is left over
#
# To find a second component, take the first out of the data. Given a unit vector `a`, subtract from each row of `X_bar` its projection $s_i \mathbf{a}$, where $s_i$ is the row's score. Return a new table of the same shape. With $\mathbf{a} = (1, 0)$, the row $(3, 2)$ becomes $(0, 2)$.

# %% [markdown] lang="ja"
# ### ステップ 2: 残りを取り出す
#
# 第 2 主成分を探すために、データから第 1 主成分の分を取り除きます。`a` は長さ 1 のベクトルです。`X_bar` の各行について得点 $s_i$ を求め、その行から射影 $s_i \mathbf{a}$ を引いてください。返すのは、同じ形の新しい表です。$\mathbf{a} = (1, 0)$ なら、行 $(3, 2)$ は $(0, 2)$ になります。


# %% exercise="remove_direction" tags=["build"]
def remove_direction(X_bar: Array, a: Array) -> Array:
    """Return the rows minus their projections on a."""
    # BEGIN SOLUTION
    rest = np.zeros(X_bar.shape)
    for i in range(len(X_bar)):
        s = X_bar[i] @ a
        rest[i] = X_bar[i] - s * a
    return rest
    # END SOLUTION


#: Return the rows minus their projections on a. => 各行から、a の方向への射影を引いた表を返す。


# %% [markdown] lang="en" role="hint"
# Make an empty table with `np.zeros(X_bar.shape)`, and fill it row by row. The score of row `i` is `X_bar[i] @ a`.

# %% [markdown] lang="ja" role="hint"
# `np.zeros(X_bar.shape)` で空の表を作り、1 行ずつ埋めていきます。`i` 行目の得点は `X_bar[i] @ a` です。

# %% [markdown] lang="en" role="solution"
# The new rows are the orange gaps of the figures. They have no variance left along `a`. Without a loop, this is `X_bar - np.outer(X_bar @ a, a)`.

# %% [markdown] lang="ja" role="solution"
# 新しい表の各行は、図のオレンジの線分にあたります。`a` の方向の分散は、もう残っていません。ループを使わずに、`X_bar - np.outer(X_bar @ a, a)` とも書けます。

# %% [markdown] lang="en"
# ### Stage 3: one component after another
#
# `X_bar` is centered and has $d$ columns. For each of `k` components, start afresh from `a = np.ones(d)`, and call `improve_direction` `steps` times. Store the result, and remove it from the table before you look for the next. Return the components as the columns of a matrix of shape `(d, k)`.

# %% [markdown] lang="ja"
# ### ステップ 3: 主成分を順に求める
#
# `X_bar` は中心化済みで、列の数は $d$ です。`k` 個の主成分を、次の手順で 1 つずつ求めます。毎回 `a = np.ones(d)` から始めて、`improve_direction` を `steps` 回繰り返します。得られた方向を記録し、その方向を表から取り除いてから、次の主成分に進みます。主成分を列として並べた、形が `(d, k)` の行列を返してください。


# %% exercise="find_components" tags=["build"]
def find_components(X_bar: Array, k: int, steps: int) -> Array:
    """Return the first k components as columns."""
    # BEGIN SOLUTION
    d = X_bar.shape[1]
    A = np.zeros((d, k))
    for j in range(k):
        a = np.ones(d)
        for step in range(steps):
            a = improve_direction(X_bar, a)
        A[:, j] = a
        X_bar = remove_direction(X_bar, a)
    return A
    # END SOLUTION


#: Return the first k components as columns. => 第 k 主成分までを、列として並べて返す。


# %% [markdown] lang="en" role="hint"
# You need a loop inside a loop. `a = np.ones(d)` belongs inside the outer one. After the inner one, store `A[:, j] = a`, and replace `X_bar` by what `remove_direction` returns.

# %% [markdown] lang="ja" role="hint"
# 二重のループを書きます。`a = np.ones(d)` は、外側のループの中に置きます。内側のループが終わったら `A[:, j] = a` で記録し、`X_bar` を `remove_direction` の結果で置き換えます。

# %% [markdown] lang="en" role="solution"
# The first component of what is left is the second component of the data. This is called deflation. The start matters in one case: if it is exactly at right angles to the component that we want, it never turns toward it. That is why libraries start from a random vector.

# %% [markdown] lang="ja" role="solution"
# 残りの表の第 1 主成分が、元のデータの第 2 主成分です。この方法をデフレーションといいます。なお、最初のベクトルが、求めたい主成分とちょうど直交していると、何回繰り返してもそちらを向きません。ライブラリが乱数で作ったベクトルから始めるのは、このためです。

# %% [markdown] lang="en"
# ### Stage 4: how unusual is a row?
#
# `X_normal` holds ordinary rows, in their raw units. Standardize both tables with the mean and the standard deviation (`.std(axis=0)`) of `X_normal`, and find `k` components of the ordinary rows with `steps=200`. Remove all `k` from the standardized `X_new`. For each of its rows, return the sum of the squares of what is left.

# %% [markdown] lang="ja"
# ### ステップ 4: 異常度を測る
#
# `X_normal` には、正常なデータが元の単位のまま入っています。`X_normal` の平均と標準偏差（`.std(axis=0)`）で両方の表を標準化し、正常なデータの主成分を `steps=200` で `k` 個求めます。標準化した `X_new` から、その `k` 個の方向をすべて取り除いてください。残った値の二乗和が、その行の異常度です。`X_new` の各行の異常度を返してください。


# %% exercise="anomaly_scores" tags=["build"]
def anomaly_scores(X_normal: Array, X_new: Array, k: int) -> Array:
    """Return one number for each row of X_new."""
    # BEGIN SOLUTION
    mu, spread = X_normal.mean(axis=0), X_normal.std(axis=0)
    A = find_components((X_normal - mu) / spread, k, 200)
    rest = (X_new - mu) / spread
    for j in range(k):
        rest = remove_direction(rest, A[:, j])
    return np.sum(rest**2, axis=1)
    # END SOLUTION


#: Return one number for each row of X_new. => X_new の各行の異常度を、配列で返す。


# %% [markdown] lang="en" role="hint"
# Standardizing also centers. Call `remove_direction` once for each column `A[:, j]`, each time on the previous result. `axis=1` sums within each row.

# %% [markdown] lang="ja" role="hint"
# 標準化すれば、中心化も済んでいます。列 `A[:, j]` ごとに、直前の結果を `remove_direction` に渡します。行ごとの合計は `axis=1` で求まります。

# %% [markdown] lang="en" role="solution"
# This is each row's squared reconstruction error. It is large when a row breaks the usual relations among the features, such as a small radius with a large area. An autoencoder detects anomalies in the same way, with a curved surface in place of the plane.

# %% [markdown] lang="ja" role="solution"
# この異常度は、1 行ごとの再構成誤差です。半径は小さいのに面積は大きい、というように、変数どうしのいつもの関係が崩れていると大きくなります。深層学習のオートエンコーダによる異常検知も、平面が曲面に変わるだけで、考え方は同じです。

# %% [markdown] lang="en"
# ### Yours beside scikit-learn's
#
# Once all four stages pass, the next cell learns two components from the benign training tumors alone. It sets the alarm at a value that 95% of those stay under, which `np.percentile` finds. `detector[0]` and `detector[1]` are the pipeline's two steps. See how many malignant test tumors it finds without ever having seen one, and compare that with the classifiers of {ref:cancer}.

# %% [markdown] lang="ja"
# ### scikit-learn と比べる
#
# 4 つのステップにすべて正解すると、次のセルが、訓練データの良性の腫瘍だけから主成分を 2 つ学習します。警告を出す基準は、その 95% が下回る異常度とし、`np.percentile` で求めます。`detector[0]` と `detector[1]` は、パイプラインの中の標準化と主成分分析です。悪性の例を一度も見ていないのに、テストデータの悪性をいくつ見つけられるでしょうか。{ref:cancer} の分類器とも比べてみてください。

# %% tags=["build"]
if practice.solved(
    "05.improve_direction", "05.remove_direction",
    "05.find_components", "05.anomaly_scores",
):  # fmt: skip
    X_old, X_new, y_old, y_new = train_test_split(
        X_cancer, malignant, random_state=0
    )
    X_benign = X_old[y_old == 0]
    limit = np.percentile(anomaly_scores(X_benign, X_benign, 2), 95)
    mine = anomaly_scores(X_benign, X_new, 2)

    detector = make_pipeline(StandardScaler(), PCA(2)).fit(X_benign)
    X_back = detector[1].inverse_transform(detector.transform(X_new))
    theirs = np.sum((detector[0].transform(X_new) - X_back) ** 2, axis=1)
    for name, errors in [("yours", mine), ("scikit-learn", theirs)]:
        flagged = errors > limit
        hits, alarms = flagged[y_new == 1].sum(), flagged[y_new == 0].sum()
        print(name, errors[:4].round(2))
        print(f"found {hits} of {y_new.sum()}, {alarms} false alarms")
    assert_allclose(mine, theirs, rtol=1e-5)
#: yours => 自作
#: found {hits} of {y_new.sum()}, {alarms} false alarms => 悪性 {y_new.sum()} 例中 {hits} 例を発見、誤検出 {alarms} 例

# %% part="exercises" include="exercises"

# %% [markdown] lang="en"
# ### Exercise 1: scores along a direction
#
# A warm-up. Center the table `X`, and return the scores of its rows along the unit vector `a`.

# %% [markdown] lang="ja"
# ### 演習 1: 得点を求める
#
# まずは準備運動です。表 `X` を中心化し、長さ 1 のベクトル `a` の方向について、各行の得点を返してください。


# %% exercise="scores_along"
def scores_along(X: Array, a: Array) -> Array:
    """Return one score for each row of X."""
    # BEGIN SOLUTION
    X_bar = X - X.mean(axis=0)
    return X_bar @ a
    # END SOLUTION


#: Return one score for each row of X. => X の各行の得点を、配列で返す。


# %% [markdown] lang="en" role="hint"
# `X.mean(axis=0)` is the mean of each column. The formula is in {ref:scores}.

# %% [markdown] lang="ja" role="hint"
# 列ごとの平均は `X.mean(axis=0)` です。式は {ref:scores} にあります。

# %% [markdown] lang="en" role="solution"
# Because of the centering, the scores add up to 0. That makes a quick check.

# %% [markdown] lang="ja" role="solution"
# 中心化してあるので、得点の合計は 0 になります。手軽な検算として使えます。

# %% [markdown] lang="en"
# ### Exercise 2: a contribution ratio on paper
#
# A covariance matrix has the rows $(6, 2)$ and $(2, 3)$. What is the contribution ratio of the first component? Type a number between 0 and 1, as a fraction or to two decimals.

# %% [markdown] lang="ja"
# ### 演習 2: 寄与率を手計算する
#
# 1 行目が $(6, 2)$、2 行目が $(2, 3)$ の分散共分散行列があります。第 1 主成分の寄与率はいくつでしょうか。0 と 1 の間の数を、分数か、小数第 2 位までの小数で入力してください。

# %% exercise="ratio_on_paper"
ratio_on_paper = 7 / 9  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Solve $(6 - \lambda)(3 - \lambda) - 2 \cdot 2 = 0$, as in {ref:eigen}. Divide the larger solution by the sum of both.

# %% [markdown] lang="ja" role="hint"
# {ref:eigen} と同じように、$(6 - \lambda)(3 - \lambda) - 2 \cdot 2 = 0$ を解きます。大きいほうの解を、2 つの解の和で割ってください。

# %% [markdown] lang="en" role="solution"
# The equation is $\lambda^2 - 9 \lambda + 14 = 0$, so the eigenvalues are 7 and 2. The 9 is the trace and the 14 the determinant, and that is a shortcut for any $2 \times 2$ matrix. The first feature alone would keep only $6/9$.

# %% [markdown] lang="ja" role="solution"
# 固有方程式は $\lambda^2 - 9 \lambda + 14 = 0$ で、固有値は 7 と 2 です。係数の 9 はトレース、14 は行列式です。どんな $2 \times 2$ 行列でもこうなるので、覚えておくと速く解けます。1 つ目の変数だけを残す場合は、$6/9$ しか残りません。

# %% [markdown] lang="en"
# ### Exercise 3: how many components?
#
# `lam` holds the eigenvalues, largest first. Return the smallest number of components whose cumulative contribution ratio is at least `share`.

# %% [markdown] lang="ja"
# ### 演習 3: 主成分はいくつ必要か
#
# `lam` には固有値が大きい順に入っています。累積寄与率が `share` 以上になる、最小の主成分の数を返してください。


# %% exercise="components_needed"
def components_needed(lam: Array, share: float) -> int:
    """Return the smallest k with r_k ≥ share."""
    # BEGIN SOLUTION
    running = np.cumsum(lam)
    cumulative = running / running[-1]
    return np.sum(cumulative < share) + 1
    # END SOLUTION


#: Return the smallest k with r_k ≥ share. => 累積寄与率が share 以上になる、最小の k を返す。


# %% [markdown] lang="en" role="hint"
# `np.cumsum` gives the running sums. How many of the cumulative ratios fall short?

# %% [markdown] lang="ja" role="hint"
# 累積和は `np.cumsum` で求まります。累積寄与率のうち、目標に届かないものはいくつあるでしょうか。

# %% [markdown] lang="en" role="solution"
# Count the cumulative ratios that fall short, and take one component more. Dividing by the last running sum makes the last ratio exactly 1, whatever the rounding. `np.argmax` and `np.searchsorted` work too, but they return an index that starts at 0, so they also need the `+ 1`.

# %% [markdown] lang="ja" role="solution"
# 目標に届かない累積寄与率の個数を数え、それに 1 を足します。累積和の最後の値で割れば、丸め誤差があっても最後の累積寄与率はちょうど 1 になります。`np.argmax` や `np.searchsorted` でも解けますが、返ってくるのは 0 から始まるインデックスなので、やはり `+ 1` が必要です。

# %% [markdown] lang="en"
# ### Exercise 4: singular values without a library
#
# The singular values of $M$ are the square roots of the eigenvalues of $M^\top M$. Return the two singular values of a matrix `M` with two columns, the larger first. Do not use `np.linalg`, SciPy or scikit-learn. It helps to try it on paper first, for the rows $(2, 3)$ and $(0, 2)$.

# %% [markdown] lang="ja"
# ### 演習 4: ライブラリを使わずに特異値を求める
#
# 行列 $M$ の特異値は、$M^\top M$ の固有値の平方根です。2 列の行列 `M` の 2 つの特異値を、大きい順に返してください。`np.linalg`、SciPy、scikit-learn は使えません。先に紙の上で、1 行目が $(2, 3)$、2 行目が $(0, 2)$ の行列を計算してみるとよいでしょう。


# %% exercise="singular_values"
def singular_values(M: Array) -> Array:
    """Return σ₁ and σ₂ of an n × 2 matrix."""
    # BEGIN SOLUTION
    G = M.T @ M
    trace = G[0, 0] + G[1, 1]
    determinant = G[0, 0] * G[1, 1] - G[0, 1] * G[1, 0]
    root = np.sqrt(trace**2 - 4 * determinant)
    return np.sqrt([(trace + root) / 2, (trace - root) / 2])
    # END SOLUTION


#: Return σ₁ and σ₂ of an n × 2 matrix. => n × 2 行列の特異値を、大きい順に返す。


# %% [markdown] lang="en" role="hint"
# Form $M^\top M$. With its trace $t$ and its determinant $D$, the eigenvalues solve $\lambda^2 - t \lambda + D = 0$, so they are $(t \pm \sqrt{t^2 - 4 D}) / 2$. One step remains after that.

# %% [markdown] lang="ja" role="hint"
# $M^\top M$ を作り、そのトレースを $t$、行列式を $D$ とします。固有方程式は $\lambda^2 - t \lambda + D = 0$ なので、解の公式より、固有値は $(t \pm \sqrt{t^2 - 4 D}) / 2$ です。そのあとに、もう 1 つ手順があります。

# %% [markdown] lang="en" role="solution"
# On paper, $M^\top M$ has the rows $(4, 6)$ and $(6, 13)$, so its trace is 17 and its determinant 16. Its eigenvalues are 16 and 1, and the singular values are 4 and 1. The only eigenvalue of $M$ itself is 2: singular values and eigenvalues are different things.

# %% [markdown] lang="ja" role="solution"
# 手計算の例では、$M^\top M$ の行は $(4, 6)$ と $(6, 13)$ で、トレースは 17、行列式は 16 です。固有値は 16 と 1 なので、特異値は 4 と 1 になります。$M$ 自身の固有値は 2 だけです。特異値と固有値は別物であることに注意しましょう。

# %% [markdown] lang="en"
# ### Exercise 5: the first component by repeated multiplication
#
# Sometimes only the covariance matrix is at hand. Start from a vector `a`, multiply it by $S$, rescale it to length 1, and repeat. This is the **power method** (べき乗法). Return the vector after `steps` rounds; either sign is accepted. Why does it approach the *first* component?

# %% [markdown] lang="ja"
# ### 演習 5: 掛け算の繰り返しで第 1 主成分を求める
#
# 手元に分散共分散行列しかない場合を考えます。ベクトル `a` から出発し、$S$ を掛けては長さを 1 に直す、という操作を繰り返します。これを**べき乗法**（power method）といいます。`steps` 回繰り返したあとのベクトルを返してください。符号はどちらでもかまいません。ほかの主成分ではなく第 1 主成分に近づく理由も、考えてみましょう。


# %% exercise="power_method"
def power_method(S: Array, a: Array, steps: int) -> Array:
    """Multiply a by S and rescale it to length 1, `steps` times."""
    # BEGIN SOLUTION
    for step in range(steps):
        a = S @ a
        a = a / np.linalg.norm(a)
    return a
    # END SOLUTION


#: Multiply a by S and rescale it to length 1, `steps` times. => a に S を掛けて長さを 1 に直す操作を、steps 回繰り返す。


# %% [markdown] lang="en" role="hint"
# `np.linalg.norm(a)` is the length of `a`. For the question, write the starting vector as a sum of eigenvectors, and see what one multiplication does to each term.

# %% [markdown] lang="ja" role="hint"
# `a` の長さは `np.linalg.norm(a)` で求まります。理由を考えるには、初期ベクトルを固有ベクトルの線形結合で表し、$S$ を 1 回掛けると各項がどうなるかを調べてください。

# %% [markdown] lang="en" role="solution"
# If the start is $\sum_j b_j \mathbf{a}_j$, then $t$ multiplications give $\sum_j b_j \lambda_j^t \mathbf{a}_j$. Next to the first term, the others shrink like $(\lambda_j / \lambda_1)^t$, so only $\mathbf{a}_1$ is left, provided that $b_1$ is not zero and $\lambda_1$ is strictly the largest. The sign of $b_1$ decides the sign of the answer. Methods that find a few components of a huge matrix build on this idea.

# %% [markdown] lang="ja" role="solution"
# 初期ベクトルを $\sum_j b_j \mathbf{a}_j$ とすると、$t$ 回掛けた結果は $\sum_j b_j \lambda_j^t \mathbf{a}_j$ です。第 1 項に比べてほかの項は $(\lambda_j / \lambda_1)^t$ の割合で小さくなるので、$b_1$ が 0 でなく、$\lambda_1$ がほかのどの固有値よりも大きければ、$\mathbf{a}_1$ だけが残ります。答えの符号は $b_1$ の符号で決まります。巨大な行列から上位の主成分だけを求める手法は、この考え方を発展させたものです。

# %% [markdown] lang="en"
# ### Exercise 6: scores for new rows
#
# A model was trained on `X_train` with standardization followed by PCA. Return the scores of the rows of `X_test` on its first `k` components; either sign is accepted. Use NumPy and the lesson's functions, not scikit-learn or SciPy, and let standard deviations divide by $n$.

# %% [markdown] lang="ja"
# ### 演習 6: 新しいデータの主成分得点
#
# `X_train` を標準化してから主成分分析にかけて、モデルを学習したとします。このモデルに入力できるように、`X_test` の各行について、第 `k` 主成分までの得点を返してください。主成分の符号はどちらでもかまいません。NumPy と本文の関数で実装し、scikit-learn と SciPy は使わないでください。標準偏差の計算では $n$ で割ります。


# %% exercise="new_scores"
def new_scores(X_train: Array, X_test: Array, k: int) -> Array:
    """Return a matrix with one row for each row of X_test, and k columns."""
    # BEGIN SOLUTION
    mu, spread = X_train.mean(axis=0), X_train.std(axis=0)
    lam, A = pca_by_svd((X_train - mu) / spread)
    X_test_std = (X_test - mu) / spread
    return X_test_std @ A[:, :k]
    # END SOLUTION


#: Return a matrix with one row for each row of X_test, and k columns. => 行の数が X_test と同じで、列の数が k の行列を返す。


# %% [markdown] lang="en" role="hint"
# Three things are learned from data: the means, the standard deviations and the components. Which rows may each be learned from?

# %% [markdown] lang="ja" role="hint"
# データから学習するものは、平均、標準偏差、主成分の 3 つです。それぞれ、どのデータから求めればよいでしょうか。

# %% [markdown] lang="en" role="solution"
# All three come from the training rows, and are only applied to `X_test`. So the test scores need not have mean 0, and that is correct. A good test of such code is whether a row gets the same scores alone as it does in a batch.

# %% [markdown] lang="ja" role="solution"
# 3 つとも訓練データから求め、`X_test` には適用するだけです。そのため、テストデータの得点の平均は 0 になるとは限りませんが、それで正しいのです。この種のコードは、1 行だけ渡したときと、ほかの行とまとめて渡したときとで、同じ得点になるかを調べると検算できます。

# %% [markdown] lang="en"
# ### Exercise 7: whitening
#
# PCA scores are uncorrelated, but their variances differ. Rescaling each to variance 1 is called **whitening** (白色化). Return the whitened scores of `X` on all its components, the first component first; either sign is accepted. Do not standardize first, and let variances divide by $n$.

# %% [markdown] lang="ja"
# ### 演習 7: 白色化
#
# 主成分得点は互いに無相関ですが、分散はそろっていません。どの得点も分散が 1 になるように尺度を直すことを、**白色化**（whitening）といいます。`X` のすべての主成分について、白色化した得点を、第 1 主成分から順に列として並べて返してください。符号はどちらでもかまいません。事前の標準化は行わず、分散の計算では $n$ で割ります。


# %% exercise="whiten"
def whiten(X: Array) -> Array:
    """Return the scores on all components, each rescaled to variance 1."""
    # BEGIN SOLUTION
    lam, A = pca_by_svd(X)
    Z = (X - X.mean(axis=0)) @ A
    return Z / np.sqrt(lam)
    # END SOLUTION


#: Return the scores on all components, each rescaled to variance 1. => すべての主成分の得点を、分散 1 に直して返す。


# %% [markdown] lang="en" role="hint"
# The scores on component $j$ have variance $\lambda_j$. If you divide a variable by a number, what happens to its variance?

# %% [markdown] lang="ja" role="hint"
# 第 $j$ 主成分の得点の分散は $\lambda_j$ です。変数をある数で割ると、分散は何倍になるでしょうか。

# %% [markdown] lang="en" role="solution"
# Divide each column of scores by its standard deviation $\sqrt{\lambda_j}$. Since $Z = U \Sigma$, the result is just $\sqrt{n} \, U$. Standardizing also gives unit variances, but leaves the correlations in. The ordinary distance between whitened rows is the Mahalanobis distance of [chapter 7](07_metrics_and_distances.ipynb).

# %% [markdown] lang="ja" role="solution"
# 得点の各列を、その標準偏差 $\sqrt{\lambda_j}$ で割ります。$Z = U \Sigma$ なので、結果は $\sqrt{n} \, U$ にほかなりません。標準化でも分散は 1 になりますが、相関は残ったままです。白色化したデータどうしのユークリッド距離は、[第 7 章](07_metrics_and_distances.ipynb)のマハラノビス距離に一致します。

# %% [markdown] lang="en"
# ### Exercise 8: cleaning noisy digits
#
# Independent noise in each pixel spreads evenly over all directions, while digits lie mostly in a few. So a reconstruction can be closer to the truth than its input. Fit PCA on the images `train`, one in each row, without standardizing. For each number of components in `ks`, reconstruct the images `noisy`, and return the mean squared error per pixel against their originals `clean`. Then investigate in a cell of your own: which $k$ is best for noise of standard deviation 2, and of 8?

# %% [markdown] lang="ja"
# ### 演習 8: 手書き数字のノイズを除く
#
# 画素ごとに独立なノイズはあらゆる方向に均等に広がりますが、数字の画像は少数の方向に集中しています。そのため、再構成した画像のほうが、入力した画像よりノイズのない元の画像に近くなることがあります。`train` の各行は 1 枚の画像です。これを標準化せずに主成分分析にかけてください。次に、`ks` に入っている主成分の数ごとに画像 `noisy` を再構成して、元の画像 `clean` に対する 1 画素あたりの平均二乗誤差を返してください。できたらセルを追加して調べてみましょう。ノイズの標準偏差が 2 のときと 8 のときとで、最適な $k$ はそれぞれいくつでしょうか。


# %% exercise="denoising_errors"
def denoising_errors(
    train: Array, noisy: Array, clean: Array, ks: list[int]
) -> list[float]:
    """Return a list with one mean squared error for each k."""
    # BEGIN SOLUTION
    mu = train.mean(axis=0)
    lam, A = pca_by_svd(train)
    errors = []
    for k in ks:
        rebuilt = reconstruct(noisy, mu, A[:, :k])
        errors.append(np.mean((clean - rebuilt) ** 2))
    return errors
    # END SOLUTION


#: Return a list with one mean squared error for each k. => k ごとの平均二乗誤差を、リストで返す。


# %% [markdown] lang="en" role="hint"
# Use `pca_by_svd` once and `reconstruct` for each `k`. For the investigation, take `pixels[:1000]` as `train` and the rest as `clean`, and add `np.random.default_rng(0).normal(scale=2, size=clean.shape)`.

# %% [markdown] lang="ja" role="hint"
# `pca_by_svd` を 1 回呼び、各 `k` について `reconstruct` を呼びます。調べるときは、`pixels[:1000]` を `train`、残りを `clean` とし、`np.random.default_rng(0).normal(scale=2, size=clean.shape)` を加えてください。

# %% [markdown] lang="en" role="solution"
# The error first falls with $k$ and then rises. Keeping component $j$ rescues about $\lambda_j$ of the digits' variance, but lets in the noise along that direction too. So a component is worth keeping as long as its eigenvalue exceeds the variance of the noise, and the stronger the noise, the smaller the best $k$.

# %% [markdown] lang="ja" role="solution"
# 誤差は $k$ とともにいったん下がり、やがて上がります。第 $j$ 主成分を残すと、元の画像の分散をおよそ $\lambda_j$ だけ取り戻せますが、その方向のノイズも一緒に入ってきます。したがって、残す価値があるのは固有値がノイズの分散を上回る主成分までで、ノイズが強いほど最適な $k$ は小さくなります。

# %% [markdown] lang="en" part="discussion"
# - Two components keep 62.9% of the variance, yet lose only a few points of accuracy. Why are these two losses so different, and when would it be the other way around?
# - A clinic hopes to save money by measuring "only the two components". What would you tell them, and what would you suggest?
# - How many components would you keep of the cancer data for a picture, for compression, and for a diagnosis? Say how you would decide in each case.

# %% [markdown] lang="ja"
# - 2 個の主成分では分散の 62.9% しか残らないのに、正解率は数ポイントしか下がりませんでした。分散と正解率とで、失われ方がこれほど違うのはなぜでしょうか。また、逆の結果になるのはどんなときでしょうか。
# - ある病院が、「2 個の主成分だけ」を測定して費用を節約したいと考えています。あなたならどう説明し、代わりに何を提案しますか。
# - 乳がんのデータを可視化する場合、圧縮する場合、診断に使う場合のそれぞれで、主成分をいくつ残しますか。決め方も説明してください。
