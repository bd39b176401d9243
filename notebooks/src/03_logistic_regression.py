# %% [markdown] lang="en"
# # 3. Logistic regression
#
# Would a 30-year-old man have survived the Titanic? A flat yes or no would claim too much, since some such men did and most did not. The useful answer is a probability. This chapter bends the straight line of chapter 1 into a model of probabilities, trains it by walking downhill, and turns its probabilities into decisions. The model is also a single neuron, and its loss and optimizers are the ones that train neural networks.
#
# By the end you will be able to
#
# - derive the loss from the likelihood, and its gradient from the chain rule,
# - write gradient descent in four variants, and get the same weights as scikit-learn,
# - read a weight as an odds ratio, and
# - judge a classifier by precision, recall and AUC, and choose its threshold.
#
# You need [linear regression](01_linear_regression.ipynb) and the [train/test split](00_modeling_process.ipynb#hold-out). If logarithms and derivatives have faded, keep [chapter A3](A3_derivatives.ipynb) at hand.

# %% [markdown] lang="ja"
# # 3. ロジスティック回帰
#
# 30 歳の男性は、タイタニック号の事故で生き残れたでしょうか。多くは亡くなりましたが、助かった人もいるので、「はい」か「いいえ」かでは言い切れません。このような問いには、確率で答えるのが適切です。この章では、第 1 章の直線を曲げて確率のモデルを作り、坂を下るように損失を減らして重みを求め、得られた確率をもとに判断を下すところまでを学びます。このモデルはニューロン 1 個のニューラルネットワークでもあり、ここで扱う損失と最適化手法は、深層学習でもそのまま使われます。
#
# この章の目標は次のとおりです。
#
# - 尤度から損失を導き、連鎖律を使ってその勾配を求められる。
# - 4 種類の勾配降下法を実装し、scikit-learn と同じ重みを求められる。
# - 重みをオッズ比として解釈できる。
# - 適合率、再現率、AUC で分類器を評価し、閾値を選べる。
#
# 前提となるのは、[線形回帰](01_linear_regression.ipynb)と、[訓練データとテストデータの分割](00_modeling_process.ipynb#hold-out)です。対数や微分を忘れていたら、[A3 章](A3_derivatives.ipynb)を見ながら進めてください。

# %% part="setup" include="setup"

# %%
import numpy as np
import pandas as pd
import seaborn as sns
from numpy.testing import assert_allclose
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.compose import ColumnTransformer, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import helpers
from helpers import Array
from mlcourse import practice

helpers.set_up(language="en")

# %% [markdown] lang="en" part="lesson" section="sigmoid"
# ## From a line to a probability
#
# Predicting which group an example belongs to is called **classification** (分類). With two groups we write $y = 1$ for the one that we are looking for, the positive class, and $y = 0$ for the other. Here are four students. The feature $x$ is how many hours more than the average each one studied, and $y = 1$ means that they passed.
#
# | $i$ | 1 | 2 | 3 | 4 |
# |---|---|---|---|---|
# | $x_i$ | −2 | −1 | 1 | 2 |
# | $y_i$ | 0 | 1 | 0 | 1 |
#
# Studying seems to help, but it guarantees nothing. We would like the probability of passing as a function of $x$. A line $z = w_0 + w_1 x$ will not do, because far enough out it climbs above 1 or falls below 0. So we pass its value through the **sigmoid function** (シグモイド関数), which uses the [exponential](A3_derivatives.ipynb#exp-log) to squeeze every number into the range between 0 and 1:
#
# $$
# \sigma_a(z) = \frac{1}{1 + e^{-a z}}
# $$
#
# The constant $a \gt 0$ is the **gain** (ゲイン). Type the formula as it stands, and try three values of $z$.

# %% [markdown] lang="ja"
# ## 直線から確率へ
#
# データがどのグループに属するかを予測する問題を**分類**（classification）といいます。グループが 2 つのときは、見つけたいほう（陽性）を $y = 1$、もう一方（陰性）を $y = 0$ と表します。4 人の学生を例にしましょう。説明変数 $x$ は、平均より何時間多く勉強したかを表します。$y = 1$ は合格です。
#
# | $i$ | 1 | 2 | 3 | 4 |
# |---|---|---|---|---|
# | $x_i$ | −2 | −1 | 1 | 2 |
# | $y_i$ | 0 | 1 | 0 | 1 |
#
# 勉強するほど合格しやすいようですが、必ず合格するわけではありません。そこで、合格する確率を $x$ の関数で表すことを考えます。直線 $z = w_0 + w_1 x$ は、端のほうで 1 を超えたり 0 を下回ったりするので、そのままでは確率になりません。この $z$ を**シグモイド関数**（sigmoid function）に通しましょう。[指数関数](A3_derivatives.ipynb#exp-log)を使って、どんな数も 0 と 1 の間に収める関数です。
#
# $$
# \sigma_a(z) = \frac{1}{1 + e^{-a z}}
# $$
#
# 定数 $a \gt 0$ を**ゲイン**（gain）といいます。式をそのままコードにして、3 通りの $z$ で試してみます。


# %%
def plain_sigmoid(z: Array, a: float = 1.0) -> Array:
    return 1 / (1 + np.exp(-a * z))


plain_sigmoid(np.array([-5, 0, 5]))

# %% [markdown] lang="en"
# At $z = -5$ the exponential is huge, so the value is near 0. At $z = 5$ it has almost vanished, so the value is near 1.
#
# We will need the slope. Write the function as $1/u = u^{-1}$, with $u = 1 + e^{-a z}$. The outer part has the derivative $-u^{-2}$, and the inner part $-a e^{-a z}$. The [chain rule](A3_derivatives.ipynb#rules) multiplies them, and the minus signs cancel. Then split the fraction in two:
#
# $$
# \begin{aligned}
# \sigma_a'(z) &= \frac{a e^{-a z}}{(1 + e^{-a z})^2} \\
# &= a \cdot \frac{1}{1 + e^{-a z}} \cdot \frac{e^{-a z}}{1 + e^{-a z}} \\
# &= a \, \sigma_a(z) \left( 1 - \sigma_a(z) \right)
# \end{aligned}
# $$
#
# The last step holds because the two fractions add up to 1. Move the gain, and watch where the slope is largest.

# %% [markdown] lang="ja"
# $z = -5$ では分母が大きくなるので、値は 0 に近くなります。$z = 5$ では $e^{-z}$ がほぼ 0 になるので、値は 1 に近くなります。
#
# あとで傾きが必要になるので、微分しておきましょう。$u = 1 + e^{-a z}$ と置くと、この関数は $1/u = u^{-1}$ です。外側の $u^{-1}$ の微分は $-u^{-2}$、内側の $u$ の微分は $-a e^{-a z}$ です。[連鎖律](A3_derivatives.ipynb#rules)に従ってこの 2 つを掛けると、マイナスが打ち消し合います。そのあと、分数を 2 つに分けます。
#
# $$
# \begin{aligned}
# \sigma_a'(z) &= \frac{a e^{-a z}}{(1 + e^{-a z})^2} \\
# &= a \cdot \frac{1}{1 + e^{-a z}} \cdot \frac{e^{-a z}}{1 + e^{-a z}} \\
# &= a \, \sigma_a(z) \left( 1 - \sigma_a(z) \right)
# \end{aligned}
# $$
#
# 最後の等号では、2 つの分数を足すと 1 になることを使いました。次の図でゲインを動かして、傾きが最大になる場所を見てください。

# %% tags=["fold"] alt_en="An S-shaped sigmoid and its bell-shaped slope, for two gains. The larger gain is steeper in the middle." alt_ja="2 通りのゲインについて、S 字形のシグモイド関数と、釣鐘形のその傾きを示した図。ゲインが大きいほど中央が急になる。"
# Figure: the sigmoid and its slope
z_grid = np.linspace(-6, 6, 241)
s_3 = plain_sigmoid(z_grid, 3)
rise = plain_sigmoid(z_grid + 1e-5, 3) - plain_sigmoid(z_grid - 1e-5, 3)
assert_allclose(rise / 2e-5, 3 * s_3 * (1 - s_3), atol=1e-8)


def draw_sigmoid(a: float = 3.0) -> None:
    title = f"With gain {a:g}, the steepest slope is a/4 = {a / 4:g}"
    left, right = helpers.panels(title, ["sigmoid", "slope"], "z", height=3.4)
    for name, gain, style in [("gain a", a, "-"), ("gain 1", 1, "--")]:
        s = plain_sigmoid(z_grid, gain)
        left.plot(z_grid, s, style, label=name)
        right.plot(z_grid, gain * s * (1 - s), style)
    helpers.show()


helpers.sliders(draw_sigmoid, {"a": "gain a"}, a=[0.25, 0.5, 1, 2, 3, 5, 10])
#: Figure: the sigmoid and its slope => 図: シグモイド関数とその傾き
#: With gain {a:g}, the steepest slope is a/4 = {a / 4:g} => ゲインが {a:g} のとき、傾きの最大値は a/4 = {a / 4:g}
#: sigmoid => シグモイド関数
#: slope => 傾き
#: gain a => ゲイン a
#: gain 1 => ゲイン 1

# %% [markdown] lang="en"
# The slope peaks at $z = 0$, where it is $a \cdot \frac{1}{2} \cdot \frac{1}{2} = a/4$, and dies away on both sides.
#
# Multiplying $z$ by $a$ is the same as multiplying every weight by $a$, and the weights are learned anyway. So from now on $a = 1$, and we write plain $\sigma$. The code also needs one repair. At $z = -1000$, the number $e^{1000}$ is too large for a computer, and at $z = 40$ the result is rounded to exactly 1, which would later make us take the logarithm of 0. `np.clip` keeps $z$ between two limits, beyond which the curve is flat anyway.

# %% [markdown] lang="ja"
# 傾きは $z = 0$ で最大値 $a \cdot \frac{1}{2} \cdot \frac{1}{2} = a/4$ をとり、両側では 0 に近づきます。
#
# $z$ を $a$ 倍するのは、重みをすべて $a$ 倍するのと同じことで、重みはどのみち学習で決まります。そこで以後は $a = 1$ とし、単に $\sigma$ と書きます。コードも 1 か所直しておきます。$z = -1000$ だと $e^{1000}$ が大きすぎてコンピュータで表せず、$z = 40$ だと結果がちょうど 1 に丸められて、あとで 0 の対数をとることになるからです。`np.clip` で、$z$ を決まった範囲に収めましょう。範囲の外では曲線がほぼ平らなので、値はほとんど変わりません。


# %% tags=["definition"]
def sigmoid(z: Array) -> Array:
    z = np.clip(z, -30, 30)  # so that the result is never exactly 0 or 1
    return 1 / (1 + np.exp(-z))


#: so that the result is never exactly 0 or 1 => 結果がちょうど 0 や 1 にならないようにする


# %% [markdown] lang="en" section="odds"
# ## The model, odds and the logit
#
# A weighted sum, passed through the sigmoid, is **logistic regression** (ロジスティック回帰). Despite its name it is a classifier. Its output $p$ is the [probability of $y = 1$ given $\mathbf{x}$](A4_probability.ipynb#conditional):
#
# $$
# \begin{aligned}
# z &= w_0 + w_1 x_1 + \cdots + w_d x_d = \mathbf{w}^\top \mathbf{x} \\
# p &= P(y = 1 \mid \mathbf{x}) = \sigma(z)
# \end{aligned}
# $$
#
# As in chapter 1, $\mathbf{x}$ has a first entry that is always 1, so that the sum is one [dot product](A2_linear_algebra.ipynb#dot). If we must answer yes or no, we usually say yes when $p \ge 0.5$, that is, when $z \ge 0$. The points with $z = 0$ form the **decision boundary** (決定境界): a line for two features, a plane for three.
#
# What does a weight mean? We just saw that $1 - p = e^{-z} / (1 + e^{-z})$. Divide $p$ by it, and the denominators cancel:
#
# $$
# \frac{p}{1 - p} = \frac{1}{e^{-z}} = e^{z}, \qquad \log \frac{p}{1 - p} = z
# $$
#
# The ratio $p / (1 - p)$ is the **odds** (オッズ): a probability of 0.8 is odds of 4 to 1. Its [natural logarithm](A3_derivatives.ipynb#exp-log) is the **logit** (ロジット), the inverse of the sigmoid: it turns $p$ back into $z$. Raising $x_j$ by one adds $w_j$ to $z$. Since $e^{z + w_j} = e^z e^{w_j}$, that multiplies the odds by $e^{w_j}$, the **odds ratio** (オッズ比).
#
# Try $w_0 = 0$ and $w_1 = \log 2$ on the students, so that each hour doubles the odds.

# %% [markdown] lang="ja"
# ## モデルとオッズ、ロジット
#
# 説明変数に重みを掛けて足し、シグモイド関数に通すモデルが**ロジスティック回帰**（logistic regression）です。名前は「回帰」ですが、分類の手法です。出力 $p$ は、[$\mathbf{x}$ がわかっているときに $y = 1$ となる確率](A4_probability.ipynb#conditional)を表します。
#
# $$
# \begin{aligned}
# z &= w_0 + w_1 x_1 + \cdots + w_d x_d = \mathbf{w}^\top \mathbf{x} \\
# p &= P(y = 1 \mid \mathbf{x}) = \sigma(z)
# \end{aligned}
# $$
#
# 第 1 章と同じく、$\mathbf{x}$ の先頭に値が常に 1 の成分を加えて、和全体を 1 つの[内積](A2_linear_algebra.ipynb#dot)で書いています。陽性か陰性かを決めるときは、$p \ge 0.5$、つまり $z \ge 0$ なら陽性と答えるのが普通です。$z = 0$ となる点の集まりを**決定境界**（decision boundary）といいます。説明変数が 2 つなら直線、3 つなら平面です。
#
# 重みは何を意味するのでしょうか。先ほど見たとおり $1 - p = e^{-z} / (1 + e^{-z})$ なので、$p$ をこれで割ると分母が消えます。
#
# $$
# \frac{p}{1 - p} = \frac{1}{e^{-z}} = e^{z}, \qquad \log \frac{p}{1 - p} = z
# $$
#
# 比 $p / (1 - p)$ を**オッズ**（odds）といいます。確率 0.8 は、オッズでいえば 4 対 1 です。オッズの[自然対数](A3_derivatives.ipynb#exp-log)が**ロジット**（logit）です。$p$ を $z$ に戻す計算なので、シグモイド関数の逆関数にあたります。$x_j$ が 1 増えると、$z$ は $w_j$ 増えます。$e^{z + w_j} = e^z e^{w_j}$ ですから、オッズは $e^{w_j}$ 倍になります。この倍率を**オッズ比**（odds ratio）と呼びます。
#
# 4 人の学生の例で、$w_0 = 0$、$w_1 = \log 2$ としてみましょう。勉強時間が 1 時間増えるごとに、オッズが 2 倍になるモデルです。

# %%
X_small = np.array([[1, -2], [1, -1], [1, 1], [1, 2]])
y_small = np.array([0, 1, 0, 1])
w_guess = np.array([0, np.log(2)])
p_guess = sigmoid(X_small @ w_guess)
print("odds:", p_guess / (1 - p_guess), " probabilities:", p_guess)
#: odds: => オッズ:
#: probabilities: => 確率:

# %% [markdown] lang="en"
# From the third student to the fourth, the odds double from 2 to 4. The probability only goes from $2/3$ to $4/5$.

# %% [markdown] lang="ja"
# 3 人目と 4 人目を比べると、オッズは 2 から 4 へ倍になりますが、確率は $2/3$ から $4/5$ に上がるだけです。

# %% [markdown] lang="en" section="likelihood"
# ## The loss, from the likelihood
#
# Are those good weights? Ask how probable they make what really happened. The first student failed, to which the model gave probability $1 - 1/5 = 4/5$. The second passed, at $1/3$; the third failed, at $1/3$; and the fourth passed, at $4/5$. If the students are [independent](A4_probability.ipynb#conditional), the probability of all four outcomes is the product, $16/225 \approx 0.0711$. That is the **likelihood** (尤度) of the weights.
#
# The figure starts at $w_1 = 0.7$, just above $\log 2$. Use the sliders to make the likelihood as large as you can. Does a steeper curve help?

# %% [markdown] lang="ja"
# ## 尤度から損失を導く
#
# この重みは、データにどれくらい合っているでしょうか。実際に起きた結果の確率を、このモデルで計算してみます。1 人目は不合格で、その確率は $1 - 1/5 = 4/5$ です。2 人目は合格で $1/3$、3 人目は不合格で $1/3$、4 人目は合格で $4/5$ です。4 人の合否が[独立](A4_probability.ipynb#conditional)なら、全体の確率はこれらの積 $16/225 \approx 0.0711$ になります。これが、この重みの**尤度**（ゆうど、likelihood）です。
#
# 次の図は、$\log 2$ に近い $w_1 = 0.7$ から始まります。スライダーを動かして、尤度をできるだけ大きくしてみてください。曲線を急にすると、尤度は上がるでしょうか。


# %% tags=["fold"] alt_en="Four students at heights 0 and 1, a sigmoid through them, and a bar from each student to the curve." alt_ja="4 人の学生の合否を 0 と 1 の高さに示した点と、シグモイド曲線。各点から曲線まで縦の線分が伸びる。"
# Figure: the likelihood of two weights
def draw_likelihood(w0: float = 0.0, w1: float = 0.7) -> None:
    x, p = X_small[:, 1], sigmoid(X_small @ [w0, w1])
    likelihood = np.prod(np.where(y_small == 1, p, 1 - p))
    title = f"These weights have a likelihood of {likelihood:.4f}"
    ax = helpers.figure(title, "x (hours above the average)", "P(pass)")
    helpers.plot_fit(x, y_small, label="students")
    ax.plot(z_grid / 2, sigmoid(w0 + w1 * z_grid / 2), label="model")
    ax.vlines(x, y_small, p, color=helpers.ORANGE, label="error")
    helpers.show()


helpers.sliders(
    draw_likelihood,
    {"w0": "intercept w0", "w1": "slope w1"},
    w0=[-1, -0.5, 0, 0.5, 1],
    w1=np.arange(-3, 17) / 10,
)
#: Figure: the likelihood of two weights => 図: 重みと尤度
#: These weights have a likelihood of {likelihood:.4f} => この重みの尤度は {likelihood:.4f}
#: x (hours above the average) => x（平均より多く勉強した時間）
#: P(pass) => 合格する確率
#: students => 学生
#: model => モデル
#: error => 予測のずれ
#: intercept w0 => 切片 w0
#: slope w1 => 傾き w1

# %% [markdown] lang="en"
# A steep curve suits the two outer students and ruins the inner two. **Maximum likelihood estimation** (最尤推定) finds the best compromise.
#
# To write it down, we need one formula for "$p_i$ if $y_i = 1$, and $1 - p_i$ if $y_i = 0$". Anything to the power 0 is 1, so $p_i^{y_i} (1 - p_i)^{1 - y_i}$ does it: this is the [Bernoulli distribution](A4_probability.ipynb#distributions). The likelihood is the [product](A3_derivatives.ipynb#sums) over all $n$ rows:
#
# $$
# \prod_{i=1}^{n} p_i^{y_i} (1 - p_i)^{1 - y_i}
# $$
#
# A long product is awkward to differentiate, and too small for a computer to store. The [logarithm](A3_derivatives.ipynb#exp-log) turns it into a sum and brings the exponents down, without moving the maximum. A minus sign then turns the maximum into a minimum. Each row now adds a loss $\ell_i$. Their sum $E$ is the **negative log-likelihood** (負の対数尤度), and their mean $L$ is our loss:
#
# $$
# \begin{aligned}
# \ell_i &= -y_i \log p_i - (1 - y_i) \log (1 - p_i) \\
# E &= \sum_{i=1}^{n} \ell_i, \qquad L = \frac{1}{n} E
# \end{aligned}
# $$
#
# So $\ell_i$ is minus the logarithm of the probability of what really happened. $L$ is also called the **cross-entropy** (交差エントロピー) or log loss.

# %% [markdown] lang="ja"
# 曲線を急にすると、外側の 2 人にはよく合いますが、内側の 2 人の予測は大きく外れます。全体の釣り合いをとって、尤度が最大になる重みを求めるのが**最尤推定**（さいゆうすいてい、maximum likelihood estimation）です。
#
# 尤度を式で書くために、「$y_i = 1$ なら $p_i$、$y_i = 0$ なら $1 - p_i$」という場合分けを 1 つにまとめます。0 乗すると 1 になるので、$p_i^{y_i} (1 - p_i)^{1 - y_i}$ と書けます。[ベルヌーイ分布](A4_probability.ipynb#distributions)の式です。これを $n$ 件すべてについて[掛け合わせたもの](A3_derivatives.ipynb#sums)が尤度です。
#
# $$
# \prod_{i=1}^{n} p_i^{y_i} (1 - p_i)^{1 - y_i}
# $$
#
# 長い積は微分しにくいうえ、コンピュータで表せないほど小さくなります。[対数](A3_derivatives.ipynb#exp-log)をとれば、最大になる場所を変えずに積を和に直せて、$\log p^y = y \log p$ のように指数も前に出せます。さらに符号を反転すると、最大化は最小化に変わります。こうして、1 件ごとの損失 $\ell_i$ が得られます。その合計 $E$ が**負の対数尤度**（negative log-likelihood）で、平均 $L$ がこの章で使う損失です。
#
# $$
# \begin{aligned}
# \ell_i &= -y_i \log p_i - (1 - y_i) \log (1 - p_i) \\
# E &= \sum_{i=1}^{n} \ell_i, \qquad L = \frac{1}{n} E
# \end{aligned}
# $$
#
# つまり $\ell_i$ は、実際に起きた結果の確率の対数に、マイナスを付けたものです。$L$ は、**交差エントロピー**（cross-entropy）や対数損失とも呼ばれます。


# %% tags=["definition"]
def loss(X: Array, y: Array, w: Array) -> float:
    p = sigmoid(X @ w)
    return np.mean(-y * np.log(p) - (1 - y) * np.log(1 - p))


# %%
loss_guess = loss(X_small, y_small, w_guess)
assert_allclose(loss_guess, metrics.log_loss(y_small, p_guess))
print(f"loss: {loss_guess:.3f}")
#: loss: {loss_guess:.3f} => 損失: {loss_guess:.3f}

# %% [markdown] lang="en"
# scikit-learn agrees. Answering one half for everyone would score $\log 2 \approx 0.693$, so our 0.661 is a little better than knowing nothing.
#
# Why not keep the squared error $(y - p)^2$? Here are both losses for one row with $y = 1$. Look at the left end, where $p$ is near 0: the model is sure of the wrong answer.

# %% [markdown] lang="ja"
# scikit-learn の計算と一致しました。全員の確率を 2 分の 1 と答えると損失は $\log 2 \approx 0.693$ なので、0.661 は当て推量より少しましな値です。
#
# 二乗誤差 $(y - p)^2$ ではいけないのでしょうか。$y = 1$ のデータ 1 件について、両方の損失を描いてみます。左端に注目してください。$p$ がほぼ 0 で、モデルが自信をもって間違えているところです。

# %% tags=["fold"] alt_en="For a positive example, the cross-entropy keeps rising as z falls, while the squared error levels off at 1." alt_ja="陽性のデータ 1 件の損失。z が小さくなると交差エントロピーは増え続けるが、二乗誤差は 1 で頭打ちになる。"
# Figure: two losses
assert_allclose(loss_guess, -np.log(16 / 225) / 4)
p_grid = sigmoid(z_grid)
title = "Only the cross-entropy keeps its slope when badly wrong"
helpers.figure(title, "z", "loss when y = 1", height=3.4)
both = {"cross-entropy": -np.log(p_grid), "squared error": (1 - p_grid) ** 2}
helpers.plot_curves(z_grid, both)
helpers.show()
#: Figure: two losses => 図: 2 つの損失
#: Only the cross-entropy keeps its slope when badly wrong => 大きく間違えても傾きが残るのは、交差エントロピーだけ
#: loss when y = 1 => y = 1 のときの損失
#: cross-entropy => 交差エントロピー
#: squared error => 二乗誤差

# %% [markdown] lang="en"
# The squared error goes flat just where the model is most wrong, so a method that follows the slope would hardly learn from its worst mistakes. The cross-entropy keeps its slope.

# %% [markdown] lang="ja"
# 二乗誤差は、モデルが最も大きく間違えているところで平らになります。学習は傾きを頼りに進めるので、これでは最もひどい間違いがほとんど修正されません。交差エントロピーなら傾きが残ります。

# %% [markdown] lang="en" tags=["deeper"]
# ### A loss that needs no clipping
#
# Clipping makes the loss too small where $z_i$ is far out on the wrong side. To avoid that, libraries train on a loss computed straight from $z_i$, without $p_i$. Collect the terms of $\ell_i$ that have $y_i$ in them:
#
# $$
# \begin{aligned}
# \ell_i &= -\log (1 - p_i) - y_i \log \frac{p_i}{1 - p_i} \\
# &= \log (1 + e^{z_i}) - y_i z_i
# \end{aligned}
# $$
#
# In the last step, the logit is $z_i$, and odds of $e^{z_i}$ to 1 mean that $1 - p_i = 1 / (1 + e^{z_i})$. NumPy's `np.logaddexp(0, z)` is $\log (1 + e^z)$, computed without overflowing.

# %% [markdown] lang="ja"
# ### 範囲を制限せずに損失を計算する
#
# `np.clip` で範囲を制限すると、極端に大きく間違えたデータの損失が、実際より小さくなります。これを避けるため、ライブラリは学習のとき、$p_i$ を経由せずに $z_i$ から直接、損失を計算します。$\ell_i$ のうち、$y_i$ を含む項をまとめてみましょう。
#
# $$
# \begin{aligned}
# \ell_i &= -\log (1 - p_i) - y_i \log \frac{p_i}{1 - p_i} \\
# &= \log (1 + e^{z_i}) - y_i z_i
# \end{aligned}
# $$
#
# 最後の等号では、ロジットが $z_i$ であることと、オッズが $e^{z_i}$ 対 1 なら $1 - p_i = 1 / (1 + e^{z_i})$ であることを使いました。NumPy の `np.logaddexp(0, z)` は、$\log (1 + e^z)$ を桁あふれなしに計算する関数です。

# %%
z_small = X_small @ w_guess
row_losses = np.logaddexp(0, z_small) - y_small * z_small
assert_allclose(row_losses.mean(), loss_guess)

# %% [markdown] lang="en" section="gradient"
# ## The gradient
#
# To lower the loss, we need its [slope with respect to each weight](A3_derivatives.ipynb#gradient). A weight acts through a chain: $w_j$ changes $z_i$, which changes $p_i$, which changes $\ell_i$. Differentiate each link:
#
# $$
# \begin{aligned}
# \frac{\partial \ell_i}{\partial p_i} &= -\frac{y_i}{p_i} + \frac{1 - y_i}{1 - p_i} = \frac{p_i - y_i}{p_i (1 - p_i)} \\
# \frac{\partial p_i}{\partial z_i} &= p_i (1 - p_i) \\
# \frac{\partial z_i}{\partial w_j} &= x_{ij}
# \end{aligned}
# $$
#
# In the first line, $\log p$ has the derivative $1/p$, and $\log (1 - p)$, by the chain rule, $-1 / (1 - p)$. The common denominator leaves $-y_i (1 - p_i) + (1 - y_i) p_i = p_i - y_i$ on top. The second is the sigmoid's slope. In the third, $x_{ij}$ is feature $j$ of row $i$, which is what $w_j$ multiplies.
#
# The chain rule multiplies the three. The sigmoid's slope cancels, and leaves $(p_i - y_i) x_{ij}$: the error times the feature. The mean over the rows is a dot product of column $j$ of $X$ with the errors, so one [matrix product](A2_linear_algebra.ipynb#products) gives the whole gradient:
#
# $$
# \frac{\partial L}{\partial w_j} = \frac{1}{n} \sum_{i=1}^{n} (p_i - y_i) x_{ij}, \qquad \nabla L = \frac{1}{n} X^\top (\mathbf{p} - \mathbf{y})
# $$
#
# For the students at $\mathbf{w} = \mathbf{0}$, every $p_i$ is 0.5, so the errors are $0.5, -0.5, 0.5, -0.5$. Multiply each by its $x_i$ and take the mean: $(-1 + 0.5 + 0.5 - 1) / 4 = -0.25$. This slope is negative, so raising $w_1$ lowers the loss.

# %% [markdown] lang="ja"
# ## 勾配を求める
#
# 損失を下げるには、[それぞれの重みについての傾き](A3_derivatives.ipynb#gradient)が必要です。重み $w_j$ を動かすと $z_i$ が変わり、それにつれて $p_i$ が変わり、最後に $\ell_i$ が変わります。この 3 段階を、1 つずつ微分します。
#
# $$
# \begin{aligned}
# \frac{\partial \ell_i}{\partial p_i} &= -\frac{y_i}{p_i} + \frac{1 - y_i}{1 - p_i} = \frac{p_i - y_i}{p_i (1 - p_i)} \\
# \frac{\partial p_i}{\partial z_i} &= p_i (1 - p_i) \\
# \frac{\partial z_i}{\partial w_j} &= x_{ij}
# \end{aligned}
# $$
#
# 1 行目では、$\log p$ の微分が $1/p$ であることと、$\log (1 - p)$ の微分が連鎖律から $-1 / (1 - p)$ になることを使いました。通分すると、分子は $-y_i (1 - p_i) + (1 - y_i) p_i = p_i - y_i$ になります。2 行目はシグモイド関数の微分です。3 行目の $x_{ij}$ は、$i$ 番目のデータの $j$ 番目の説明変数で、$z_i$ の式で $w_j$ に掛かっている数です。
#
# 連鎖律に従って、この 3 つを掛け合わせます。$p_i (1 - p_i)$ が約分されて、残るのは $(p_i - y_i) x_{ij}$、つまり誤差と説明変数の積だけです。全データについて足すと $X$ の第 $j$ 列と誤差との内積になるので、勾配全体を 1 回の[行列の積](A2_linear_algebra.ipynb#products)で書けます。
#
# $$
# \frac{\partial L}{\partial w_j} = \frac{1}{n} \sum_{i=1}^{n} (p_i - y_i) x_{ij}, \qquad \nabla L = \frac{1}{n} X^\top (\mathbf{p} - \mathbf{y})
# $$
#
# 4 人の例で $\mathbf{w} = \mathbf{0}$ とすると、全員が $p_i = 0.5$ なので、誤差 $p_i - y_i$ は $0.5, -0.5, 0.5, -0.5$ です。それぞれに $x_i$ を掛けて平均すると、$(-1 + 0.5 + 0.5 - 1) / 4 = -0.25$ になります。傾きが負なので、$w_1$ を増やせば損失は下がります。


# %% tags=["definition"]
def gradient(X: Array, y: Array, w: Array) -> Array:
    p = sigmoid(X @ w)
    return X.T @ (p - y) / len(y)


# %% [markdown] lang="en"
# A gradient derived by hand deserves a **gradient check** (勾配確認): compare it with a [numerical derivative](A3_derivatives.ipynb#numerical).

# %% [markdown] lang="ja"
# 手で導いた勾配は、[数値微分](A3_derivatives.ipynb#numerical)と比べて検算しましょう。これを**勾配確認**（gradient check）といいます。

# %%
up = loss(X_small, y_small, np.array([0, 0.001]))
down = loss(X_small, y_small, np.array([0, -0.001]))
print(f"numerical slope for w1: {(up - down) / 0.002:.4f}")
print("our gradient:", gradient(X_small, y_small, np.zeros(2)))
#: numerical slope for w1: {(up - down) / 0.002:.4f} => 数値微分で求めた w1 の傾き: {(up - down) / 0.002:.4f}
#: our gradient: => 式で求めた勾配:

# %% [markdown] lang="en"
# Both give −0.25 for $w_1$. In chapter 1 we now set the gradient to zero and solved. Here each row wraps the weights in a sigmoid of its own, and a sum of different sigmoids cannot be unwrapped. There is no **closed-form solution** (解析解), so we have to search. Happily the loss is [convex](A3_derivatives.ipynb#convexity), shaped like one bowl, and the search cannot get stuck in a false valley.

# %% [markdown] lang="ja"
# $w_1$ の傾きは、どちらも −0.25 です。第 1 章では、ここで勾配を 0 と置いて方程式を解きました。今度は、重みがデータごとに別々のシグモイド関数の中に入っていて、その和から重みだけを取り出すことができません。**解析解**（closed-form solution）がないので、少しずつ動かして探すことになります。幸い、この損失はお椀のような形の[凸関数](A3_derivatives.ipynb#convexity)なので、最小ではない谷底（局所解）にはまる心配はありません。

# %% [markdown] lang="en" tags=["deeper"]
# ### Why the loss is convex, and the Hessian
#
# Walk from $\mathbf{w}$ along a straight line, to $\mathbf{w} + t \mathbf{u}$, where the direction $\mathbf{u}$ has length 1. Each $z_i$ then changes at the rate $\mathbf{u}^\top \mathbf{x}_i$, which takes the place of $x_{ij}$ in the chain above. To differentiate a second time, note that only $p_i$ depends on $t$, at the rate $p_i (1 - p_i) (\mathbf{u}^\top \mathbf{x}_i)$:
#
# $$
# \begin{aligned}
# \frac{dL}{dt} &= \frac{1}{n} \sum_{i=1}^{n} (p_i - y_i) (\mathbf{u}^\top \mathbf{x}_i) \\
# \frac{d^2 L}{dt^2} &= \frac{1}{n} \sum_{i=1}^{n} p_i (1 - p_i) (\mathbf{u}^\top \mathbf{x}_i)^2 \ge 0
# \end{aligned}
# $$
#
# The second derivative is the curvature: how fast the slope grows. None of its terms is negative, so the loss never bends downward, in any direction. Any point where the gradient is zero is then a lowest point.
#
# One matrix holds the curvatures of all directions. Since $(\mathbf{u}^\top \mathbf{x}_i)^2 = \mathbf{u}^\top \mathbf{x}_i \mathbf{x}_i^\top \mathbf{u}$, the curvature is $\mathbf{u}^\top H \mathbf{u}$, with the **Hessian** (ヘッセ行列)
#
# $$
# H = \frac{1}{n} \sum_{i=1}^{n} p_i (1 - p_i) \mathbf{x}_i \mathbf{x}_i^\top
# $$
#
# Here $\mathbf{x}_i \mathbf{x}_i^\top$, a column times a row, is the square table of all products $x_{ij} x_{ik}$. Entry $(j, k)$ of $H$ is $L$ differentiated by $w_j$ and then by $w_k$.

# %% [markdown] lang="ja"
# ### 損失が凸である理由とヘッセ行列
#
# $\mathbf{w}$ から長さ 1 のベクトル $\mathbf{u}$ の向きにまっすぐ進み、$\mathbf{w} + t \mathbf{u}$ での損失を考えます。$z_i$ の変化率は $\mathbf{u}^\top \mathbf{x}_i$ なので、先ほどの連鎖律の $x_{ij}$ をこれに置き換えれば、$t$ についての微分になります。得られた式の中で $t$ によって変わるのは $p_i$ だけで、その変化率は $p_i (1 - p_i) (\mathbf{u}^\top \mathbf{x}_i)$ ですから、2 階微分も求まります。
#
# $$
# \begin{aligned}
# \frac{dL}{dt} &= \frac{1}{n} \sum_{i=1}^{n} (p_i - y_i) (\mathbf{u}^\top \mathbf{x}_i) \\
# \frac{d^2 L}{dt^2} &= \frac{1}{n} \sum_{i=1}^{n} p_i (1 - p_i) (\mathbf{u}^\top \mathbf{x}_i)^2 \ge 0
# \end{aligned}
# $$
#
# 2 階微分は傾きの増え方、つまり曲がり具合（曲率）を表します。負になる項がないので、損失はどの方向にも下に凸です。したがって、勾配が 0 になる点があれば、そこで損失は最小になります。
#
# あらゆる方向の曲率は、1 つの行列にまとめられます。$(\mathbf{u}^\top \mathbf{x}_i)^2 = \mathbf{u}^\top \mathbf{x}_i \mathbf{x}_i^\top \mathbf{u}$ なので、次の**ヘッセ行列**（Hessian）を使うと、曲率は $\mathbf{u}^\top H \mathbf{u}$ と書けます。
#
# $$
# H = \frac{1}{n} \sum_{i=1}^{n} p_i (1 - p_i) \mathbf{x}_i \mathbf{x}_i^\top
# $$
#
# $\mathbf{x}_i \mathbf{x}_i^\top$ は列ベクトルと行ベクトルの積で、すべての $x_{ij} x_{ik}$ を並べた正方行列です。$H$ の $(j, k)$ 成分は、$L$ を $w_j$ と $w_k$ で 1 回ずつ微分したものです。

# %% [markdown] lang="en" section="descent"
# ## Gradient descent and momentum
#
# The gradient points uphill, so [take a small step the other way](A3_derivatives.ipynb#descent), and repeat. This is **gradient descent** (勾配降下法), and the factor $\eta$ that sets the size of the step is the **learning rate** (学習率):
#
# $$
# \mathbf{w} \leftarrow \mathbf{w} - \eta \nabla L(\mathbf{w})
# $$
#
# The arrow is an assignment. With $\eta = 1$, the students' first step goes from $(0, 0)$ to $(0, 0.25)$. Our function keeps the weights of every step in `path`, so that we can draw them.

# %% [markdown] lang="ja"
# ## 勾配降下法とモーメンタム
#
# 勾配は上り坂の向きを指すので、[その逆向きに少し進む](A3_derivatives.ipynb#descent)ことを繰り返します。これが**勾配降下法**（gradient descent）で、歩幅を決める係数 $\eta$（イータ）を**学習率**（learning rate）といいます。
#
# $$
# \mathbf{w} \leftarrow \mathbf{w} - \eta \nabla L(\mathbf{w})
# $$
#
# 矢印は、代入を表します。4 人の例で $\eta = 1$ とすると、最初の 1 歩で $(0, 0)$ から $(0, 0.25)$ へ進みます。これを繰り返す関数を書きましょう。あとで図にできるように、途中の重みをすべて `path` に残します。


# %% tags=["definition"]
def fit_by_batch(X: Array, y: Array, eta: float, steps: int) -> Array:
    w = np.zeros(X.shape[1])
    path = [w]
    for step in range(steps):
        w = w - eta * gradient(X, y, w)
        path.append(w)
    return np.array(path)


# %% [markdown] lang="en"
# Compare the last weights, `[-1]`, with scikit-learn's. It adds the column of ones itself, so we [slice](A1_numpy_and_pandas.ipynb#indexing) that off. Its `coef_` is a table of one row, and `C=np.inf` turns off a penalty that we meet in {ref:mistakes}.

# %% [markdown] lang="ja"
# 最後の重みを `[-1]` で取り出して、scikit-learn の結果と比べます。scikit-learn は 1 の列を自分で補うので、その列は[スライス](A1_numpy_and_pandas.ipynb#indexing)で除いて渡します。`coef_` は 1 行だけの表で、`[0, 0]` が $w_1$ です。`C=np.inf` は、{ref:mistakes} で説明するペナルティをなくす指定です。

# %%
w_small = fit_by_batch(X_small, y_small, eta=1.0, steps=100)[-1]
library = LogisticRegression(C=np.inf).fit(X_small[:, 1:], y_small)
assert_allclose(w_small[1], library.coef_[0, 0], atol=1e-3)
print(f"w1 = {w_small[1]:.3f}")

# %% [markdown] lang="en"
# Both find 0.420, a gentler slope than our guess.
#
# The learning rate is a compromise. If it is too small we crawl, and if it is too large we overshoot. The worst case is a long, narrow valley: its steep walls force a small $\eta$, and along its flat floor that $\eta$ gets nowhere.
#
# **Momentum** (モーメンタム) gives the weights inertia (慣性), like a rolling ball. Each step repeats a share $\beta \lt 1$ of the previous step $\mathbf{v}$:
#
# $$
# \mathbf{v} \leftarrow \beta \mathbf{v} - \eta \nabla L(\mathbf{w}), \qquad \mathbf{w} \leftarrow \mathbf{w} + \mathbf{v}
# $$
#
# Across the valley the gradient keeps changing sign, and its pushes cancel. Along the floor they add up. Some books call the weights $\theta$ and the share $\alpha$, and write the same inertia term as $\alpha (\theta_t - \theta_{t-1})$.

# %% [markdown] lang="ja"
# どちらも 0.420 になりました。最初に試した $\log 2$ より、ゆるやかな傾きです。
#
# 学習率は、小さすぎるとなかなか進まず、大きすぎると谷底を飛び越えてしまいます。最も厄介なのは、細長い谷です。両側の急な斜面に合わせて $\eta$ を小さくすると、傾きのゆるい谷筋の方向には、ほとんど進めません。
#
# **モーメンタム**（momentum）は、坂を転がるボールのように、重みに慣性をもたせる方法です。直前の 1 歩 $\mathbf{v}$ の $\beta$ 倍（$\beta \lt 1$）を、次の 1 歩に引き継ぎます。
#
# $$
# \mathbf{v} \leftarrow \beta \mathbf{v} - \eta \nabla L(\mathbf{w}), \qquad \mathbf{w} \leftarrow \mathbf{w} + \mathbf{v}
# $$
#
# 谷を横切る方向では、勾配の符号が交互に変わるので、打ち消し合います。谷筋の方向では、同じ向きの勾配が積み重なって加速します。なお、重みを $\theta$、引き継ぐ割合を $\alpha$ と書き、この慣性項を $\alpha (\theta_t - \theta_{t-1})$ と表す本もあります。$\theta_t - \theta_{t-1}$ は直前の 1 歩ですから、同じ式です。


# %% tags=["definition"]
def fit_by_momentum(
    X: Array, y: Array, eta: float, steps: int, beta: float = 0.8
) -> Array:
    w = np.zeros(X.shape[1])
    v = np.zeros(X.shape[1])
    path = [w]
    for step in range(steps):
        v = beta * v - eta * gradient(X, y, w)
        w = w + v
        path.append(w)
    return np.array(path)


# %% [markdown] lang="en"
# For a harder problem, the folded cell simulates the study hours and results of 200 students. The left plot is a [contour map](A3_derivatives.ipynb#gradient) of their loss, with 40 steps of both methods from $(0, 0)$. The right one shows how far each still is above the lowest loss, on a [log scale](A3_derivatives.ipynb#exp-log). Raise the learning rate until the path zigzags.

# %% [markdown] lang="ja"
# もう少し難しい問題で試します。次の折りたたんだセルは、学生 200 人分の勉強時間と合否を、乱数で作ります。左の図は損失の[等高線](A3_derivatives.ipynb#gradient)で、$(0, 0)$ から 2 つの方法で 40 歩進んだ経路を重ねています。右の図は、損失が最小値よりどれだけ大きいかを、[対数目盛](A3_derivatives.ipynb#exp-log)で示します。経路がジグザグになるまで、学習率を上げてみてください。

# %% tags=["fold"] alt_en="Two paths along a narrow valley of the loss. Plain descent stops short of the lowest point, and momentum reaches it." alt_ja="損失の細長い谷を進む 2 本の経路。普通の勾配降下法は最小点の手前で止まり、モーメンタムは最小点に届く。"
# Data of 200 students, and a figure of the paths
rng = np.random.default_rng(0)
hours = rng.uniform(0, 4, size=(200, 1))
X_class = np.column_stack([np.ones(200), hours])
passed = (rng.random(200) < sigmoid(X_class @ [-3, 1.5])).astype(int)
best = LogisticRegression(C=np.inf, tol=1e-10).fit(hours, passed)
w_class = np.append(best.intercept_, best.coef_)


def above_lowest(W: Array) -> Array:
    P = sigmoid(W @ X_class.T)
    losses = -np.log(np.where(passed == 1, P, 1 - P)).mean(axis=1)
    return losses - loss(X_class, passed, w_class)


def draw_paths(title: str, paths: dict[str, Array], unit: str) -> None:
    left, right = helpers.panels(title, ["paths", "progress"], height=4.2)
    across, upward = (-6.5, 0.5), (-0.5, 3.5)
    levels = [0.005, 0.02, 0.06, 0.15, 0.3, 0.6, 1.2]
    helpers.plot_surface(
        above_lowest, across, upward, levels=levels, resolution=40, ax=left
    )
    for path, marker in zip(paths.values(), "o^sD"):
        left.plot(path[:, 0], path[:, 1], marker=marker, ms=3, linewidth=0.8)
    left.plot(*w_class, "*", color="black", ms=11, label="lowest point")
    left.set(xlim=across, ylim=upward, xlabel="intercept w0", ylabel="slope w1")
    gaps = {name: above_lowest(path) for name, path in paths.items()}
    helpers.plot_curves(np.arange(41), gaps, log_y=True, ax=right)
    right.set(ylim=(1e-4, 5), xlabel=unit, ylabel="loss above the lowest")
    helpers.show()


def draw_momentum(eta: float = 1.0, beta: float = 0.8) -> None:
    paths = {
        "plain descent": fit_by_batch(X_class, passed, eta, 40),
        "momentum": fit_by_momentum(X_class, passed, eta, 40, beta),
    }
    draw_paths(f"40 steps with η = {eta:g} and β = {beta:g}", paths, "steps")


helpers.sliders(
    draw_momentum,
    {"eta": "learning rate η", "beta": "inertia β"},
    eta=[0.03, 0.1, 0.3, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0],
    beta=[0.0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99],
)
w_rolled = fit_by_momentum(X_class, passed, 1.0, 200)[-1]
assert_allclose(w_rolled, w_class, atol=1e-5)
#: Data of 200 students, and a figure of the paths => 学生 200 人分のデータと、経路の図
#: paths => 経路
#: progress => 損失の減り方
#: lowest point => 最小点
#: intercept w0 => 切片 w0
#: slope w1 => 傾き w1
#: loss above the lowest => 損失と最小値の差
#: plain descent => 普通の勾配降下法
#: momentum => モーメンタム
#: 40 steps with η = {eta:g} and β = {beta:g} => η = {eta:g}、β = {beta:g} で 40 歩進んだ結果
#: steps => 歩数
#: learning rate η => 学習率 η
#: inertia β => 慣性 β

# %% [markdown] lang="en"
# Plain descent reaches the valley floor at once and then creeps along it, while momentum gathers speed and arrives. With momentum the loss does not fall at every step, because the ball swings up the walls on the way.

# %% [markdown] lang="ja"
# 普通の勾配降下法は、すぐに谷筋まで下りたあと、のろのろとしか進みません。モーメンタムは加速して最小点にたどり着きます。途中でボールが谷の斜面を駆け上がるので、損失は毎回下がるとは限りません。

# %% [markdown] lang="en" tags=["deeper"]
# ### How large the learning rate may be
#
# Near its bottom the loss is like a parabola $\frac{1}{2} c w^2$ with curvature $c$, if we measure $w$ from the bottom. Its gradient is $c w$, so a step leads to $w - \eta c w$: it multiplies the distance from the bottom by $1 - \eta c$. If $\eta c$ is tiny, we crawl. If it is above 1, we overshoot to the other side, and above 2 we land further away than we started. So the sharpest curvature sets the limit, $\eta \lt 2 / c$.
#
# Along the floor, where the gradient hardly changes, momentum adds up the old steps to $1 + \beta + \beta^2 + \cdots = 1 / (1 - \beta)$ times a plain one. (Multiply the sum by $1 - \beta$, and every term but the 1 cancels.) For $\beta = 0.8$ that is five times as far.

# %% [markdown] lang="ja"
# ### 学習率はどこまで大きくできるか
#
# 谷底の近くでは、底からのずれを $w$ とすると、損失は曲率 $c$ の放物線 $\frac{1}{2} c w^2$ とみなせます。その勾配は $c w$ なので、1 歩進むと $w - \eta c w$、つまりずれが $1 - \eta c$ 倍になります。$\eta c$ がごく小さいと、なかなか進みません。1 を超えると底を通り越し、2 を超えると、進む前よりも底から遠ざかります。つまり、最も急に曲がっている方向の $c$ で、上限 $\eta \lt 2 / c$ が決まります。
#
# 勾配がほとんど変わらない谷筋では、モーメンタムの歩幅は過去の分が積み重なり、普通の 1 歩の $1 + \beta + \beta^2 + \cdots = 1 / (1 - \beta)$ 倍になります（左辺の和に $1 - \beta$ を掛けると、最初の 1 以外はすべて打ち消し合います）。$\beta = 0.8$ なら 5 倍です。

# %% [markdown] lang="en" section="sgd"
# ## Stochastic and mini-batch descent
#
# So far every step reads all the rows, which is called **batch gradient descent** (バッチ勾配降下法). With millions of rows, one such step is a long wait. But the gradient is a mean over the rows, so one random row gives a rough estimate of it. Stepping by that row alone is **stochastic gradient descent** (確率的勾配降下法, SGD):
#
# $$
# \mathbf{w} \leftarrow \mathbf{w} - \eta (p_i - y_i) \mathbf{x}_i
# $$
#
# We [shuffle](A1_numpy_and_pandas.ipynb#random) the rows and use each once. One such pass is an **epoch** (エポック).

# %% [markdown] lang="ja"
# ## 確率的勾配降下法とミニバッチ
#
# ここまでの方法は、1 歩ごとに全データを読みます。これを**バッチ勾配降下法**（batch gradient descent）、または最急降下法といいます。データが数百万件になると、1 歩進むだけでも長く待たされます。しかし、勾配は全データについての平均ですから、無作為に選んだ 1 件からでも、おおよその向きはわかります。その 1 件だけで重みを更新するのが、**確率的勾配降下法**（stochastic gradient descent, SGD）です。
#
# $$
# \mathbf{w} \leftarrow \mathbf{w} - \eta (p_i - y_i) \mathbf{x}_i
# $$
#
# 実際には、データの順番を[シャッフル](A1_numpy_and_pandas.ipynb#random)して、1 回ずつ使います。全データを一巡することを、1 **エポック**（epoch）と数えます。


# %% tags=["definition"]
def fit_by_sgd(
    X: Array, y: Array, eta: float, epochs: int, seed: int = 0
) -> Array:
    rng = np.random.default_rng(seed)
    w = np.zeros(X.shape[1])
    path = [w]
    for epoch in range(epochs):
        for i in rng.permutation(len(y)):
            p = sigmoid(X[i] @ w)
            w = w - eta * (p - y[i]) * X[i]
        path.append(w)
    return np.array(path)


# %% [markdown] lang="en"
# Between the two lies **mini-batch gradient descent** (ミニバッチ勾配降下法), which steps by the mean over `size` rows at a time.

# %% [markdown] lang="ja"
# この 2 つの中間が、**ミニバッチ勾配降下法**（mini-batch gradient descent）です。`size` 件ずつ取り出し、その平均の勾配で更新します。


# %% tags=["definition"]
def fit_by_minibatch(
    X: Array, y: Array, eta: float, epochs: int, size: int, seed: int = 0
) -> Array:
    rng = np.random.default_rng(seed)
    w = np.zeros(X.shape[1])
    path = [w]
    for epoch in range(epochs):
        order = rng.permutation(len(y))
        for start in range(0, len(y), size):
            rows = order[start : start + size]
            w = w - eta * gradient(X[rows], y[rows], w)
        path.append(w)
    return np.array(path)


# %% [markdown] lang="en"
# Now a race, with $\eta = 0.3$, mini-batches of 10, and a marker after each epoch. Who leads after one epoch, and who is closest at the end?

# %% [markdown] lang="ja"
# 4 つの方法を競わせてみましょう。学習率は $\eta = 0.3$、ミニバッチは 10 件とし、エポックごとに印を付けます。最初の 1 エポックで先頭に立つのはどれで、最後に最小点に最も近いのはどれでしょうか。

# %% tags=["fold"] alt_en="Four paths on the loss surface and their losses by epoch. SGD comes near first, then scatters beyond the lowest point; batch descent is slowest; mini-batches reach the lowest point." alt_ja="損失の等高線上の 4 本の経路と、エポックごとの損失。SGD は最初に最小点に近づくが、その先で散らばる。バッチは最も遅く、ミニバッチは最小点に届く。"
# Figure: the race of four methods
race = {
    "batch": fit_by_batch(X_class, passed, 0.3, 40),
    "momentum": fit_by_momentum(X_class, passed, 0.3, 40),
    "mini-batch": fit_by_minibatch(X_class, passed, 0.3, 40, size=10),
    "SGD": fit_by_sgd(X_class, passed, 0.3, 40),
}
draw_paths("SGD starts fastest, and mini-batches end closest", race, "epochs")

gaps = np.array([above_lowest(path) for path in race.values()])
assert gaps[:, 1].argmin() == 3 and gaps[:, -10:].mean(axis=1).argmin() == 2
assert_allclose(race["mini-batch"][-1], w_class, atol=0.1)
assert np.mean(race["SGD"][1:, 0] < w_class[0]) > 0.9
too_large, too_small = above_lowest(np.array([1.3 * w_class, 0.7 * w_class]))
assert too_large < too_small
#: Figure: the race of four methods => 図: 4 つの方法の競争
#: batch => バッチ
#: momentum => モーメンタム
#: mini-batch => ミニバッチ
#: SGD starts fastest, and mini-batches end closest => 出だしが速いのは SGD、最小点に最も近づくのはミニバッチ
#: epochs => エポック

# %% [markdown] lang="en"
# SGD leads after one epoch, having taken 200 steps to the batch method's one. But it never settles, because even at the lowest point single rows pull in different directions. Its markers lie beyond the star, where the weights are larger: the valley is flatter on that side, so less pushes them back. The cure is to shrink $\eta$, or to average over more rows. Mini-batches reach the star, and they are what deep learning uses.
#
# scikit-learn uses a fifth method, L-BFGS, which needs no learning rate.

# %% [markdown] lang="ja"
# 1 エポック後の先頭は SGD です。バッチが 1 歩進む間に、200 歩も進むからです。ところが、SGD はいつまでも落ち着きません。最小点に着いても、個々のデータは、それぞれ別の向きに重みを引っ張るからです。SGD の印は、星印よりも先、重みの絶対値が大きい側に偏っています。そちら側は谷の傾きがゆるく、押し戻す力が弱いためです。対策は、$\eta$ を小さくするか、もっと多くのデータで平均することです。ミニバッチは星印に届きました。深層学習で使われるのも、この方法です。
#
# なお、scikit-learn が使うのは、この 4 つとは別の L-BFGS 法で、学習率を指定する必要がありません。

# %% [markdown] lang="en" part="task" section="titanic"
# ## Course task: who survived the Titanic
#
# The data lists 891 passengers, with `Survived` as the target. `Pclass` is the ticket class (1 is the best), and `Fare` is in pounds. Before any model, look at the table with [pandas](A1_numpy_and_pandas.ipynb#pandas).

# %% [markdown] lang="ja"
# ## 課題: タイタニック号の生存予測
#
# データは乗客 891 人分の記録で、目的変数は、生存したかどうかを表す `Survived` です。`Pclass` は客室の等級（1 が最上級）、`Sex` は性別、`Age` は年齢、`Fare` は運賃（ポンド）です。モデルを作る前に、まず [pandas](A1_numpy_and_pandas.ipynb#pandas) で表を眺めましょう。

# %% tags=["definition"]
titanic = helpers.load_dataset("titanic")
print("missing ages:", titanic["Age"].isnull().sum())
titanic[["Survived", "Pclass", "Sex", "Age", "Fare"]].head()
#: missing ages: => 年齢が欠けている人数:

# %% [markdown] lang="en"
# 177 ages are missing. And who survived? The mean of zeros and ones is a share, so seaborn's `barplot`, which draws means, shows the survival rate of each group. `map` and `rename` word the legend.

# %% [markdown] lang="ja"
# 177 人の年齢が欠けています。では、どんな人が助かったのでしょうか。0 と 1 だけが並んだ列の平均は、1 が占める割合に等しくなります。平均を棒グラフにする seaborn の `barplot` を使えば、グループごとの生存率がわかります。`hue` は色分けに使う列です。凡例に出る値と列名は、`map` と `rename` で日本語に置き換えておきます。

# %% alt_en="Survival rates by class and sex. Women survived far more often than men in every class, and third class fared worst." alt_ja="等級と性別ごとの生存率の棒グラフ。どの等級でも女性は男性よりずっと高く、3 等が最も低い。"
ax = helpers.figure("Sex and class both mattered", "class", "survival rate")
sexes = titanic["Sex"].map({"female": "women", "male": "men"}).rename("sex")
sns.barplot(titanic, x="Pclass", y="Survived", hue=sexes, errorbar=None, ax=ax)
helpers.show()
#: Sex and class both mattered => 生存率は、性別でも等級でも大きく違う
#: survival rate => 生存率
#: class => 等級（Pclass）
#: women => 女性
#: men => 男性
#: sex => 性別

# %% [markdown] lang="en"
# Women survived far more often, and so did the better classes. The task's recipe fills each missing age with the mean, codes male as 1, and fits `LogisticRegression()` to all rows. We follow it first, and improve on it afterward.

# %% [markdown] lang="ja"
# 女性は男性より、上の等級は下の等級より、生存率が高くなっています。課題の手順では、欠けている年齢を平均値で埋め、男性を 1、女性を 0 として、全データで `LogisticRegression()` を学習します。まずこの手順どおりに進め、そのあとで改良します。

# %% tags=["definition"]
survived = titanic["Survived"].to_numpy()
filled_age = titanic["Age"].fillna(titanic["Age"].mean())
male = (titanic["Sex"] == "male").astype(int)
age_and_sex = np.column_stack([filled_age, male])

# %% [markdown] lang="en"
# ### From the fare alone
#
# With one feature, the decision boundary is a single fare. `predict` answers 0 below it and 1 above it. We try 61 and 62 pounds.

# %% [markdown] lang="ja"
# ### 運賃だけから予測する
#
# 説明変数が 1 つなら、決定境界は 1 つの金額です。`predict` は、それより安ければ 0、高ければ 1 と答えます。61 ポンドと 62 ポンドで試してみます。

# %%
fare = titanic[["Fare"]].to_numpy()
fare_model = LogisticRegression().fit(fare, survived)
fare_model.predict([[61], [62]])

# %% tags=["fold"] alt_en="Survival against fare, with a rising sigmoid that crosses one half near 62 pounds. Most passengers paid far less." alt_ja="運賃と生死の散布図に、右上がりのシグモイド曲線を重ねた図。曲線は 62 ポンド付近で 2 分の 1 を横切るが、大半の乗客の運賃はそれよりずっと安い。"
# Figure: survival by fare, and the fitted weights
w0, w1 = fare_model.intercept_[0], fare_model.coef_[0, 0]
assert_allclose([w0, w1], [-0.94132, 0.015197], atol=5e-4)
assert list(fare_model.predict([[61], [62]])) == [0, 1]
shares = [fare_model.score(fare, survived), 1 - survived.mean()]
assert_allclose(shares, [0.666, 0.616], atol=5e-4)
assert round(np.exp(10 * w1), 2) == 1.16 and round(-w0 / w1, 1) == 61.9

title = "The prediction flips between 61 and 62 pounds"
ax = helpers.figure(title, "fare (pounds)", "probability of survival")
curve = {"model": lambda x: sigmoid(w0 + w1 * x)}
helpers.plot_fit(fare, survived, curve, label="passengers")
ax.axvline(-w0 / w1, color=helpers.ORANGE, ls="--", label="decision boundary")
helpers.show()
practice.record(task_fare_intercept=w0, task_fare_coefficient=w1)
#: Figure: survival by fare, and the fitted weights => 図: 運賃と生死、および学習した重み
#: The prediction flips between 61 and 62 pounds => 予測は 61 ポンドと 62 ポンドの間で切り替わる
#: fare (pounds) => 運賃（ポンド）
#: probability of survival => 生存確率
#: model => モデル
#: passengers => 乗客
#: decision boundary => 決定境界

# %% [markdown] lang="en"
# The answer flips where $z = -0.9413 + 0.0152 x$ is 0, at about 61.9 pounds. The weight is 0.0152, so every 10 pounds multiply the odds by $e^{0.152} \approx 1.16$. Still, the model is right for only 0.666 of the passengers, and answering "died" for everyone is right for 0.616.
#
# ### From age, class and sex
#
# The second model adds class and sex into one number, from 1 for a woman in first class to 4 for a man in third. `predict_proba` gives the probabilities of 0 and of 1. We ask about a 10-year-old girl in first class.

# %% [markdown] lang="ja"
# 答えが切り替わるのは、$z = -0.9413 + 0.0152 x$ が 0 になる約 61.9 ポンドです。重みは 0.0152 なので、運賃が 10 ポンド高くなるごとに、オッズは $e^{0.152} \approx 1.16$ 倍になります。とはいえ、生死が当たる割合は 0.666 にすぎません。全員を「死亡」と予測するだけでも 0.616 になります。
#
# ### 年齢、等級、性別から予測する
#
# 2 つ目のモデルでは、等級と性別を足して 1 つの数値にします。1 等の女性が 1、3 等の男性が 4 です。`predict_proba` は、0（死亡）の確率と 1（生存）の確率を、この順に返します。1 等の 10 歳の少女について尋ねてみましょう。

# %%
age_and_sum = np.column_stack([filled_age, titanic["Pclass"] + male])
sum_model = LogisticRegression().fit(age_and_sum, survived)
sum_model.predict_proba([[10, 1]])

# %% tags=["fold"] alt_en="Passengers by age and by class plus sex, in four jittered bands. A falling straight boundary has most survivors below it." alt_ja="年齢と「等級 + 性別」の平面で、4 本の帯に並ぶ乗客。右下がりの直線の境界があり、生存者の多くはその下側にいる。"
# Figure: the decision boundary of two features
w_sum = np.append(sum_model.intercept_, sum_model.coef_)
p_girl = sum_model.predict_proba([[10, 1]])[0, 1]
assert_allclose(w_sum, [5.2174269, -0.04622413, -1.51130754], atol=5e-4)
assert_allclose([p_girl, sigmoid(w_sum @ [1, 10, 1])], 0.96245251, atol=1e-5)

jitter = np.random.default_rng(0).uniform(-0.3, 0.3, (891, 2)) * [0, 1]
title = "The boundary is straight, with survival predicted below it"
helpers.figure(title, "age (years)", "Pclass + male", height=4.4)
names = ["died", "survived"]
helpers.plot_regions(
    sum_model.predict, age_and_sum + jitter, survived, names, resolution=300
)
helpers.show()
print(f"z = {w_sum[0]:.2f} {w_sum[1]:+.3f} × age {w_sum[2]:+.2f} × sum")
practice.record(task_probability_10_1=p_girl)
#: Figure: the decision boundary of two features => 図: 説明変数が 2 つのときの決定境界
#: The boundary is straight, with survival predicted below it => 決定境界は直線で、その下側が「生存」と予測される
#: age (years) => 年齢（歳）
#: Pclass + male => 等級 + 性別（男性なら 1）
#: died => 死亡
#: survived => 生存
#: z = {w_sum[0]:.2f} {w_sum[1]:+.3f} × age {w_sum[2]:+.2f} × sum => z = {w_sum[0]:.2f} {w_sum[1]:+.3f} × 年齢 {w_sum[2]:+.2f} ×（等級 + 性別）

# %% [markdown] lang="en"
# Her probability of survival is 0.9625, the sigmoid of the $z$ printed above. In the figure the points are jittered up and down, so that they do not hide each other. The boundary falls to the right: age counts against a passenger. The streak just below 30 is the ages that we filled in.
#
# ### The 30-year-old man
#
# The opening question gives no class, so we answer it from age and sex alone. `[0, 1]` picks the first row's probability of class 1.

# %% [markdown] lang="ja"
# 少女の生存確率は 0.9625 です。図の下の式で求めた $z$ をシグモイド関数に通すと、この値になります。図では、点が重ならないように、上下に少しずらして描いています。境界は右下がりなので、年齢が高いほど不利です。30 歳のすぐ手前に縦に並んでいる点は、年齢を平均値で埋めた人たちです。
#
# ### 30 歳の男性
#
# 冒頭の問いには等級の指定がないので、年齢と性別だけから答えます。`[0, 1]` は、結果の最初の行から、クラス 1（生存）の確率を取り出す指定です。

# %%
sex_model = LogisticRegression().fit(age_and_sex, survived)
p_man = sex_model.predict_proba([[30, 1]])[0, 1]
practice.record(task_probability_man_30=p_man)

# %% [markdown] lang="en"
# His probability is 0.193, so the model predicts that he dies. But of five such men, about one lived.
#
# ### Doing it properly
#
# The recipe squeezes two features into one, and scores the model on the rows that trained it. So we hold out a quarter of the passengers, and prepare the columns in a [pipeline](00_modeling_process.ipynb#mistakes). In the numeric columns, which now include the counts of relatives `SibSp` and `Parch`, `SimpleImputer` fills gaps with the median before we standardize.
#
# Class and sex get a column of zeros and ones for each value: this is **one-hot encoding** (ワンホットエンコーディング). Neither second nor third class means first, so `drop="first"` omits each first value. `make_column_transformer` assigns the steps to columns and discards all others, so `Survived` never reaches the model as a feature.

# %% [markdown] lang="ja"
# 生存確率は 0.193 で、モデルの予測は「死亡」です。ただし、同じ条件の男性の約 5 人に 1 人は助かった、ということでもあります。
#
# ### 正しい手順でやり直す
#
# ここまでの手順は、2 つの説明変数を 1 つにまとめているうえ、学習に使ったデータで評価しています。そこで、乗客の 4 分の 1 をテスト用に取り分け、前処理は[パイプライン](00_modeling_process.ipynb#mistakes)の中で行います。数値の列には、同乗した家族の人数 `SibSp` と `Parch` も加えましょう。空欄を `SimpleImputer` で中央値（median）に置き換えてから、標準化します。
#
# 等級と性別は、「2 等か」「3 等か」「男性か」のように、値ごとに 0 と 1 の列を作ります。これを**ワンホットエンコーディング**（one-hot encoding）といいます。2 等でも 3 等でもなければ 1 等だとわかるので、最初の値の列は `drop="first"` で省きます。`make_column_transformer` は、どの列にどの処理をするかを指定する関数です。指定しなかった列は捨てられるので、表をまるごと渡しても、`Survived` が説明変数に紛れ込むことはありません。


# %% tags=["definition"]
def make_titanic_preprocessor() -> ColumnTransformer:
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    return make_column_transformer(
        (numbers, ["Age", "Fare", "SibSp", "Parch"]),
        (OneHotEncoder(drop="first"), ["Pclass", "Sex"]),
    )


# %%
train, test = train_test_split(titanic, stratify=survived, random_state=0)
proper = make_pipeline(make_titanic_preprocessor(), LogisticRegression())
proper.fit(train, train["Survived"])
y_held = test["Survived"].to_numpy()
p_held = proper.predict_proba(test)[:, 1]

# %% tags=["fold"]
# The odds ratios, and the share of right answers
assert_allclose(p_man, 0.19331898, atol=1e-5)
women_survive = (test["Sex"] == "female").to_numpy()
right = np.sum(proper.predict(test) == y_held)
assert right - np.sum(women_survive == y_held) == 5 and len(test) == 223
practice.record(
    task_test_accuracy=right / len(test),
    task_women_survive_accuracy=np.mean(women_survive == y_held),
)
columns = [name.split("__")[1] for name in proper[0].get_feature_names_out()]
pd.DataFrame(np.exp(proper[-1].coef_), ["odds ratio"], columns).round(2)
#: The odds ratios, and the share of right answers => オッズ比と、予測が当たった割合
#: odds ratio => オッズ比

# %% [markdown] lang="en"
# Other things being equal, third class multiplies the odds by 0.15 against first class, and being male by 0.07. The four numeric ratios are per standard deviation.
#
# On the 223 unseen passengers the model is right for 0.794, and the rule "women survive" for 0.771. That is a gap of only five people. To see what the model is worth, we need better measures.

# %% [markdown] lang="ja"
# ほかの条件が同じなら、生存のオッズは、3 等だと 1 等の 0.15 倍、男性だと女性の 0.07 倍です。数値の 4 列のオッズ比は、標準偏差 1 つ分あたりの値です。
#
# 学習に使っていない 223 人について、当たった割合は、モデルが 0.794、「女性は助かる」という規則が 0.771 です。差は 5 人しかありません。モデルの値打ちを知るには、もっと詳しい評価指標が必要です。


# %% [markdown] lang="en" part="lesson" section="metrics"
# ## The confusion matrix
#
# A classifier can be wrong in two ways, and they seldom cost the same. The **confusion matrix** (混同行列) counts the four possible outcomes. In each name, "positive" or "negative" is what the model said, and "true" or "false" is whether it was right. Suppose that 100 patients are screened and 10 of them are ill:
#
# | | predicted 0 | predicted 1 |
# |---|---|---|
# | actually 0 | **true negative** (真陰性, TN): 86 | **false positive** (偽陽性, FP): 4 |
# | actually 1 | **false negative** (偽陰性, FN): 2 | **true positive** (真陽性, TP): 8 |
#
# This is scikit-learn's layout; many books swap rows and columns, so read the labels. A false positive is a false alarm, and a false negative a miss. Three ratios summarize the table, and a fourth combines two of them:
#
# $$
# \begin{aligned}
# \mathrm{accuracy} &= \frac{TP + TN}{n} \\
# \mathrm{precision} &= \frac{TP}{TP + FP} \\
# \mathrm{recall} &= \frac{TP}{TP + FN} \\
# F_1 &= \frac{2 \cdot \mathrm{precision} \cdot \mathrm{recall}}{\mathrm{precision} + \mathrm{recall}} = \frac{2 TP}{2 TP + FP + FN}
# \end{aligned}
# $$
#
# The **accuracy** (正解率) is 0.94, which sounds good until you notice that calling everyone healthy scores 0.90. The **precision** (適合率) asks how many of the alarms were real: $8/12 \approx 0.667$. It matters when a false alarm is costly, as when a real message lands in the spam folder. The **recall** (再現率) asks how many of the ill were found: $8/10 = 0.8$. It matters when a miss is costly, as here.
#
# Either is easy to inflate alone: flag everyone, and the recall is 1. The **F1 score** (F 値) is their harmonic mean, which is high only when both are. That is 2 divided by the sum of their reciprocals, $(TP + FP) / TP$ and $(TP + FN) / TP$, which gives the second form. Here it is $16/22 \approx 0.727$. In code, we count with [masks](A1_numpy_and_pandas.ipynb#indexing).

# %% [markdown] lang="ja"
# ## 混同行列
#
# 分類の間違いには 2 種類あり、どちらを間違えるかで損害の大きさが違うのが普通です。起こりうる 4 通りの結果を数えた表を**混同行列**（confusion matrix）といいます。各欄の名前のうち、「陽性・陰性」はモデルの予測を、「真・偽」はその予測が当たったかどうかを表します。100 人が検査を受け、そのうち 10 人が病気だったとしましょう。
#
# | | 予測が 0 | 予測が 1 |
# |---|---|---|
# | 実際は 0 | **真陰性**（true negative, TN）: 86 | **偽陽性**（false positive, FP）: 4 |
# | 実際は 1 | **偽陰性**（false negative, FN）: 2 | **真陽性**（true positive, TP）: 8 |
#
# これは scikit-learn の並べ方です。行と列が逆の本も多いので、必ず見出しを確かめてください。偽陽性は「誤検出」、偽陰性は「見逃し」にあたります。この表から、次の 4 つの指標を計算します。
#
# $$
# \begin{aligned}
# \mathrm{accuracy} &= \frac{TP + TN}{n} \\
# \mathrm{precision} &= \frac{TP}{TP + FP} \\
# \mathrm{recall} &= \frac{TP}{TP + FN} \\
# F_1 &= \frac{2 \cdot \mathrm{precision} \cdot \mathrm{recall}}{\mathrm{precision} + \mathrm{recall}} = \frac{2 TP}{2 TP + FP + FN}
# \end{aligned}
# $$
#
# **正解率**（accuracy）は 0.94 です。高く見えますが、全員を健康と判定するだけでも 0.90 になります。**適合率**（precision）は、陽性と判定したもののうち本当に陽性だった割合で、$8/12 \approx 0.667$ です。大事なメールを迷惑メールに振り分けてしまう場合のように、誤検出の損害が大きいときに重視します。**再現率**（recall）は、本当の陽性のうち見つけられた割合で、$8/10 = 0.8$ です。この検査のように、見逃しの損害が大きいときに重視します。
#
# 片方だけなら、簡単に高くできます。たとえば全員を陽性と判定すれば、再現率は 1 です。そこで、両方が高いときにだけ高くなる **F 値**（F1 score）を使います。これは 2 つの調和平均、つまり逆数の平均の逆数です。適合率の逆数は $(TP + FP) / TP$、再現率の逆数は $(TP + FN) / TP$ です。この 2 つの和で 2 を割ると、上の式の最後の形になります。この例では $16/22 \approx 0.727$ です。コードでは、[条件に合う要素](A1_numpy_and_pandas.ipynb#indexing)を数えます。

# %%
y_hat = (p_held >= 0.5).astype(int)
tp = np.sum((y_held == 1) & (y_hat == 1))
fp = np.sum((y_held == 0) & (y_hat == 1))
fn = np.sum((y_held == 1) & (y_hat == 0))
print("TP, FP, FN:", tp, fp, fn)
#: TP, FP, FN:

# %%
precision, recall = tp / (tp + fp), tp / (tp + fn)
f1 = 2 * tp / (2 * tp + fp + fn)
assert_allclose(f1, metrics.f1_score(y_held, y_hat))
print(f"precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")
#: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f} => 適合率 {precision:.3f}、再現率 {recall:.3f}、F 値 {f1:.3f}

# %% [markdown] lang="en"
# So the Titanic model finds only 54 of the 86 survivors, a recall of 0.628. scikit-learn draws the whole matrix in one call.

# %% [markdown] lang="ja"
# タイタニック号のモデルは、生存者 86 人のうち 54 人しか見つけられず、再現率は 0.628 です。混同行列の全体は、scikit-learn で次のように描けます。

# %% alt_en="The confusion matrix of the 223 test passengers: 123 true negatives, 14 false positives, 32 false negatives and 54 true positives." alt_ja="テストデータ 223 人の混同行列。真陰性 123、偽陽性 14、偽陰性 32、真陽性 54。"
ax = helpers.figure("Most errors are missed survivors", height=3.2)
metrics.ConfusionMatrixDisplay.from_predictions(
    y_held, y_hat, cmap="Blues", colorbar=False, ax=ax
)
ax.set(xlabel="predicted class", ylabel="actual class")
helpers.show()
#: Most errors are missed survivors => 間違いの多くは、生存者の見逃し
#: predicted class => 予測したクラス
#: actual class => 実際のクラス

# %% [markdown] lang="en" section="threshold"
# ## Choosing the threshold
#
# We answered 1 when $p \ge 0.5$, but this **threshold** (閾値) can be moved. The left plot shows the probabilities given to those who died and to those who survived. Move the line, and watch one kind of error turn into the other.

# %% [markdown] lang="ja"
# ## 閾値の選び方
#
# ここまでは $p \ge 0.5$ なら 1 と答えてきましたが、この境目の値、すなわち**閾値**（しきいち、threshold）は動かせます。左の図は、死亡者と生存者それぞれの予測確率の分布です。縦線より右が「生存」と予測されます。線を動かして、一方の誤りが減ると、もう一方の誤りが増える様子を見てください。

# %% tags=["fold"] alt_en="Histograms of the predicted probability for those who died and survived, cut by a threshold line, beside the resulting confusion matrix." alt_ja="死亡者と生存者の予測確率のヒストグラムを閾値の縦線で区切った図と、そのときの混同行列。"
# Figure: the threshold and the two kinds of error
assert_allclose(precision, metrics.precision_score(y_held, y_hat))
assert_allclose(recall, metrics.recall_score(y_held, y_hat))


def draw_threshold(cut: float = 0.5) -> None:
    answers = (p_held >= cut).astype(int)
    real, found = y_held[answers == 1].mean(), answers[y_held == 1].mean()
    title = f"Precision {real:.2f}, recall {found:.2f}"
    left, right = helpers.panels(title, ["", ""])
    for label, name in enumerate(["died (0)", "survived (1)"]):
        counts, edges = np.histogram(p_held[y_held == label], 20, (0, 1))
        hatch = "//" * label
        left.stairs(
            counts, edges, fill=True, alpha=0.5, hatch=hatch, label=name
        )
    left.axvline(cut, color="black", linestyle="--", label="threshold")
    left.set(xlabel="predicted probability of survival", ylabel="passengers")
    helpers.plot_confusion(y_held, answers, ax=right)
    helpers.show()


helpers.sliders(
    draw_threshold, {"cut": "threshold"}, cut=np.linspace(0.05, 0.95, 19)
)
#: Figure: the threshold and the two kinds of error => 図: 閾値と 2 種類の誤り
#: Precision {real:.2f}, recall {found:.2f} => 適合率 {real:.2f}、再現率 {found:.2f}
#: died (0) => 死亡（0）
#: survived (1) => 生存（1）
#: threshold => 閾値
#: predicted probability of survival => 予測した生存確率
#: passengers => 人数

# %% [markdown] lang="en"
# Lowering the threshold never lowers the recall, and it usually lowers the precision. No threshold avoids both errors, so choose by what each costs, and choose on validation rows. This matters most when one class is rare, which is called **class imbalance** (クラス不均衡): $p$ may then never reach one half, and a useful model answers 0 every time.

# %% [markdown] lang="ja"
# 閾値を下げると、再現率は上がるか変わらないかのどちらかで、適合率はたいてい下がります。両方の誤りを同時になくすことはできないので、閾値は、それぞれの誤りの損害を考えて、検証データで選びます。これが特に大切なのは、一方のクラスが極端に少ない**クラス不均衡**（class imbalance）のときです。どのデータでも $p$ が 2 分の 1 に届かず、役に立つはずのモデルが常に 0 と答えてしまうことがあります。

# %% [markdown] lang="en" tags=["deeper"]
# ### The cheapest threshold
#
# Let a false positive cost $c_{FP}$ and a false negative $c_{FN}$. Answering 1 is wrong with probability $1 - p$, and answering 0 is wrong with probability $p$. So 1 has the lower [expected](A4_probability.ipynb#expectation) cost when
#
# $$
# (1 - p) \, c_{FP} \le p \, c_{FN} \quad \Longleftrightarrow \quad p \ge \frac{c_{FP}}{c_{FP} + c_{FN}}
# $$
#
# Equal costs give 0.5. If you do not know the costs, a fair default lets each class count the same in total. With a share $\pi$ of positives, that means $c_{FN} = 1 / \pi$ and $c_{FP} = 1 / (1 - \pi)$, and multiplying the top and bottom of the fraction by $\pi (1 - \pi)$ leaves the threshold $\pi$ itself.
#
# If a miss costs 4 and a false alarm 1, the formula gives 0.2. Let us count the cost of three thresholds.

# %% [markdown] lang="ja"
# ### 損害が最も小さくなる閾値
#
# 偽陽性の損害を $c_{FP}$、偽陰性の損害を $c_{FN}$ としましょう。1 と答えて外れる確率は $1 - p$、0 と答えて外れる確率は $p$ です。したがって、1 と答えるほうが損害の[期待値](A4_probability.ipynb#expectation)が小さいのは、次の場合です。
#
# $$
# (1 - p) \, c_{FP} \le p \, c_{FN} \quad \Longleftrightarrow \quad p \ge \frac{c_{FP}}{c_{FP} + c_{FN}}
# $$
#
# 損害が等しければ、閾値は 0.5 です。損害がわからない場合は、どちらのクラスも全体として同じ重さで扱うのが無難です。陽性の割合を $\pi$（円周率ではありません）とすると、$c_{FN} = 1 / \pi$、$c_{FP} = 1 / (1 - \pi)$ と置くことになります。上の式に代入して分子と分母に $\pi (1 - \pi)$ を掛けると、閾値は $\pi$ そのものになります。
#
# 見逃しの損害が 4、誤検出の損害が 1 なら、式から求めた閾値は 0.2 です。3 通りの閾値で、損害を合計してみましょう。

# %%
for cut in [0.2, 0.5, 0.8]:
    alarms = np.sum((y_held == 0) & (p_held >= cut))
    misses = np.sum((y_held == 1) & (p_held < cut))
    print(f"threshold {cut}: cost {alarms + 4 * misses}")
#: threshold {cut}: cost {alarms + 4 * misses} => 閾値 {cut}: 損害 {alarms + 4 * misses}

# %% [markdown] lang="en"
# The formula's 0.2 is the cheapest of the three. It needs no trial and error, but it trusts the probabilities.

# %% [markdown] lang="ja"
# 損害が最も小さいのは、式から求めた 0.2 でした。この方法は試行錯誤がいらない反面、予測確率が正しいことを前提にしています。

# %% [markdown] lang="en" section="roc"
# ## ROC and PR curves
#
# To judge the model apart from any threshold, try them all, from the highest down. The **ROC curve** (ROC 曲線) plots the recall, here called the **true positive rate** (真陽性率, TPR), against the **false positive rate** (偽陽性率, FPR), the share of the negatives that raise an alarm. The **area under the curve** (曲線下面積, AUC) sums it up.
#
# Our four students, from the highest probability down, passed, failed, passed and failed. So from $(0, 0)$ the curve goes up, right, up and right, by $1/2$ each time, and the area is $3/4$. For the Titanic, the mean of a comparison gives each rate, and `np.trapezoid` the area.

# %% [markdown] lang="ja"
# ## ROC 曲線と PR 曲線
#
# 閾値と切り離してモデルを評価するには、すべての閾値を高いほうから順に試します。**ROC 曲線**（ROC curve）は、縦軸に再現率、別名**真陽性率**（true positive rate, TPR）を、横軸に**偽陽性率**（false positive rate, FPR）をとった曲線です。偽陽性率は、陰性のうち、誤って陽性と判定された割合です。この曲線の下側の面積を**曲線下面積**（area under the curve, AUC）といい、曲線全体を 1 つの数で評価するのに使います。
#
# 4 人の学生を予測確率の高い順に並べると、合格、不合格、合格、不合格です。閾値を下げていくと、曲線は $(0, 0)$ から上、右、上、右へ $1/2$ ずつ進むので、面積は $3/4$ になります。タイタニック号のモデルでも計算しましょう。`sorted` で予測確率を高い順に並べ、1 つずつ閾値にします。比較の結果を平均すると割合が、`np.trapezoid` で面積が求まります。

# %%
fpr, tpr = [0.0], [0.0]
for cut in sorted(p_held, reverse=True):
    fpr.append(np.mean(p_held[y_held == 0] >= cut))
    tpr.append(np.mean(p_held[y_held == 1] >= cut))
auc = np.trapezoid(tpr, fpr)
assert_allclose(auc, metrics.roc_auc_score(y_held, p_held))

# %% [markdown] lang="en"
# The **precision-recall curve** (PR 曲線) plots the precision against the recall over the same thresholds. Here are both, and both again after counting every victim 20 times, so that survivors are rare. Which curve notices?

# %% [markdown] lang="ja"
# 同じように閾値を動かして、横軸に再現率、縦軸に適合率をとったものが **PR 曲線**（precision-recall curve）です。両方を描いてみましょう。死亡者を 1 人につき 20 回数えて、生存者をまれにした場合も重ねます。変化するのは、どちらの曲線でしょうか。

# %% tags=["fold"] alt_en="Making positives rare leaves the ROC curve exactly where it was, and pulls the precision-recall curve far down." alt_ja="陽性をまれにしても ROC 曲線はまったく動かないが、PR 曲線は大きく下がる。"
# Figure: ROC and PR curves, drawn by scikit-learn's Display classes
title = "Only the PR curve shows the cost of a rare class"
roc, pr = helpers.panels(title, ["ROC", "PR"], height=4.2)
for name, times, style in [("as it is", 1, "-"), ("rare survivors", 20, "--")]:
    copies = np.where(y_held == 1, 1, times)
    y, p = y_held.repeat(copies), p_held.repeat(copies)
    assert_allclose(metrics.roc_auc_score(y, p), auc)
    metrics.RocCurveDisplay.from_predictions(y, p, ax=roc)
    metrics.PrecisionRecallDisplay.from_predictions(y, p, ax=pr)
    for ax in [roc, pr]:
        ax.lines[-1].set(label=name, linestyle=style)
        ax.legend()
roc.plot([0, 1], [0, 1], ":", color=helpers.GRAY, label="guessing")
roc.set(xlabel="false positive rate", ylabel="true positive rate (recall)")
pr.set(xlabel="recall", ylabel="precision")
helpers.show()

assert metrics.roc_auc_score(y_small, p_guess) == 3 / 4
leads = p_held[y_held == 1, np.newaxis] - p_held[y_held == 0]
assert_allclose(np.mean((leads > 0) + 0.5 * (leads == 0)), auc)
auc_rule = metrics.roc_auc_score(y_held, women_survive)
print(f"AUC: model {auc:.3f}, 'women survive' {auc_rule:.3f}")
#: Figure: ROC and PR curves, drawn by scikit-learn's Display classes => 図: ROC 曲線と PR 曲線（scikit-learn の Display クラスで描く）
#: Only the PR curve shows the cost of a rare class => 陽性がまれになった影響は、PR 曲線にだけ現れる
#: as it is => 元のデータ
#: rare survivors => 生存者がまれな場合
#: guessing => 当て推量
#: false positive rate => 偽陽性率
#: true positive rate (recall) => 真陽性率（再現率）
#: recall => 再現率
#: precision => 適合率
#: AUC: model {auc:.3f}, 'women survive' {auc_rule:.3f} => AUC: モデル {auc:.3f}、「女性は助かる」 {auc_rule:.3f}

# %% [markdown] lang="en"
# Each step of the ROC curve to the right is one negative row, and its height is the share of positives ranked above that row. The area is the mean of these heights. So the AUC is the share of positive-negative pairs that are in the right order, three of four for the students: 0.5 for guessing, 1 for a perfect ranking. The model's 0.826 beats the rule's 0.751, because it also ranks men among men.
#
# With rare survivors the ROC curve does not move, since each rate is computed within one class. But the false alarms are 20 times as many, and the precision collapses. When positives are rare, look at the PR curve.

# %% [markdown] lang="ja"
# ROC 曲線が右へ 1 歩進むのは、陰性のデータ 1 件が閾値を超えたときです。そこでの高さは、そのデータより予測確率が高い陽性の割合です。面積は、この高さをすべての陰性について平均したものです。つまり AUC は、陽性と陰性のすべての組のうち、陽性のほうに高い確率が付いている組の割合です。4 人の学生では、4 組のうち 3 組でした。当て推量なら 0.5、完璧な順位付けなら 1 になります。モデルの 0.826 は、規則の 0.751 を上回ります。モデルなら、男性どうしにも順位を付けられるからです。
#
# 生存者をまれにしても、ROC 曲線は動きません。どちらの率も、1 つのクラスの中だけで計算するからです。しかし、誤検出の件数は 20 倍になるので、適合率は大きく下がります。陽性がまれなときは、PR 曲線を見ましょう。

# %% [markdown] lang="en" section="softmax"
# ## More than two classes: softmax
#
# With $K$ classes, give each class $k$ its own weights and its own score $z_k = \mathbf{w}_k^\top \mathbf{x}$. The **softmax function** (ソフトマックス関数) makes the scores positive with the exponential, and divides by their total so that they add up to 1:
#
# $$
# p_k = \frac{e^{z_k}}{\sum_{m=1}^{K} e^{z_m}}
# $$
#
# The scores $0, \log 2, \log 5$ become $1, 2, 5$ and then $1/8, 2/8, 5/8$. Adding one number to every score multiplies the top and the bottom alike, and changes nothing. In code, `Z` has one row of scores for each example. We subtract [each row's](A1_numpy_and_pandas.ipynb#axis) largest score, and nothing overflows.

# %% [markdown] lang="ja"
# ## 多クラスへの拡張: ソフトマックス
#
# クラスが $K$ 個あるときは、クラス $k$ ごとに重みを用意して、スコア $z_k = \mathbf{w}_k^\top \mathbf{x}$ を計算します。**ソフトマックス関数**（softmax function）は、スコアを指数関数で正の値にしてから、合計が 1 になるように総和で割ります。
#
# $$
# p_k = \frac{e^{z_k}}{\sum_{m=1}^{K} e^{z_m}}
# $$
#
# スコアが $0, \log 2, \log 5$ なら、まず $1, 2, 5$ になり、確率は $1/8, 2/8, 5/8$ です。すべてのスコアに同じ数を足しても、分子と分母に同じ数が掛かるだけなので、結果は変わりません。コードの `Z` は、データ 1 件分のスコアを 1 行とする表です。いまの性質を利用し、[行ごとの](A1_numpy_and_pandas.ipynb#axis)最大値を引いて、値が大きくなりすぎるのを防ぎます。


# %%
def softmax(Z: Array) -> Array:
    powers = np.exp(Z - Z.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


softmax(np.log([[1, 2, 5]]))

# %% [markdown] lang="en"
# The loss is again minus the logarithm of the true class's probability, and the gradient is again the error times the feature. `LogisticRegression` switches to softmax by itself when it sees more than two classes.

# %% [markdown] lang="ja"
# 損失は今回も、正解のクラスの確率の対数にマイナスを付けたもので、勾配も誤差と説明変数の積になります。`LogisticRegression` は、クラスが 3 つ以上あると、自動的にソフトマックス関数を使います。

# %% [markdown] lang="en" tags=["deeper"]
# ### Training a softmax model
#
# With two classes, dividing through by $e^{z_1}$ gives $p_1 = 1 / (1 + e^{-(z_1 - z_2)})$, our sigmoid. For any number of classes, write a row's label one-hot: $y_k$ is 1 for its class and 0 for the others. In the loss, substitute $\log p_k = z_k - \log \sum_m e^{z_m}$, and use $\sum_k y_k = 1$. Then differentiate by the chain rule: the logarithm gives one over the sum, and only one term of the sum contains $z_k$.
#
# $$
# \begin{aligned}
# \ell &= -\sum_{k=1}^{K} y_k \log p_k = \log \sum_{m=1}^{K} e^{z_m} - \sum_{k=1}^{K} y_k z_k \\
# \frac{\partial \ell}{\partial z_k} &= \frac{e^{z_k}}{\sum_{m=1}^{K} e^{z_m}} - y_k = p_k - y_k
# \end{aligned}
# $$
#
# If the matrices $W$, $P$ and $Y$ have one column for each class, the gradient is $X^\top (P - Y) / n$, and the training loop hardly changes. We try it on wines from three grape cultivars, with two standardized features. The loop uses momentum, with $\beta = 0.9$ and $\eta = 2$.

# %% [markdown] lang="ja"
# ### ソフトマックスのモデルを学習する
#
# 2 クラスの場合、分子と分母を $e^{z_1}$ で割ると $p_1 = 1 / (1 + e^{-(z_1 - z_2)})$ となり、シグモイド関数に一致します。一般の場合は、正解をワンホットで表します。$y_k$ は、正解のクラスでだけ 1、ほかは 0 です。損失の式に $\log p_k = z_k - \log \sum_m e^{z_m}$ を代入し、$\sum_k y_k = 1$ を使って整理してから、連鎖律で微分します。対数を微分すると総和の逆数になり、総和の中を微分すると、$z_k$ を含む 1 項だけが残ります。
#
# $$
# \begin{aligned}
# \ell &= -\sum_{k=1}^{K} y_k \log p_k = \log \sum_{m=1}^{K} e^{z_m} - \sum_{k=1}^{K} y_k z_k \\
# \frac{\partial \ell}{\partial z_k} &= \frac{e^{z_k}}{\sum_{m=1}^{K} e^{z_m}} - y_k = p_k - y_k
# \end{aligned}
# $$
#
# 重み、予測確率、正解を、クラスごとに 1 列ずつ並べた行列を $W$、$P$、$Y$ とすれば、勾配は $X^\top (P - Y) / n$ となり、学習のループはほとんど変わりません。3 品種のブドウから造ったワインを、標準化した 2 つの説明変数で分類してみましょう。ループでは、$\beta = 0.9$、$\eta = 2$ のモーメンタムを使います。

# %%
wine = helpers.load_dataset("wine")
F_wine = StandardScaler().fit_transform(wine[["alcohol", "flavanoids"]])
X_wine = np.column_stack([np.ones(len(wine)), F_wine])
Y_wine = pd.get_dummies(wine["cultivar"]).to_numpy()  # one-hot
#: one-hot => ワンホットに直す

# %%
W = np.zeros((3, 3))
V = np.zeros((3, 3))
for step in range(500):
    V = 0.9 * V - 2.0 * X_wine.T @ (softmax(X_wine @ W) - Y_wine) / len(wine)
    W = W + V

# %%
wine_model = LogisticRegression(C=np.inf, tol=1e-10)
wine_model.fit(F_wine, wine["cultivar"])
P_wine = wine_model.predict_proba(F_wine)
assert_allclose(softmax(X_wine @ W), P_wine, atol=1e-5)

# %% tags=["fold"] alt_en="Three classes of wine in the plane, separated by three straight boundaries that meet at one point." alt_ja="平面上の 3 クラスのワイン。1 点で交わる 3 本の直線の境界で分けられている。"
# Figure: the regions of three classes
title = "Softmax boundaries are straight too"
helpers.figure(title, "alcohol (standardized)", "flavanoids (standardized)")
names = [f"cultivar {k}" for k in range(3)]
helpers.plot_regions(
    wine_model.predict, F_wine, wine["cultivar"], names, resolution=300
)
helpers.show()
#: Figure: the regions of three classes => 図: 3 クラスの領域
#: Softmax boundaries are straight too => ソフトマックスでも、境界は直線になる
#: alcohol (standardized) => アルコール度数（標準化）
#: flavanoids (standardized) => フラボノイド（標準化）
#: cultivar {k} => 品種 {k}

# %% [markdown] lang="en"
# Our probabilities match scikit-learn's. Two classes meet where their scores are equal, which is a linear equation, so every boundary is straight.

# %% [markdown] lang="ja"
# 予測確率は、scikit-learn と一致しました。2 つのクラスの境界は、両者のスコアが等しくなる場所です。この条件は一次方程式ですから、境界はどれも直線になります。

# %% [markdown] lang="en" section="mistakes"
# ## Common mistakes
#
# ### Dropping the minus sign
#
# Written as $1 / (1 + e^{z})$, the sigmoid still returns numbers between 0 and 1, so nothing looks broken. Here is the girl in first class again.

# %% [markdown] lang="ja"
# ## よくある間違い
#
# ### 指数のマイナスを付け忘れる
#
# シグモイド関数を $1 / (1 + e^{z})$ と書いてしまっても、値は 0 と 1 の間に収まるので、一見おかしなところはありません。先ほどの 1 等の少女で試してみます。

# %%
z_girl = sum_model.decision_function([[10, 1]])[0]
print(f"wrong: {1 / (1 + np.exp(z_girl)):.4f}")
#: wrong: {1 / (1 + np.exp(z_girl)):.4f} => 誤った値: {1 / (1 + np.exp(z_girl)):.4f}

# %% [markdown] lang="en"
# `decision_function` returns $z$. We get 0.0375 in place of 0.9625: her probability of dying.
#
# ### Taking the default for maximum likelihood
#
# `LogisticRegression()` adds a penalty on large weights, as [ridge regression](02_nonlinear_regression.ipynb#ridge) does, and minimizes $E + \frac{1}{2C} \sum_{j \ge 1} w_j^2$. `C` is 1 by default, and a smaller `C` is a stronger penalty. (From version 1.10, scikit-learn prefers its inverse, `alpha`.)

# %% [markdown] lang="ja"
# `decision_function` は $z$ を返します。結果は、0.9625 のはずが 0.0375 になりました。これは死亡する確率です。
#
# ### デフォルトの結果を最尤推定だと思い込む
#
# `LogisticRegression()` は、[リッジ回帰](02_nonlinear_regression.ipynb#ridge)と同じく、重みが大きいほど増えるペナルティを損失に加えます。つまり、$E + \frac{1}{2C} \sum_{j \ge 1} w_j^2$ を最小化します。`C` のデフォルトは 1 で、小さいほどペナルティが強くなります（scikit-learn 1.10 以降では、その逆数を `alpha` で指定する書き方が推奨されています）。

# %%
for C in [0.01, 1, np.inf]:
    model = LogisticRegression(C=C).fit(age_and_sum, survived)
    print(f"C = {C}: intercept {model.intercept_[0]:.2f}")
#: C = {C}: intercept {model.intercept_[0]:.2f} => C = {C}: 切片 {model.intercept_[0]:.2f}

# %% [markdown] lang="en"
# The penalty shrinks the other weights, and the intercept follows. Maximum likelihood gives 5.28, and the default 5.22. If your own code differs by this much, it may have no bug at all.
#
# The default has a good reason. When a line separates the classes perfectly, they are **linearly separable** (線形分離可能). A steeper curve is then always more likely, and without a penalty the weights grow forever.
#
# ### Adding features together
#
# `Pclass + male` gives the value 2 both to men in first class, of whom 37% survived, and to women in second class, of whom 92% did. Even on its own training rows that model is right for 0.769, and loses to the 0.787 of "women survive". Keep features apart.
#
# ### Gradient descent on unscaled features
#
# Fares run into the hundreds, while the intercept's feature is 1. That makes the narrow valley of {ref:descent} at its worst.

# %% [markdown] lang="ja"
# ペナルティでほかの重みが 0 に近づくと、それに合わせて切片も変わります。最尤推定の切片は 5.28、デフォルトでは 5.22 です。自作のコードの結果がこの程度ずれていても、バグとは限りません。
#
# このデフォルトには、もっともな理由があります。クラスを直線で完全に分けられることを、**線形分離可能**（linearly separable）といいます。このときは曲線を急にするほど尤度が上がるので、ペナルティがないと、重みが際限なく大きくなってしまうのです。
#
# ### 説明変数を足し合わせる
#
# `Pclass + male` では、生存率 37% の 1 等の男性も、92% の 2 等の女性も、同じ値 2 になってしまいます。このモデルの正解率は、訓練データで測っても 0.769 で、「女性は助かる」の 0.787 に及びません。説明変数は、分けたまま渡しましょう。
#
# ### 尺度をそろえずに勾配降下法を使う
#
# 運賃は数百ポンドに達しますが、切片に掛かる値は常に 1 です。このように尺度が違うと、{ref:descent} で見た谷が極端に細長くなります。

# %% tags=["fold"] alt_en="Loss by step. On raw fares a small learning rate barely moves and a larger one jumps up and down; on standardized fares the loss falls at once to its minimum." alt_ja="ステップごとの損失。運賃をそのまま使うと、小さい学習率だとほとんど下がらず、大きくすると上下に跳ねる。標準化するとすぐに最小値まで下がる。"
# Figure: descent on raw and standardized fares, and checks of the text
likeliest = LogisticRegression(C=np.inf, tol=1e-10).fit(age_and_sum, survived)
assert_allclose(likeliest.intercept_, 5.2784, atol=5e-4)
separable = fit_by_batch(X_small, np.array([0, 0, 1, 1]), 1.0, 1000)
assert np.all(np.diff(separable[:, 1]) > 0)
rates = titanic.groupby(["Sex", "Pclass"])["Survived"].mean()
assert_allclose([rates["male", 1], rates["female", 2]], [0.37, 0.92], atol=5e-3)
shares = [sum_model.score(age_and_sum, survived), np.mean(male != survived)]
assert_allclose(shares, [0.769, 0.787], atol=5e-4)

X_raw = np.column_stack([np.ones(891), fare])
X_scaled = np.column_stack([np.ones(891), (fare - fare.mean()) / fare.std()])
curves = {}
for name, X, eta in [
    ("raw, η = 0.002", X_raw, 0.002),
    ("raw, η = 0.005", X_raw, 0.005),
    ("standardized, η = 2", X_scaled, 2.0),
]:
    path = fit_by_batch(X, survived, eta, 40)
    curves[name] = [loss(X, survived, w) for w in path]
crawling, bouncing, scaled = curves.values()
assert crawling[-1] > scaled[-1] + 0.05 and np.any(np.diff(bouncing)[-5:] > 0)

title = "On raw fares, gradient descent either crawls or bounces"
helpers.figure(title, "steps", "loss", height=3.6)
helpers.plot_curves(np.arange(41), curves)
helpers.show()
#: Figure: descent on raw and standardized fares, and checks of the text => 図: 標準化の有無と損失の減り方（本文の検算も含む）
#: raw, η = 0.002 => そのまま、η = 0.002
#: raw, η = 0.005 => そのまま、η = 0.005
#: standardized, η = 2 => 標準化、η = 2
#: On raw fares, gradient descent either crawls or bounces => 運賃をそのまま使うと、進まないか、振動するかのどちらか
#: steps => 歩数
#: loss => 損失

# %% [markdown] lang="en"
# On raw fares one learning rate crawls, and the other bounces between the walls. After standardizing, a handful of steps is enough.
#
# ### Giving the columns in the wrong order
#
# An array has no column names, so the model cannot know that `[1, 30]` was meant as "male, 30 years old".

# %% [markdown] lang="ja"
# 運賃をそのまま使うと、小さい学習率ではほとんど進まず、少し大きくすると谷の両側を行き来して振動します。標準化すれば、数歩で学習が終わります。
#
# ### 列の順序を取り違える
#
# 配列には列名がないので、`[1, 30]` を「男性、30 歳」のつもりで渡しても、モデルには伝わりません。

# %%
sex_model.predict_proba([[30, 1], [1, 30]])[:, 1]

# %% [markdown] lang="en"
# The swapped row is a one-year-old who is male thirty times over, and no error tells you. Fit on a DataFrame, and the model checks the column names.

# %% [markdown] lang="ja"
# 順序を逆にした行は「1 歳で、男性の度合いが 30」という意味になり、確率はほぼ 0 ですが、エラーは出ません。DataFrame で学習しておけば、モデルが列名を照合してくれます。

# %% [markdown] lang="en" section="recap"
# ## When to use it
#
# Try logistic regression first whenever the target is a class. It trains quickly even on millions of rows, it has no false valleys, it gives probabilities that you can weigh against costs, and its weights can be read as odds ratios.
#
# Its boundary is flat. When the classes need a curved one, add basis functions ([chapter 2](02_nonlinear_regression.ipynb)), or turn to kernels ([chapter 4](04_svm.ipynb)) or neighbors ([chapter 6](06_knn_kmeans.ipynb)). Standardize the features, keep some penalty, and never report an accuracy without its baseline.
#
# | What | Formula |
# |---|---|
# | Sigmoid and its slope | $\sigma_a(z) = 1 / (1 + e^{-a z})$ and $\sigma_a' = a \sigma_a (1 - \sigma_a)$ |
# | Model | $p = \sigma(\mathbf{w}^\top \mathbf{x})$, or $\log \frac{p}{1 - p} = \mathbf{w}^\top \mathbf{x}$ |
# | Odds ratio | $e^{w_j}$ for one unit of $x_j$ |
# | Loss (cross-entropy) | $L = -\frac{1}{n} \sum_i \left[ y_i \log p_i + (1 - y_i) \log (1 - p_i) \right]$ |
# | Gradient | $\nabla L = \frac{1}{n} X^\top (\mathbf{p} - \mathbf{y})$ |
# | Gradient descent | $\mathbf{w} \leftarrow \mathbf{w} - \eta \nabla L$ |
# | Momentum | $\mathbf{v} \leftarrow \beta \mathbf{v} - \eta \nabla L$, then $\mathbf{w} \leftarrow \mathbf{w} + \mathbf{v}$ |
# | Precision and recall | $TP / (TP + FP)$ and $TP / (TP + FN)$ |
# | F1 score | $2 TP / (2 TP + FP + FN)$ |
# | ROC curve | $TP / (TP + FN)$ against $FP / (FP + TN)$ |
# | Softmax | $p_k = e^{z_k} / \sum_m e^{z_m}$ |

# %% [markdown] lang="ja"
# ## 使いどころとまとめ
#
# 目的変数がクラスなら、まずロジスティック回帰を試しましょう。数百万件のデータでも学習が速く、局所解にはまることもありません。出力が確率なので損害と照らし合わせて判断でき、重みはオッズ比として読めます。
#
# ただし、決定境界は直線や平面に限られます。曲がった境界が必要なら、基底関数を加える（[第 2 章](02_nonlinear_regression.ipynb)）か、カーネル法（[第 4 章](04_svm.ipynb)）や近傍法（[第 6 章](06_knn_kmeans.ipynb)）を検討します。説明変数は標準化し、ペナルティはある程度残し、正解率は必ずベースラインと並べて報告してください。
#
# | 項目 | 式 |
# |---|---|
# | シグモイド関数とその微分 | $\sigma_a(z) = 1 / (1 + e^{-a z})$、$\sigma_a' = a \sigma_a (1 - \sigma_a)$ |
# | モデル | $p = \sigma(\mathbf{w}^\top \mathbf{x})$、すなわち $\log \frac{p}{1 - p} = \mathbf{w}^\top \mathbf{x}$ |
# | オッズ比 | $x_j$ の 1 単位あたり $e^{w_j}$ |
# | 損失（交差エントロピー） | $L = -\frac{1}{n} \sum_i \left[ y_i \log p_i + (1 - y_i) \log (1 - p_i) \right]$ |
# | 勾配 | $\nabla L = \frac{1}{n} X^\top (\mathbf{p} - \mathbf{y})$ |
# | 勾配降下法 | $\mathbf{w} \leftarrow \mathbf{w} - \eta \nabla L$ |
# | モーメンタム | $\mathbf{v} \leftarrow \beta \mathbf{v} - \eta \nabla L$、続いて $\mathbf{w} \leftarrow \mathbf{w} + \mathbf{v}$ |
# | 適合率と再現率 | $TP / (TP + FP)$、$TP / (TP + FN)$ |
# | F 値 | $2 TP / (2 TP + FP + FN)$ |
# | ROC 曲線 | 縦軸 $TP / (TP + FN)$、横軸 $FP / (FP + TN)$ |
# | ソフトマックス関数 | $p_k = e^{z_k} / \sum_m e^{z_m}$ |

# %% [markdown] lang="en" section="takeaway"
# ## Take it with you
#
# This script needs nothing of the course. Copy it, and put in your own file and column. It suits a table of numbers with no gaps and two classes.

# %% [markdown] lang="ja"
# ## 持ち帰り用のコード
#
# 次のコードは、この教材がなくても動きます。コピーして、ファイル名と列名を自分のものに書き換えてください。説明変数がすべて数値で、空欄がなく、クラスが 2 つの表に使えます。出力は scikit-learn の英語表記のままで、precision は適合率、recall は再現率、図の横軸は偽陽性率、縦軸は真陽性率です。

# %% tags=["takeaway"] alt_en="The ROC curve of a logistic regression on the breast cancer data, close to the top left corner." alt_ja="乳がんのデータでのロジスティック回帰の ROC 曲線。左上の角のすぐ近くを通る。"
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import RocCurveDisplay, classification_report
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

df = load_breast_cancer(as_frame=True).frame
# df = pd.read_csv("your_file.csv")
X, y = df.drop(columns="target"), df["target"]
X_train, X_test, y_train, y_test = train_test_split(
    X, y, stratify=y, random_state=0
)

model = make_pipeline(StandardScaler(), LogisticRegression(C=1.0))
model.fit(X_train, y_train)
print(classification_report(y_test, model.predict(X_test)))
RocCurveDisplay.from_estimator(model, X_test, y_test)
plt.show()
#: df = pd.read_csv("your_file.csv") => df = pd.read_csv("自分のファイル.csv")

# %% [markdown] lang="en" section="reading"
# ## Further reading
#
# - [機械学習帳, 線形二値分類](https://chokkan.github.io/mlnote/classification/01binary.html) (in Japanese) builds a spam filter with SGD.
# - [scikit-learn's guide to the decision threshold](https://scikit-learn.org/stable/modules/classification_threshold.html) chooses it by cross-validation.
# - Gabriel Goh, [Why Momentum Really Works](https://distill.pub/2017/momentum/), has figures to play with.

# %% [markdown] lang="ja"
# ## 次に読むもの
#
# - [機械学習帳「線形二値分類」](https://chokkan.github.io/mlnote/classification/01binary.html): 迷惑メールの判定を題材に、ロジスティック回帰と SGD を説明しています。
# - [scikit-learn のユーザーガイド](https://scikit-learn.org/stable/modules/classification_threshold.html)（英語）: 閾値を交差検証で選ぶ方法が載っています。
# - Gabriel Goh「[Why Momentum Really Works](https://distill.pub/2017/momentum/)」（英語）: 動かせる図で、モーメンタムの働きを調べられます。

# %% [markdown] lang="en" part="experiment" section="experiment"
# ## Experiment
#
# Ask about a passenger of your choice, and train the Titanic model with an optimizer of your choice. Change the values in the next cell and run the cells from there on, or run `mlcourse run 3 -p optimizer sgd -p learning_rate 0.01` in a terminal. The cell after it states the allowed range of each value.
#
# Guess before you run. Is there an age at which the prediction for a man changes? Which optimizer needs the smallest learning rate, and why? Which of the recorded results ignore the threshold?

# %% [markdown] lang="ja"
# ## 実験
#
# 年齢と性別を変えて生存確率を求めたり、最適化手法を変えてタイタニック号のモデルを学習したりしてみましょう。次のセルの値を書き換えてそこから先を実行するか、ターミナルで `mlcourse run 3 --lang ja -p optimizer sgd -p learning_rate 0.01` を実行します。指定できる値の範囲は、その次のセルに書いてあります。
#
# 実行する前に、結果を予想してみてください。男性の場合、年齢によって生死の予測が変わることはあるでしょうか。学習率を最も小さくする必要があるのはどの手法で、それはなぜでしょうか。記録される結果のうち、閾値に左右されないのはどれでしょうか。

# %% tags=["parameters"]
age = 30.0  # age of the passenger to ask about
sex = "male"  # that passenger's sex
optimizer = "minibatch"  # the variant of gradient descent
learning_rate = 0.3  # the size of its steps
threshold = 0.5  # the probability from which the answer is the positive class
#: age of the passenger to ask about => 生存確率を求める乗客の年齢
#: that passenger's sex => その乗客の性別
#: the variant of gradient descent => 勾配降下法の種類
#: the size of its steps => 学習率
#: the probability from which the answer is the positive class => 陽性と答える確率の下限（閾値）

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
    age=practice.Real(0, 100),
    sex=practice.Choice(["male", "female"]),
    optimizer=practice.Choice(["batch", "momentum", "minibatch", "sgd"]),
    learning_rate=practice.Real(0.001, 10),
    threshold=practice.Real(0.01, 0.99),
)

# %% [markdown] lang="en"
# The passenger's probability comes from the course task's model of age and sex, fitted on all rows.

# %% [markdown] lang="ja"
# 乗客の生存確率は、課題と同じく、年齢と性別を説明変数として全データで学習したモデルから求めます。

# %%
asked_model = LogisticRegression().fit(age_and_sex, survived)
p_asked = asked_model.predict_proba([[age, sex == "male"]])[0, 1]
practice.record(
    survival_probability=p_asked, predicted_to_survive=p_asked >= threshold
)

# %% [markdown] lang="en"
# The optimizer gets 20 epochs on the training rows, with the separate features of {ref:titanic}. The dashed line is the lowest loss that those rows allow, and the metrics are measured on the held-out rows.

# %% [markdown] lang="ja"
# 最適化手法の実験では、{ref:titanic} でやり直したときの説明変数を使い、訓練データで 20 エポック学習します。破線は、その訓練データで達成できる損失の最小値です。評価指標はテストデータで測ります。

# %%
rows_train, rows_test, y_train, y_test = train_test_split(
    titanic, survived, test_size=test_size, stratify=survived, random_state=seed
)
encoder = make_titanic_preprocessor()
F_train = encoder.fit_transform(rows_train)
X_train = np.column_stack([np.ones(len(y_train)), F_train])
X_test = np.column_stack([np.ones(len(y_test)), encoder.transform(rows_test)])

# %%
if optimizer == "batch":
    path = fit_by_batch(X_train, y_train, learning_rate, 20)
elif optimizer == "momentum":
    path = fit_by_momentum(X_train, y_train, learning_rate, 20)
elif optimizer == "minibatch":
    path = fit_by_minibatch(X_train, y_train, learning_rate, 20, 20, seed)
else:
    path = fit_by_sgd(X_train, y_train, learning_rate, 20, seed)
p_test = sigmoid(X_test @ path[-1])
answers = (p_test >= threshold).astype(int)

# %% tags=["fold"] alt_en="The training loss by epoch for the chosen optimizer, beside the confusion matrix of the test rows at the chosen threshold." alt_ja="指定した最適化手法でのエポックごとの訓練損失と、指定した閾値でのテストデータの混同行列。"
# Figure and results of the experiment
losses = [loss(X_train, y_train, w) for w in path]
exact = LogisticRegression(C=np.inf, tol=1e-10, max_iter=1000)
exact.fit(F_train, y_train)
floor = loss(X_train, y_train, np.append(exact.intercept_, exact.coef_))

title = f"Training by {optimizer} at learning rate {learning_rate:g}"
subtitles = ["training rows", f"test rows, threshold {threshold:g}"]
left, beside = helpers.panels(title, subtitles)
helpers.plot_curves(np.arange(21), {optimizer: losses}, ax=left)
left.axhline(floor, color=helpers.GRAY, linestyle="--", label="lowest possible")
left.set(xlabel="epochs", ylabel="loss")
helpers.plot_confusion(y_test, answers, ax=beside)
helpers.show()
practice.record(
    train_loss=losses[-1],
    loss_above_lowest=losses[-1] - floor,
    accuracy=metrics.accuracy_score(y_test, answers),
    precision=metrics.precision_score(y_test, answers, zero_division=0),
    recall=metrics.recall_score(y_test, answers),
    f1=metrics.f1_score(y_test, answers),
    auc=metrics.roc_auc_score(y_test, p_test),
)
#: Figure and results of the experiment => 実験の図と結果
#: Training by {optimizer} at learning rate {learning_rate:g} => {optimizer}、学習率 {learning_rate:g} での学習
#: training rows => 訓練データ
#: test rows, threshold {threshold:g} => テストデータ（閾値 {threshold:g}）
#: lowest possible => 損失の最小値
#: epochs => エポック
#: loss => 損失

# %% [markdown] lang="en" part="own_data" section="own-data"
# ## Your own data
#
# This section fits a logistic regression to any table whose target is a class, with two classes or with many: who will cancel a contract, which parts will fail. Until you give it one, it tells malignant breast tumors from benign ones by 30 measurements of their cell nuclei.

# %% [markdown] lang="ja"
# ## 自分のデータで試す
#
# この節では、手持ちの表データにロジスティック回帰を当てはめます。どの顧客が解約するか、どの部品が故障するか、といった分類の問題なら、2 クラスでも多クラスでもかまいません。ファイルを指定しない場合は、細胞核の 30 項目の測定値から、乳房の腫瘍が悪性か良性かを判定します。

# %% include="your_file"

# %%
own = practice.prepare(
    data_path, target, features, task="classification", example="cancer",
    test_size=test_size, seed=seed, exclude=exclude, group=group, time=time,
    categorical=categorical, missing=missing,
)  # fmt: skip

# %% [markdown] lang="en"
# [Grid search](00_modeling_process.ipynb#grid-search) chooses `C`. In a pipeline, a parameter's name starts with its step's name and two underscores. `own.folds` are cross-validation folds that suit your table.

# %% [markdown] lang="ja"
# [グリッドサーチ](00_modeling_process.ipynb#grid-search)で `C` を選びます。パイプラインの中のパラメータは、ステップの名前とアンダースコア 2 つを前に付けて指定します。`own.folds` は、この表に合わせて作った交差検証の分割です。

# %%
pipeline = make_pipeline(own.preprocessor(), LogisticRegression(max_iter=2000))
grid = {"logisticregression__C": [0.01, 0.1, 1.0, 10.0]}
search = GridSearchCV(pipeline, grid, cv=own.folds, scoring=own.scoring)
search.fit(own.X_train, own.y_train)
own.conclude(search, best_C=search.best_params_["logisticregression__C"])

# %% [markdown] lang="en"
# One number cannot say which classes the model gets wrong, so we look at the confusion matrix, for two rules. The usual rule answers the most probable class, and may never answer a rare one. The balanced rule first divides each probability by its class's share of the rows. It finds more of a rare class, and pays with false alarms.

# %% [markdown] lang="ja"
# 1 つの数値だけでは、どのクラスで間違えているのかがわかりません。そこで、2 通りの答え方について混同行列を見ます。通常は、最も確率の高いクラスを答えます。この方法だと、まれなクラスを一度も答えないことがあります。もう 1 つは、各クラスの確率を、訓練データでのそのクラスの割合で割ってから比べる方法です。まれなクラスを見つけやすくなる代わりに、誤検出が増えます。

# %%
P_own = pd.DataFrame(search.predict_proba(own.X_test), columns=search.classes_)
class_shares = pd.Series(own.y_train).value_counts(normalize=True)
y_usual = P_own.idxmax(axis=1)  # the column with the largest value
y_balanced = (P_own / class_shares).idxmax(axis=1)
print(metrics.classification_report(own.y_test, y_usual, zero_division=0))
#: the column with the largest value => 値が最大の列の名前

# %% tags=["fold"] alt_en="Two confusion matrices of the test rows, one for the usual rule and one for the balanced rule." alt_ja="テストデータの混同行列 2 つ。通常の答え方によるものと、クラスの割合で補正した答え方によるもの。"
# Figure: the confusion matrices
rules = {"usual rule": y_usual, "balanced rule": y_balanced}
title = "Which classes are taken for which"
for ax, rule in zip(helpers.panels(title, list(rules), height=4.6), rules):
    helpers.plot_confusion(own.y_test, rules[rule], ax=ax)
helpers.show()
#: Figure: the confusion matrices => 図: 混同行列
#: usual rule => 通常の答え方
#: balanced rule => クラスの割合で補正
#: Which classes are taken for which => どのクラスを、どのクラスと間違えたか

# %% [markdown] lang="en"
# In the printed table, `support` counts the test rows of a class. A score that rests on a handful of them is mostly luck.
#
# The next figure judges the probabilities themselves. With two classes, the rarer one is the positive class; with more, each of the four largest is set against the rest. The dots mark your `threshold`. With two classes, `balanced_threshold` is the threshold that amounts to dividing by the class shares, as above. The third plot checks the **calibration** (較正): it groups the rows by predicted probability, and asks how often the class really occurred in each group. Points near the diagonal mean that the probabilities can be taken at face value.

# %% [markdown] lang="ja"
# 図の上の表は、クラスごとの適合率（precision）、再現率（recall）、F 値（f1-score）と、テストデータでの件数（support）です。数件しかないクラスの成績は、ほとんど運で決まります。
#
# 次の図では、予測確率そのものを評価します。2 クラスなら少ないほうを陽性とし、3 クラス以上なら、件数の多い 4 クラスまでを 1 つずつ陽性とします。曲線上の点は、指定した `threshold` の位置です。2 クラスのときに表示される `balanced_threshold` は、先ほどの「クラスの割合で割る」答え方にあたる閾値です。3 枚目は、確率の**較正**（こうせい、calibration）を確かめる図です。予測確率の近い行をグループにまとめ、実際にそのクラスだった割合を示します。点が対角線の近くにあれば、予測確率をそのまま信用できます。

# %% tags=["fold"] alt_en="ROC curves, precision-recall curves and calibration curves of the test rows." alt_ja="テストデータの ROC 曲線、PR 曲線、較正曲線。"
# Figure: ROC, PR and calibration curves, and the results at your threshold
is_binary = len(class_shares) == 2
ranked = class_shares.sort_index()
positives = ranked.nsmallest(1).index if is_binary else ranked.nlargest(4).index
positives = [c for c in positives if c in own.y_test]
title = "How good the probabilities are"
roc, pr, calibration = helpers.panels(title, ["ROC", "PR", "calibration"])
for c, marker, color in zip(positives, "o^sD", helpers.COLORS):
    is_c, p_c = own.y_test == c, P_own[c].to_numpy()
    flagged = p_c >= threshold
    found = flagged[is_c].mean()
    real = metrics.precision_score(is_c, flagged, zero_division=0)
    area = metrics.roc_auc_score(is_c, p_c)
    label = f"class {helpers.plain(c, 24)}: AUC {area:.3f}"
    roc.plot(*metrics.roc_curve(is_c, p_c)[:2], color=color, label=label)
    roc.plot(flagged[~is_c].mean(), found, marker, color=color, ms=8)
    precisions, recalls, _ = metrics.precision_recall_curve(is_c, p_c)
    pr.plot(recalls, precisions, color=color, drawstyle="steps-post")
    pr.plot(found, real, marker, color=color, ms=8)
    bins = int(np.clip(is_c.sum() // 10, 3, 10))
    seen, said = calibration_curve(is_c, p_c, n_bins=bins, strategy="quantile")
    calibration.plot(said, seen, marker=marker, color=color)
    if is_binary:
        practice.record(
            positive_class=c,
            balanced_threshold=class_shares[c],
            test_auc=area,
            test_precision=real,
            test_recall=found,
        )
for ax in [roc, calibration]:
    ax.axline((0, 0), slope=1, color=helpers.GRAY, linestyle=":")
roc.set(xlabel="false positive rate", ylabel="true positive rate")
pr.set(xlabel="recall", ylabel="precision", ylim=(-0.05, 1.05))
calibration.set(xlabel="predicted probability", ylabel="observed share")
helpers.show()
#: Figure: ROC, PR and calibration curves, and the results at your threshold => 図: ROC 曲線、PR 曲線、較正曲線と、指定した閾値での結果
#: How good the probabilities are => 予測確率はどれくらい当てになるか
#: calibration => 較正
#: class {helpers.plain(c, 24)}: AUC {area:.3f} => クラス {helpers.plain(c, 24)}: AUC {area:.3f}
#: false positive rate => 偽陽性率
#: true positive rate => 真陽性率
#: recall => 再現率
#: precision => 適合率
#: predicted probability => 予測確率
#: observed share => 実際の割合

# %% [markdown] lang="en"
# If you try many thresholds and keep the one that looks best here, the test rows have become validation rows.
#
# Last, the weights. With two classes, a numeric feature's $e^{w}$ is the odds ratio per standard deviation. With more, a positive weight favors its class over the others. Similar columns share their weight unpredictably, and no weight proves a cause.

# %% [markdown] lang="ja"
# 閾値をいろいろ試して、この図で最もよく見えるものを選ぶと、テストデータを検証データとして使ったことになるので注意してください。
#
# 最後に重みを見ます。2 クラスの場合、数値の説明変数の $e^{w}$ は、標準偏差 1 つ分あたりのオッズ比です。3 クラス以上の場合、重みが正なら、その説明変数が大きいほど、そのクラスと予測されやすくなります。よく似た列の間では、重みの配分が不安定になります。また、重みは因果関係の証拠にはなりません。

# %%
final = search.best_estimator_  # the preprocessor, then the model
own_weights = pd.DataFrame(final[1].coef_.T, final[0].get_feature_names_out())
#: the preprocessor, then the model => 前処理とモデルが、この順に入っている

# %% tags=["fold"] alt_en="The largest weights of the fitted model: bars for two classes, a heat map for more." alt_ja="学習したモデルの重みのうち、絶対値の大きいもの。2 クラスでは棒グラフ、多クラスではヒートマップ。"
# Figure: the ten largest weights
largest = own_weights.loc[own_weights.abs().max(axis=1).nlargest(10).index]
if is_binary:
    rarer = ranked.idxmin()
    sign = 1 if rarer == search.classes_[1] else -1
    label = f"change in the log-odds of {own.target} = {rarer}"
    helpers.figure("The largest weights", label)
    helpers.plot_bars(largest.index, sign * largest[0], digits=2)
else:
    largest.columns = search.classes_
    helpers.figure("The largest weights", own.target, height=4.8)
    shown = sorted(ranked.nlargest(8).index)
    helpers.plot_matrix(largest[shown], diverging=True)
helpers.show()
#: Figure: the ten largest weights => 図: 絶対値の大きい重み 10 個
#: change in the log-odds of {own.target} = {rarer} => {own.target} = {rarer} のロジットの変化
#: The largest weights => 絶対値の大きい重み

# %% [markdown] lang="en" part="build" section="build"
# ## Build it yourself
#
# Only one man in five survived, so a model trained on the men alone answers "died" almost every time. You will build a logistic regression that does not overlook a rare class, by giving each row a weight $s_i$ and minimizing the mean of $s_i \ell_i$. This time there is no column of ones: `F` holds only the features, and the intercept is a separate number `b`, as in deep learning. You may use the lesson's `sigmoid`.

# %% [markdown] lang="ja"
# ## 自分で作る
#
# 男性は 5 人に 1 人しか助からなかったので、男性だけで学習したモデルは、ほとんどいつも「死亡」と答えます。ここでは、まれなクラスを見逃さないロジスティック回帰を作ります。各データに倍率 $s_i$ を付けて、$s_i \ell_i$ の平均を最小にするのです。今回は 1 の列を使いません。深層学習の流儀に合わせて、`F` には説明変数だけを入れ、切片は別の数 `b` として持ちます。本文の `sigmoid` は使ってかまいません。

# %% include="stages"

# %% [markdown] lang="en"
# ### Stage 1: a weight for each row
#
# Both classes should count the same in total. If a class has $m$ of the $n$ rows, give each of its rows $s_i = n / (2 m)$. For `y = [0, 0, 0, 1]`, that is $2/3$ for each 0, and 2 for the 1.

# %% [markdown] lang="ja"
# ### ステップ 1: データごとの倍率
#
# 2 つのクラスが、全体として同じ重さになるようにします。$n$ 件のうち $m$ 件があるクラスに属するなら、そのクラスの各データの倍率を $s_i = n / (2 m)$ とします。`y = [0, 0, 0, 1]` なら、0 のデータはそれぞれ $2/3$、1 のデータは 2 です。


# %% exercise="row_weights" tags=["build"]
def row_weights(y: Array) -> Array:
    """Return one weight for each row."""
    # BEGIN SOLUTION
    n = len(y)
    ones = np.sum(y == 1)
    return np.where(y == 1, n / (2 * ones), n / (2 * (n - ones)))
    # END SOLUTION


#: Return one weight for each row. => 各データの倍率を、配列で返す。


# %% [markdown] lang="en" role="hint"
# Count the ones with `np.sum(y == 1)`. `np.where(y == 1, a, b)` gives `a` where `y` is 1, and `b` elsewhere.

# %% [markdown] lang="ja" role="hint"
# 1 の件数は `np.sum(y == 1)` で数えられます。`np.where(y == 1, a, b)` は、`y` が 1 の位置が `a`、それ以外の位置が `b` の配列を返します。

# %% [markdown] lang="en" role="solution"
# Each class adds up to $n / 2$, so the weights average 1, and the loss keeps its usual size.

# %% [markdown] lang="ja" role="solution"
# どちらのクラスも、倍率の合計は $n / 2$ です。倍率の平均は 1 になるので、損失の大きさはこれまでと同じくらいに保たれます。

# %% [markdown] lang="en"
# ### Stage 2: one step
#
# Compute $\mathbf{p} = \sigma(F \mathbf{w} + b)$, and the weighted errors $e_i = s_i (p_i - y_i)$. The gradient for $\mathbf{w}$ is $F^\top \mathbf{e} / n$, and the one for $b$ is the mean of $\mathbf{e}$. Take one step downhill with the learning rate `eta`, and `return` the new `w, b`.

# %% [markdown] lang="ja"
# ### ステップ 2: 1 歩進む
#
# 予測確率 $\mathbf{p} = \sigma(F \mathbf{w} + b)$ と、倍率を掛けた誤差 $e_i = s_i (p_i - y_i)$ を計算します。$\mathbf{w}$ についての勾配は $F^\top \mathbf{e} / n$、$b$ についての勾配は $\mathbf{e}$ の平均です。学習率 `eta` で坂を 1 歩下り、新しい `w` と `b` を `return w, b` の形で返してください。


# %% exercise="weighted_step" tags=["build"]
def weighted_step(
    F: Array, y: Array, s: Array, w: Array, b: float, eta: float
) -> tuple[Array, float]:
    """Return w and b after one step."""
    # BEGIN SOLUTION
    p = sigmoid(F @ w + b)
    e = s * (p - y)
    w = w - eta * F.T @ e / len(y)
    b = b - eta * e.mean()
    return w, b
    # END SOLUTION


#: Return w and b after one step. => 1 歩進んだあとの w と b を返す。


# %% [markdown] lang="en" role="hint"
# `s * (p - y)` multiplies row by row, and `F.T @ e` sums over the rows. Compute `e` once, and use it for both updates.

# %% [markdown] lang="ja" role="hint"
# `s * (p - y)` はデータごとの掛け算で、`F.T @ e` は全データについての和です。`e` は 1 回だけ計算し、両方の更新に使います。

# %% [markdown] lang="en" role="solution"
# The intercept's feature is 1 in every row, so its "error times feature" is just the error.

# %% [markdown] lang="ja" role="solution"
# 切片に掛かる値はどのデータでも 1 なので、「誤差 × 説明変数」は誤差そのものになります。

# %% [markdown] lang="en"
# ### Stage 3: the training loop
#
# Start from zeros for `w` and 0 for `b`. Get the weights from `row_weights`, call `weighted_step` `steps` times, and return the last `w, b`.

# %% [markdown] lang="ja"
# ### ステップ 3: 学習のループ
#
# `w` はすべて 0、`b` も 0 から始めます。`row_weights` で倍率を求め、`weighted_step` を `steps` 回繰り返して、最後の `w, b` を返してください。


# %% exercise="fit_balanced" tags=["build"]
def fit_balanced(
    F: Array, y: Array, eta: float, steps: int
) -> tuple[Array, float]:
    """Return the trained w and b."""
    # BEGIN SOLUTION
    s = row_weights(y)
    w, b = np.zeros(F.shape[1]), 0.0
    for step in range(steps):
        w, b = weighted_step(F, y, s, w, b, eta)
    return w, b
    # END SOLUTION


#: Return the trained w and b. => 学習した w と b を返す。


# %% [markdown] lang="en" role="hint"
# `w` has one entry for each column, `F.shape[1]`. Inside the loop, store what the step returns: `w, b = weighted_step(…)`.

# %% [markdown] lang="ja" role="hint"
# `w` の長さは、列の数 `F.shape[1]` です。ループの中では、`w, b = weighted_step(…)` のように、返ってきた値で `w` と `b` を置き換えます。

# %% [markdown] lang="en" role="solution"
# The row weights depend only on `y`, so they are computed once, before the loop.

# %% [markdown] lang="ja" role="solution"
# 倍率は `y` だけで決まるので、ループの前に 1 回計算すれば十分です。

# %% [markdown] lang="en"
# ### Stage 4: find the survivors
#
# Put it together for raw features. Standardize both tables with the mean and the standard deviation (`.std(axis=0)`) of `F_train`. Train with `eta=1.0` and `steps=200`. Return 1 for each row of `F_new` whose probability is at least 0.5, and 0 for the others.

# %% [markdown] lang="ja"
# ### ステップ 4: 生存者を見つける
#
# 仕上げに、標準化していない説明変数から予測までを通して行います。2 つの表を、どちらも `F_train` の平均と標準偏差（`.std(axis=0)`）で標準化します。`eta=1.0`、`steps=200` で学習し、`F_new` の各行について、予測確率が 0.5 以上なら 1、そうでなければ 0 を返してください。


# %% exercise="find_rare" tags=["build"]
def find_rare(F_train: Array, y_train: Array, F_new: Array) -> Array:
    """Return 0 or 1 for each row of F_new."""
    # BEGIN SOLUTION
    mean, std = F_train.mean(axis=0), F_train.std(axis=0)
    w, b = fit_balanced((F_train - mean) / std, y_train, eta=1.0, steps=200)
    p = sigmoid((F_new - mean) / std @ w + b)
    return (p >= 0.5).astype(int)
    # END SOLUTION


#: Return 0 or 1 for each row of F_new. => F_new の各行について、0 か 1 を返す。


# %% [markdown] lang="en" role="hint"
# Compute the mean and the standard deviation once, with `axis=0`, and use the same two for `F_new`.

# %% [markdown] lang="ja" role="hint"
# 平均と標準偏差は、`axis=0` を付けて列ごとに 1 回だけ求め、`F_new` にも同じものを使います。

# %% [markdown] lang="en" role="solution"
# The weights were learned on the training rows' scale, so new rows must be put on that same scale.

# %% [markdown] lang="ja" role="solution"
# 重みは訓練データの尺度で学習したものです。ですから、新しいデータも同じ尺度に直す必要があります。

# %% [markdown] lang="en"
# ### Yours beside scikit-learn's
#
# scikit-learn calls this method `class_weight="balanced"`. Once all four stages pass, the next cell tries both on the men's age, class and fare, along with an ordinary model. Compare how many survivors each finds, and at what price.

# %% [markdown] lang="ja"
# ### scikit-learn と比べる
#
# scikit-learn では、この方法を `class_weight="balanced"` で指定します。4 つのステップにすべて正解すると、次のセルが、男性の年齢、等級、運賃を使って両者を比べます。倍率を付けない普通のモデルも並べます。見つけた生存者の数と、その代わりに増えた誤検出を見比べてください。

# %% tags=["build"]
if practice.solved(
    "03.row_weights", "03.weighted_step", "03.fit_balanced", "03.find_rare"
):
    people = helpers.load_dataset("titanic")
    men = people[people["Sex"] == "male"].fillna({"Age": people["Age"].mean()})
    F_men = men[["Age", "Pclass", "Fare"]].to_numpy()
    F_old, F_new, y_old, y_new = train_test_split(
        F_men, men["Survived"].to_numpy(), random_state=0
    )
    by_method = {"yours": find_rare(F_old, y_old, F_new)}
    for name, weighting in [("scikit-learn", "balanced"), ("ordinary", None)]:
        classifier = LogisticRegression(C=np.inf, class_weight=weighting)
        theirs = make_pipeline(StandardScaler(), classifier).fit(F_old, y_old)
        by_method[name] = theirs.predict(F_new)
    for name, said in by_method.items():
        hits, alarms = said[y_new == 1].sum(), said[y_new == 0].sum()
        print(f"{name}: found {hits} of {y_new.sum()}, {alarms} false alarms")
    assert np.array_equal(by_method["yours"], by_method["scikit-learn"])
#: yours => 自作
#: ordinary => 倍率なし
#: {name}: found {hits} of {y_new.sum()}, {alarms} false alarms => {name}: {y_new.sum()} 人中 {hits} 人発見、誤検出 {alarms} 人

# %% part="exercises" include="exercises"

# %% [markdown] lang="en"
# ### Exercise 1: the logit
#
# A warm-up. Return the logit of the probability `p`, the logarithm of its odds. For 0.5 it is 0.

# %% [markdown] lang="ja"
# ### 演習 1: ロジット
#
# まずは準備運動です。確率 `p` のロジット、つまりオッズの対数を返してください。0.5 のロジットは 0 です。


# %% exercise="to_logit"
def to_logit(p: float) -> float:
    """Return the logit of p."""
    return np.log(p / (1 - p))  # SOLUTION


#: Return the logit of p. => p のロジットを返す。


# %% [markdown] lang="en" role="hint"
# The odds are `p / (1 - p)`, and `np.log` is the natural logarithm.

# %% [markdown] lang="ja" role="hint"
# オッズは `p / (1 - p)` で、自然対数は `np.log` です。

# %% [markdown] lang="en" role="solution"
# The logit undoes the sigmoid: `sigmoid(to_logit(p))` is `p` again.

# %% [markdown] lang="ja" role="solution"
# ロジットはシグモイド関数の逆関数なので、`sigmoid(to_logit(p))` は `p` に戻ります。

# %% [markdown] lang="en"
# ### Exercise 2: applying an odds ratio
#
# A customer's probability of canceling is `p`. Then a feature whose weight is `w` rises by one, and nothing else changes. Return the new probability.

# %% [markdown] lang="ja"
# ### 演習 2: オッズ比を使う
#
# ある顧客が解約する確率は `p` です。ほかの条件はそのままで、重みが `w` の説明変数だけが 1 増えました。新しい確率を返してください。


# %% exercise="shifted_probability"
def shifted_probability(p: float, w: float) -> float:
    """Return the probability after the feature has risen by one."""
    # BEGIN SOLUTION
    z = np.log(p / (1 - p)) + w
    return 1 / (1 + np.exp(-z))
    # END SOLUTION


#: Return the probability after the feature has risen by one. => 説明変数が 1 増えたあとの確率を返す。


# %% [markdown] lang="en" role="hint"
# The weight is added to the logit. Go from `p` to the logit, and back again; see {ref:odds}.

# %% [markdown] lang="ja" role="hint"
# 重みは、確率ではなくロジットに足します。`p` をロジットに直して重みを足し、確率に戻しましょう。{ref:odds} を参照してください。

# %% [markdown] lang="en" role="solution"
# Adding $w$ to the logit multiplies the odds by $e^{w}$. The same odds ratio of 2 takes a probability of 0.5 to about 0.67, but 0.9 only to about 0.95. Only when $p$ is small do the odds and the probability grow by nearly the same factor.

# %% [markdown] lang="ja" role="solution"
# ロジットに $w$ を足すと、オッズは $e^{w}$ 倍になります。同じオッズ比 2 でも、確率 0.5 は約 0.67 に上がるのに対し、0.9 は約 0.95 にしかなりません。オッズと確率がほぼ同じ倍率で増えるのは、$p$ が小さいときだけです。

# %% [markdown] lang="en"
# ### Exercise 3: the recall of every class
#
# `M` is a confusion matrix of any number of classes, in scikit-learn's layout: entry $(j, k)$ counts the examples of class $j$ that were predicted as class $k$. Without a loop, return the recall of each class.

# %% [markdown] lang="ja"
# ### 演習 3: クラスごとの再現率
#
# `M` は、任意のクラス数の混同行列です。並べ方は scikit-learn と同じで、$(j, k)$ 成分は、実際のクラスが $j$ で予測が $k$ だったデータの件数です。ループを使わずに、各クラスの再現率を返してください。


# %% exercise="class_recalls"
def class_recalls(M: Array) -> Array:
    """Return one recall for each class."""
    return np.diag(M) / M.sum(axis=1)  # SOLUTION


#: Return one recall for each class. => クラスごとの再現率を返す。


# %% [markdown] lang="en" role="hint"
# `np.diag(M)` holds the right answers. Recall divides them by the number of examples that really are in the class. Is that a row's total or a column's?

# %% [markdown] lang="ja" role="hint"
# 正解の件数は `np.diag(M)` で取り出せます。再現率は、それを実際にそのクラスであるデータの件数で割ったものです。これは行の合計でしょうか、列の合計でしょうか。

# %% [markdown] lang="en" role="solution"
# A row holds everything that really is in its class, and `axis=1` adds along each row. With `axis=0` you would divide by everything predicted as the class, and get the precision. With two classes, the recall of class 1 is also called the sensitivity, and that of class 0 the specificity.

# %% [markdown] lang="ja" role="solution"
# 各行には、実際にそのクラスであるデータがすべて入っていて、`axis=1` で行ごとの合計が求まります。`axis=0` にすると、そのクラスと予測した件数で割ることになり、適合率になってしまいます。2 クラスの場合、クラス 1 の再現率は感度、クラス 0 の再現率は特異度とも呼ばれます。

# %% [markdown] lang="en"
# ### Exercise 4: the gradient that scikit-learn follows
#
# Return the gradient of the penalized objective of {ref:mistakes}, $E(\mathbf{w}) + \frac{1}{2C} \sum_{j=1}^{d} w_j^2$. `X` has its column of ones, and `w[0]` is the intercept.

# %% [markdown] lang="ja"
# ### 演習 4: scikit-learn の目的関数の勾配
#
# {ref:mistakes} で見たペナルティ付きの目的関数 $E(\mathbf{w}) + \frac{1}{2C} \sum_{j=1}^{d} w_j^2$ の勾配を返してください。`X` は 1 の列を含み、`w[0]` が切片です。


# %% exercise="penalized_gradient"
def penalized_gradient(X: Array, y: Array, w: Array, C: float) -> Array:
    """Return the gradient of E plus the penalty."""
    # BEGIN SOLUTION
    pull = w / C
    pull[0] = 0  # the intercept has no penalty
    return X.T @ (sigmoid(X @ w) - y) + pull
    # END SOLUTION


#: Return the gradient of E plus the penalty. => E にペナルティを加えた関数の勾配を返す。
#: the intercept has no penalty => 切片にはペナルティをかけない


# %% [markdown] lang="en" role="hint"
# $E$ is a sum over the rows, while the lesson's `gradient` is for their mean. Note where the sum over $j$ starts.

# %% [markdown] lang="ja" role="hint"
# $E$ は全データの合計ですが、本文の `gradient` は平均の勾配です。$j$ についての和がどこから始まるかにも注意してください。

# %% [markdown] lang="en" role="solution"
# The derivative of $w_j^2 / (2C)$ is $w_j / C$, so each step also pulls every coefficient toward zero in proportion to its size. Deep learning calls this weight decay. The intercept is spared because it only sets how common the positive class is overall. Since $E$ grows with $n$ and the penalty does not, the same `C` matters less on a larger table.

# %% [markdown] lang="ja" role="solution"
# $w_j^2 / (2C)$ の微分は $w_j / C$ なので、各係数は更新のたびに、その大きさに比例して 0 へ引き戻されます。深層学習では、これを重み減衰（weight decay）と呼びます。切片は、全体として陽性がどれくらい多いかを決めるだけなので、ペナルティの対象にしません。また、$E$ は $n$ とともに大きくなりますがペナルティは変わらないため、同じ `C` でもデータが多いほどペナルティの影響は小さくなります。

# %% [markdown] lang="en"
# ### Exercise 5: a step without a learning rate
#
# **Newton's method** (ニュートン法) replaces the learning rate by the [inverse](A2_linear_algebra.ipynb#inverse) of a matrix $H$, which holds the curvature of the loss in every direction: $\mathbf{w} \leftarrow \mathbf{w} - H^{-1} \nabla L$. Its entries are $H_{jk} = \frac{1}{n} \sum_i p_i (1 - p_i) x_{ij} x_{ik}$.
#
# Return the weights after one such step. Then try it on `X_raw`, the raw fares with a column of ones, and `survived`. Gradient descent failed there; how many steps does this need from zero?

# %% [markdown] lang="ja"
# ### 演習 5: 学習率のいらない更新
#
# **ニュートン法**（Newton's method）は、学習率の代わりに、損失の曲がり具合を表す行列 $H$ の[逆行列](A2_linear_algebra.ipynb#inverse)を使います。更新式は $\mathbf{w} \leftarrow \mathbf{w} - H^{-1} \nabla L$ で、$H$ の成分は $H_{jk} = \frac{1}{n} \sum_i p_i (1 - p_i) x_{ij} x_{ik}$ です。
#
# 1 回更新したあとの重みを返してください。できたら、`X_raw`（1 の列と、標準化していない運賃）と `survived` で試してみましょう。勾配降下法ではうまくいかなかったデータです。重み 0 から始めて、何回で収束するでしょうか。


# %% exercise="newton_step"
def newton_step(X: Array, y: Array, w: Array) -> Array:
    """Return the weights after one step of Newton's method."""
    # BEGIN SOLUTION
    p = sigmoid(X @ w)
    H = (X.T * (p * (1 - p))) @ X / len(y)
    return w - np.linalg.solve(H, gradient(X, y, w))
    # END SOLUTION


#: Return the weights after one step of Newton's method. => ニュートン法で 1 回更新したあとの重みを返す。


# %% [markdown] lang="en" role="hint"
# $H$ is $X^\top X / n$ with row $i$ counted $p_i (1 - p_i)$ times. `X.T * s` multiplies column $i$ of `X.T` by `s[i]`, and `np.linalg.solve(H, g)` gives $H^{-1} \mathbf{g}$.

# %% [markdown] lang="ja" role="hint"
# $H$ は、$X^\top X / n$ の計算で、$i$ 番目のデータの寄与を $p_i (1 - p_i)$ 倍したものです。`X.T * s` と書くと、`X.T` の第 $i$ 列が `s[i]` 倍されます。$H^{-1} \mathbf{g}$ は、`np.linalg.solve(H, g)` で求められます。

# %% [markdown] lang="en" role="solution"
# On the raw fares, a handful of steps is enough. Dividing by the curvature gives long steps along the valley and short ones across it, so the units of the features no longer matter. The price is a system of $d + 1$ equations at every step. That is nothing for a table, and out of reach for a network with millions of weights.

# %% [markdown] lang="ja" role="solution"
# 運賃をそのまま使っても、数回の更新で収束します。曲率で割ることで、谷筋の方向には大きく、谷を横切る方向には小さく進むため、説明変数の単位に左右されなくなります。その代わり、更新のたびに $d + 1$ 元の連立方程式を解く必要があります。表形式のデータならわずかな計算で済みますが、重みが数百万個あるニューラルネットワークでは現実的ではありません。

# %% [markdown] lang="en"
# ### Exercise 6: a threshold that keeps a promise
#
# A clinic wants to find at least the share `wanted` of the ill, with as few false alarms as that allows. Given validation labels `y` and probabilities `p`, return the highest threshold $t$ for which the rule $p \ge t$ has a recall of at least `wanted`.

# %% [markdown] lang="ja"
# ### 演習 6: 再現率を保証する閾値
#
# ある病院では、病気の人のうち `wanted` 以上の割合を見つけたうえで、誤検出をできるだけ減らしたいと考えています。検証データのラベル `y` と予測確率 `p` から、$p \ge t$ を陽性とする規則の再現率が `wanted` 以上になる、最も高い閾値 $t$ を返してください。


# %% exercise="threshold_for_recall"
def threshold_for_recall(y: Array, p: Array, wanted: float) -> float:
    """Return the highest threshold with enough recall."""
    # BEGIN SOLUTION
    for t in sorted(p, reverse=True):
        if np.mean(p[y == 1] >= t) >= wanted:
            break
    return t
    # END SOLUTION


#: Return the highest threshold with enough recall. => 再現率が条件を満たす、最も高い閾値を返す。


# %% [markdown] lang="en" role="hint"
# The answer is one of the values in `p`. Go through them from the highest down, and stop at the first whose recall is enough.

# %% [markdown] lang="ja" role="hint"
# 答えは `p` の値のどれかです。高いほうから順に試して、再現率が初めて条件を満たしたところで止めます。

# %% [markdown] lang="en" role="solution"
# Recall depends only on the positive rows. With the threshold at the $k$-th highest of their probabilities, $k$ of them are found. The promise holds for these rows only: on new patients the recall will scatter around it, widely if there were few positives.

# %% [markdown] lang="ja" role="solution"
# 再現率は陽性のデータだけで決まります。陽性の予測確率のうち $k$ 番目に高い値を閾値にすれば、$k$ 件が見つかります。ただし、保証できるのはこの検証データについてだけです。新しい患者での再現率は目標値の前後にばらつき、陽性の件数が少ないほど大きくぶれます。

# %% [markdown] lang="en"
# ### Exercise 7: did class matter equally for men and women?
#
# A model of `Pclass` (as the number 1, 2 or 3) and a flag `male` (1 or 0, which you make from the column `Sex`) gives one step in class the same odds ratio for both sexes. The product `Pclass * male`, as a third feature, lets them differ; it is called an **interaction** (交互作用).
#
# `train` and `valid` are two parts of the Titanic table. Fit `LogisticRegression` with its default penalty on `train`, without the product and with it, and return the two mean cross-entropies on `valid`, in that order.
#
# Then investigate: does the product help on most splits, and does the accuracy notice?

# %% [markdown] lang="ja"
# ### 演習 7: 等級の効き方は男女で同じか
#
# `Pclass`（1、2、3 の数値のまま）と、`Sex` 列から作る `male`（男性なら 1、女性なら 0）を使うモデルでは、等級が 1 つ違うときのオッズ比は男女で同じになります。積 `Pclass * male` を 3 つ目の説明変数に加えると、男女の違いを表せます。このように、ある説明変数の効果が別の説明変数の値によって変わることを**交互作用**（interaction）といいます。
#
# `train` と `valid` は、タイタニック号のデータを 2 つに分けたものです。ペナルティをデフォルトのままにした `LogisticRegression` を、積なしと積ありの 2 通りで `train` から学習し、`valid` での交差エントロピー（平均）をこの順に返してください。
#
# できたら調べてみましょう。データの分け方をいろいろ変えても、積を加えたほうが損失は小さくなるでしょうか。その違いは正解率にも現れるでしょうか。


# %% exercise="interaction_losses"
def interaction_losses(train: pd.DataFrame, valid: pd.DataFrame) -> list[float]:
    """Return the validation loss without and with the product."""
    # BEGIN SOLUTION
    train, valid = train.copy(), valid.copy()
    for rows in [train, valid]:
        rows["male"] = (rows["Sex"] == "male").astype(int)
        rows["product"] = rows["Pclass"] * rows["male"]
    losses = []
    for columns in [["Pclass", "male"], ["Pclass", "male", "product"]]:
        model = LogisticRegression().fit(train[columns], train["Survived"])
        p = model.predict_proba(valid[columns])[:, 1]
        losses.append(metrics.log_loss(valid["Survived"], p))
    return losses
    # END SOLUTION


#: Return the validation loss without and with the product. => 積なしと積ありの、検証データでの損失を返す。


# %% [markdown] lang="en" role="hint"
# Build the same columns for both parts; `rows["Sex"] == "male"` gives `male`. `metrics.log_loss` takes the labels and the probabilities. For the investigation, `train_test_split(titanic, random_state=0)` makes the two parts.

# %% [markdown] lang="ja" role="hint"
# 両方のデータで同じ列を作ります。`male` は `rows["Sex"] == "male"` で得られます。`metrics.log_loss` には、ラベルと予測確率を渡します。調べるときは、`train_test_split(titanic, random_state=0)` でデータを 2 つに分けられます。

# %% [markdown] lang="en" role="solution"
# With the product, one step in class changes a woman's logit by the weight of `Pclass`, and a man's by that plus the weight of the product. The model is still linear in its weights.
#
# You should find that the product lowers the loss on most splits, since class mattered more for women, while the accuracy seldom moves at all. The cross-entropy sees every improvement in a probability, while the accuracy changes only when one crosses the threshold, so the loss is the more sensitive way to compare two models.

# %% [markdown] lang="ja" role="solution"
# 積を加えると、等級が 1 つ違うときのロジットの変化は、女性では `Pclass` の重み、男性ではそれに積の重みを足したものになります。モデルは重みについて線形のままです。
#
# 調べてみると、たいていの分割で、積を加えたほうが損失は小さくなるはずです。等級の影響は女性のほうが大きかったからです。一方、正解率はめったに変わりません。交差エントロピーには予測確率のわずかな改善も反映されますが、正解率は確率が閾値をまたいだときにしか変わらないからです。2 つのモデルを比べるときは、損失のほうが小さな差まで捉えられます。

# %% [markdown] lang="en" part="discussion"
# - The model gives the 30-year-old man a probability, and not a verdict. What could you observe that would show this probability to be wrong?
# - Think of a classification problem from your own work. What does each kind of error cost, and which threshold and metric follow from that?
# - The fare predicts survival on its own. Would paying more for the same cabin have helped a passenger? What do the odds ratios of the larger model suggest?

# %% [markdown] lang="ja"
# - モデルは、30 歳の男性の生死を断定するのではなく、確率で答えます。どんな事実が観察されれば、この確率は間違っていたといえるでしょうか。
# - 自分の仕事に関係のある分類の問題を 1 つ挙げてください。2 種類の誤りには、それぞれどんな損害がありますか。それを踏まえると、どんな閾値と評価指標を選びますか。
# - 運賃だけでも生存をある程度予測できました。では、同じ客室に高い運賃を払えば、助かりやすくなったのでしょうか。説明変数を増やしたモデルのオッズ比からは、何がいえますか。
