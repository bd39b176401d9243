# %% [markdown] lang="en"
# # A1. NumPy and pandas
#
# Who survived the Titanic? The answer lies in a table of 891 passengers, and a few lines of Python can read it, count it and draw it. Every chapter of this course works on tables like that one. Here you learn the tools, first on twelve test scores that you can check in your head, and then on the passengers.
#
# By the end you will be able to
#
# - run a notebook, read the Python of the later chapters, and find the cause of an error,
# - pick out parts of a NumPy array, and compute with it without a loop,
# - say which shape a calculation will give before you run it, and
# - read a CSV file with pandas, deal with its gaps, and plot it.
#
# You need only school algebra and a little Python: variables, lists, loops and functions. Each chapter is a notebook: a column of cells, some with text and some with code. To run a code cell in JupyterLab or Colab, click it and press Shift+Enter.

# %% [markdown] lang="ja"
# # A1. NumPy と pandas
#
# タイタニック号の事故で助かったのは、どんな人たちだったのでしょうか。答えは乗客 891 人の表の中にあり、Python なら数行で、表を読み込み、集計し、グラフにできます。この教材では、どの章でもこのような表を扱います。この章で、そのための道具を身につけましょう。まずは暗算で確かめられる 12 個の点数で練習し、最後に乗客の表に進みます。
#
# この章の目標は次のとおりです。
#
# - ノートブックを実行し、あとの章の Python を読み、エラーの原因を見つけられる。
# - NumPy の配列から必要な部分を取り出し、ループを使わずに計算できる。
# - 計算結果の形状を、実行する前に言い当てられる。
# - pandas で CSV ファイルを読み込み、空欄を処理して、グラフを描ける。
#
# 前提となるのは、中学・高校の文字式と、Python の初歩（変数、リスト、ループ、関数）だけです。各章のファイルはノートブックといい、文章やコードの入った「セル」が縦に並んでいます。JupyterLab や Colab では、コードのセルをクリックしてから Shift+Enter を押すと実行できます。

# %% part="setup" include="setup"

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from numpy.testing import assert_allclose

import helpers
from helpers import Array
from mlcourse import practice

helpers.set_up(language="en")

# %% [markdown] lang="en" part="lesson" section="notebook"
# ## Working in a notebook
#
# Run the next cell. A notebook shows the value of a cell's last line without being asked; to see any other value, `print` it. Anything after a `#` is a comment, which Python skips.

# %% [markdown] lang="ja"
# ## ノートブックの使い方
#
# 次のセルを実行してください。ノートブックでは、セルの最後の行の値が自動的に表示されます。ほかの行の値を見たいときは、`print` を使います。`#` から行末まではコメントで、実行されません。

# %%
side = 3
side**2

# %% [markdown] lang="en"
# `**` is a power, so you see 9. (Its relatives `//` and `%` give a division's whole part and its remainder.) Now change the 3 and run the cell again. Experiment like this throughout. If a later cell then complains with an `AssertionError`, it was only checking the text's numbers: put the old value back.
#
# Behind the page runs one Python, the **kernel** (カーネル), which remembers every variable. It knows the cells that you *ran*, in the order in which you ran them: an edit has no effect until you run its cell. A newly opened notebook shows old outputs, but its kernel is empty. So go from top to bottom, and when in doubt, restart the kernel and run all cells (in JupyterLab's Kernel menu, or Colab's Runtime menu).

# %% [markdown] lang="ja"
# `**` はべき乗なので、9 と表示されます（ほかに、割り算の商を求める `//` と、余りを求める `%` もよく使います）。3 を別の数に書き換えて、もう一度実行してみてください。この先も、どんどん書き換えて試しましょう。そのせいであとのセルが `AssertionError` になっても、本文の数値と合わなくなっただけです。元の値に戻して実行し直せば直ります。
#
# ページの裏では、**カーネル**（kernel）と呼ばれる Python が 1 つ動いていて、すべての変数を覚えています。カーネルに伝わるのは、実行したセルの内容だけで、順序も実行した順です。セルを書き換えても、実行するまでは何も変わりません。また、開いたばかりのノートブックには前回の出力が残っていますが、カーネルは空です。セルは上から順に実行し、わからなくなったら、カーネルを再起動してすべてのセルを実行し直しましょう（JupyterLab では Kernel メニュー、Colab では「ランタイム」メニューにあります）。

# %% [markdown] lang="en" section="python"
# ## The Python that the course uses
#
# The set-up cell loaded libraries, which are collections of ready-made functions. `import numpy as np` loads NumPy under a short name, and a dot reaches inside it: `np.sqrt(9)`. `from helpers import Array` fetches a single name. Values have functions inside them too, called methods, as in `scores.append(5)`.
#
# Here are four students and their scores out of 10. `zip` walks along two lists together, and hands out pairs such as `("Aoi", 6)`. Values in parentheses are a **tuple** (タプル), a list that cannot be changed. Writing `name, score` gives each part its own name, which is called **unpacking** (アンパック).

# %% [markdown] lang="ja"
# ## この教材で使う Python の書き方
#
# 準備のセルでは、ライブラリ（便利な関数を集めたもの）を読み込みました。`import numpy as np` は、NumPy（ナムパイ）を `np` という短い名前で読み込みます。中の関数は、`np.sqrt(9)` のようにドットでつないで呼び出します。`from helpers import Array` は、名前を 1 つだけ取り込む書き方です。`scores.append(5)` のように値に付いている関数は、メソッドといいます。
#
# 4 人の学生と、その点数（10 点満点）を例にします。`zip` は、2 つのリストから 1 つずつ取り出して、`("Aoi", 6)` のような組を作ります。丸括弧でまとめたこの組を**タプル**（tuple）といい、書き換えのできないリストのようなものです。`name, score` と書くと、組の中身を別々の変数で受け取れます。これが**アンパック**（unpacking）です。

# %%
names = ["Aoi", "Ken", "Mio", "Ren"]
scores = [6, 3, 9, 2]
for name, score in zip(names, scores):
    print(f"{name}: {score} / 10 = {score / 10:.2f}")

# %% [markdown] lang="en"
# A string with an `f` before it is an **f-string** (f 文字列). Whatever stands in braces is computed and filled in, and `:.2f` shows two decimals. `enumerate` is like `zip`, but pairs each item with its position, counted from 0.

# %% [markdown] lang="ja"
# 先頭に `f` を付けた文字列は **f 文字列**（f-string）です。波括弧の中が計算されて、その場所に埋め込まれます。`:.2f` は、小数第 2 位まで表示するという指定です。`zip` の仲間の `enumerate` は、各要素に 0 から始まる番号を付けて取り出します。

# %%
for i, name in enumerate(names):
    print(i, name)

# %% [markdown] lang="en"
# A **list comprehension** (リスト内包表記) is short for a loop that appends to an empty list. Read the first line below as "`10 * s`, for each `s` in `scores`". An `if` at the end keeps only some items, while `a if condition else b` chooses between two values.

# %% [markdown] lang="ja"
# **リスト内包表記**（list comprehension）は、空のリストに `append` していくループを 1 行で書く方法です。次の 1 行目は、「`scores` の各要素 `s` について `10 * s` を並べたリスト」と読みます。末尾に `if` を付けると、条件に合う要素だけが残ります。`a if 条件 else b` は、条件が成り立てば `a`、そうでなければ `b` になる式です。

# %%
print([10 * s for s in scores])
print([s for s in scores if s >= 5])
print([1 if s >= 5 else 0 for s in scores])

# %% [markdown] lang="en"
# A few more pieces turn up often. `in` and `not in` ask whether a list holds a value, and `!=` means "is not equal to". `sorted` returns a list in rising order. Underscores in a number only help the eye: `100_000` is 100000.

# %% [markdown] lang="ja"
# ほかにも、よく出てくる書き方があります。`in` と `not in` は、リストにその値があるか、ないかを調べます。`!=` は「等しくない」です。`sorted` は、小さい順に並べたリストを返します。数の中のアンダースコアは読みやすくするための区切りで、`100_000` は 100000 のことです。

# %%
print(9 in scores, 9 not in scores, scores[0] != 6)
print(sorted(scores))

# %% [markdown] lang="en"
# Someone did score 9, and the first score is 6, so only the first answer is `True`.
#
# A **dictionary** (辞書) looks values up by a key instead of a position. Assigning to a new key adds it, and `.items()` hands out the pairs.

# %% [markdown] lang="ja"
# 9 点の人はいて、最初の点数は 6 なので、`True` になるのは 1 つ目だけです。
#
# **辞書**（dictionary）は、番号の代わりにキー（見出し）で値を引きます。新しいキーに代入すると項目が増え、`.items()` を使うと、キーと値の組を順に取り出せます。

# %%
score_of = {"Aoi": 6, "Ken": 3}
score_of["Mio"] = 9
for name, score in score_of.items():
    print(name, score)

# %% [markdown] lang="en"
# Our functions carry **type annotations** (型アノテーション). Below, `: list[int]` says "a list of integers", and `-> float` says that the result is a decimal number. They are notes for the reader, like the description in triple quotes: Python does not enforce them. (`-> None` marks a function that returns nothing.)
#
# `round` keeps as many decimals as `digits` says, and `= 1` is a default value. A **keyword argument** (キーワード引数), such as `digits=0`, overrides it by name.

# %% [markdown] lang="ja"
# この教材の関数には、**型アノテーション**（type annotation、型注釈）が付いています。次のセルの `: list[int]` は引数が整数のリストであること、`-> float` は戻り値が小数であることを表します。三重の引用符で囲んだ説明文と同じく、読む人のためのメモで、Python が検査するわけではありません（何も返さない関数には、`-> None` と書きます）。
#
# `round` は、小数点以下が `digits` 桁になるように数を丸めます。`= 1` は、引数を省略したときのデフォルト値です。変えたいときは、`digits=0` のように名前を付けて渡します。これを**キーワード引数**（keyword argument）といいます。


# %%
def average(values: list[int], digits: int = 1) -> float:
    """Return the rounded mean."""
    return round(sum(values) / len(values), digits)


average([6, 3, 2]), average([6, 3, 2], digits=0)
#: Return the rounded mean. => 平均を丸めて返す。

# %% [markdown] lang="en"
# The comma made the two results a tuple. That is also how a function returns several values, which the caller unpacks. A part that you do not need is usually named `_`.

# %% [markdown] lang="ja"
# カンマで並べたので、2 つの結果がタプルになりました。関数から複数の値を返すときも、同じようにカンマで並べ、呼び出す側でアンパックします。使わない値は、`_` という名前で受け取る習慣があります。


# %%
def extremes(values: list[int]) -> tuple[int, int]:
    return min(values), max(values)


low, high = extremes(scores)
print(low, high)

# %% [markdown] lang="en"
# Finally, a function can be handed to another function. `lambda s: abs(s - 4)` is a nameless function that takes `s` and returns its distance from 4, since `abs` drops a minus sign. Given the lambda as `key`, `min` compares the distances, and finds the score nearest to 4.

# %% [markdown] lang="ja"
# 最後は、関数を別の関数に渡す書き方です。`lambda s: abs(s - 4)` は、`s` を受け取って 4 との距離を返す、名前のない関数です（ラムダ式）。`abs` は絶対値で、マイナスの符号を取り除きます。このラムダ式を `key` として渡すと、`min` は距離で比べるようになり、4 に最も近い点数を返します。

# %%
min(scores, key=lambda s: abs(s - 4))

# %% [markdown] lang="en"
# The distances are 2, 1, 5 and 2, so the score 3 wins. An argument that takes a function is annotated as `Callable`. For instance, `Callable[[int], float]` is a function that takes an integer and returns a decimal number.
#
# [Chapter 0](00_modeling_process.ipynb#grid-search) lists the settings to try in a dictionary, and [chapter 2](02_nonlinear_regression.ipynb#bases) returns a fitted curve as a `lambda`.

# %% [markdown] lang="ja"
# 距離は順に 2、1、5、2 なので、3 点が選ばれました。なお、関数を受け取る引数には、`Callable` という型アノテーションを付けます。たとえば `Callable[[int], float]` は、整数を受け取って小数を返す関数のことです。
#
# 辞書は[第 0 章](00_modeling_process.ipynb#grid-search)で、試す設定を並べるのに使います。`lambda` は[第 2 章](02_nonlinear_regression.ipynb#bases)で、求めた曲線を関数として返すのに使います。

# %% [markdown] lang="en" section="errors"
# ## Errors and checks
#
# Everyone gets errors, and they break nothing. If you run `average([])`, Python stops and prints a **traceback** (トレースバック), shortened here:
#
# ```text
# ZeroDivisionError          Traceback (most recent call last)
# Cell In[9], line 1
# ----> 1 average([])
#
# Cell In[7], line 3, in average(values, digits)
# ----> 3     return round(sum(values) / len(values), digits)
#
# ZeroDivisionError: division by zero
# ```
#
# Read it from the bottom. The last line says *what* happened, and the arrow above it says *where*. Higher arrows show the calls that led there, and often hold the cause: here, the empty list. Skip over lines that lie inside a library.
#
# | Last line | Usual cause |
# |---|---|
# | `NameError` | A typing slip, or a cell that was not run |
# | `SyntaxError` | A missing bracket or colon, or a full-width character |
# | `IndexError`, `KeyError` | No such position, key or column |
# | `TypeError` | The wrong kind of value, such as text for a number |
# | `ValueError` | An unsuitable value, often the wrong shape |
#
# A wrong answer without an error is worse. `assert` guards against it: it is silent when its condition is true, and stops with an `AssertionError` otherwise. But take care with decimals.

# %% [markdown] lang="ja"
# ## エラーの読み方と検算
#
# エラーは誰でも出しますし、出しても何も壊れません。たとえば `average([])` を実行すると、Python は途中で止まり、次のような**トレースバック**（traceback）を表示します（一部を省略しています）。
#
# ```text
# ZeroDivisionError          Traceback (most recent call last)
# Cell In[9], line 1
# ----> 1 average([])
#
# Cell In[7], line 3, in average(values, digits)
# ----> 3     return round(sum(values) / len(values), digits)
#
# ZeroDivisionError: division by zero
# ```
#
# トレースバックは下から読みます。最後の行は何が起きたか（ここでは 0 での割り算）を、そのすぐ上の矢印はどこで起きたかを示します。さらに上の矢印は、その関数を呼び出した行です。原因はこちらにあることも多く、この例では空のリストを渡したことです。ライブラリの内部の行は、読み飛ばしてかまいません。
#
# | 最後の行 | よくある原因 |
# |---|---|
# | `NameError` | 名前の打ち間違い、セルの実行し忘れ |
# | `SyntaxError` | 括弧やコロンの書き忘れ、全角の記号や空白 |
# | `IndexError`、`KeyError` | 存在しない番号、キー、列名 |
# | `TypeError` | 値の種類の間違い（数値のはずが文字列、など） |
# | `ValueError` | 値が不適切（多くは配列の形状の不一致） |
#
# もっと困るのは、エラーが出ないまま答えを間違えることです。これを防ぐのが `assert` です。条件が成り立てば何も表示せず、成り立たなければ `AssertionError` で止まります。ただし、小数を比べるときは注意が必要です。

# %%
assert average(scores) == 5
print(0.1 + 0.2, 0.1 + 0.2 == 0.3)
assert_allclose(0.1 + 0.2, 0.3)

# %% [markdown] lang="en"
# A computer keeps about 16 digits, so the sum is slightly off, and `==` says `False`. `assert_allclose` accepts such **rounding errors** (丸め誤差). To allow more, add `atol=1e-3`, where `1e-3` means $10^{-3} = 0.001$. Its sibling `assert_array_equal` allows no difference at all. From [chapter 0](00_modeling_process.ipynb#cross-validation) on, this is how we confirm that our own code agrees with a library's.

# %% [markdown] lang="ja"
# コンピュータは小数を 16 桁ほどしか保持できないので、和がわずかにずれて、`==` は `False` になります。`assert_allclose` は、このような**丸め誤差**（rounding error）を許して比べます。もっと大きな差まで許すには、`atol=1e-3` のように指定します。`1e-3` は $10^{-3} = 0.001$ のことです。仲間の `assert_array_equal` は、完全に一致することを確かめます。[第 0 章](00_modeling_process.ipynb#cross-validation)からは、自分で書いたコードとライブラリの結果が一致することを、これらの関数で確かめます。

# %% [markdown] lang="en" tags=["deeper"]
# ### Catching an error
#
# Sometimes you expect an error, and want to go on. Python runs the lines under `try`, and if the named error occurs, it jumps to `except` instead of stopping.

# %% [markdown] lang="ja"
# ### エラーを受け止める
#
# エラーが起きるとわかっていて、それでも先へ進みたい場合があります。`try` の下の行で指定した種類のエラーが起きると、Python は止まらずに `except` の下へ移ります。

# %%
try:
    print(score_of["Ren"])
except KeyError as error:
    print("no such key:", error)
#: no such key: => このキーはありません:

# %% [markdown] lang="en"
# Ren was never added to the dictionary. Catch only errors that you expect: hiding the others does not mend them. To stop with an error of your own, write `raise ValueError("the reason")`.

# %% [markdown] lang="ja"
# Ren は辞書に登録していないので、`except` の下が実行されました。受け止めるのは、予想しているエラーだけにしましょう。それ以外のエラーは、隠しても直りません。逆に、自分でエラーを起こして止めたいときは、`raise ValueError("理由")` と書きます。

# %% [markdown] lang="en" section="arrays"
# ## Arrays and their shapes
#
# The students have now taken three tests. NumPy keeps such numbers in an **array** (配列). Count the rows, which run across, and the columns, which run down.

# %% [markdown] lang="ja"
# ## 配列と形状
#
# 4 人が、3 科目のテストを受けました。NumPy では、このような数の並びを**配列**（array）に入れます。次の図で、行（横の並び）と列（縦の並び）の数を数えてください。

# %% tags=["fold"] alt_en="A line of four scores, of shape (4,), beside a table of four students and three tests, of shape (4, 3)." alt_ja="形状が (4,) の 4 個の点数の並びと、形状が (4, 3) の、4 人 × 3 科目の点数の表。"
# Figure: a line and a table of numbers
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

TABLE = np.array([[6, 8, 4], [3, 5, 7], [9, 8, 10], [2, 3, 7]])
PLAIN, PICKED, RESULT = "#F2F2F2", "#A9D3EE", "#F8CBA6"


def blank_page(title: str, width: float, depth: float) -> Axes:
    ax = helpers.figure(title, height=0.9 + 6.4 * depth / width)
    ax.set(xlim=(0, width), ylim=(depth, 0), aspect="equal")
    ax.set_axis_off()
    return ax


def write(ax: Axes, x: float, y: float, words: object, size: int = 11) -> None:
    ax.text(x, y, str(words), ha="center", va="center", size=size)


def draw_array(
    ax: Axes, A: Array, x: float, y: float, name: str, colors: str | Array
) -> None:
    A = np.atleast_2d(A)
    shades = np.broadcast_to(colors, A.shape)
    for i, j in np.ndindex(A.shape):
        box = Rectangle((x + j, y + i), 1, 1, fc=shades[i, j], ec=helpers.GRAY)
        ax.add_artist(box)
        write(ax, x + j + 0.5, y + i + 0.5, f"{A[i, j]:g}")
    write(ax, x + A.shape[1] / 2, y + len(A) + 0.5, name)


ax = blank_page("The shape gives the length in each direction", 14, 5.8)
draw_array(ax, TABLE[:, 0], 1, 2.3, "x: shape (4,)", PLAIN)
draw_array(ax, TABLE, 9, 0.8, "X: shape (4, 3)", PLAIN)
for i, name in enumerate(names):
    write(ax, 8.3, i + 1.3, name, 9)
for j, subject in enumerate(["art", "math", "music"]):
    write(ax, j + 9.5, 0.4, subject, 9)
helpers.show()
#: Figure: a line and a table of numbers => 図: 1 次元の配列と 2 次元の配列
#: The shape gives the length in each direction => 形状は、それぞれの方向の長さを表す
#: x: shape (4,) => x: 形状 (4,)
#: X: shape (4, 3) => X: 形状 (4, 3)
#: art => 美術
#: math => 数学
#: music => 音楽

# %% [markdown] lang="en"
# The table has 4 rows and 3 columns, so its **shape** (形状) is `(4, 3)`, rows first. The art scores alone are one-dimensional, with shape `(4,)`, a tuple of one number. Throughout the course, a row is one example and a column is one kind of measurement. Type a table as a list of rows.

# %% [markdown] lang="ja"
# 右の表は 4 行 3 列なので、**形状**（shape）は `(4, 3)` です。行数を先に書きます。左は美術の点数だけを並べた 1 次元の配列で、形状は `(4,)`（要素が 1 つのタプル）です。この教材では常に、1 行が 1 件のデータ、1 列が 1 つの項目を表します。表を入力するときは、行のリストを並べます。

# %%
x = np.array([6, 3, 9, 2])
X = np.array([[6, 8, 4], [3, 5, 7], [9, 8, 10], [2, 3, 7]])
print(x.shape, X.shape, len(X), X.dtype)

# %% [markdown] lang="en"
# `len` counts the rows, and `X.shape[1]` the columns. `shape` takes no parentheses, because it is a stored value, an attribute, and not a method. All elements share one **data type** (データ型), the `dtype`: `int64` for integers, `float64` for decimals, or `bool` for `True` and `False`. `X.astype(float)` makes a converted copy. In our annotations, `Array` means any NumPy array.
#
# Why not use a list? Because arithmetic on an array acts on every element, with no loop, and much faster.

# %% [markdown] lang="ja"
# 行数は `len(X)` で、列数は `X.shape[1]` でわかります。`shape` はメソッドではなく、配列がもっている値（属性）なので、括弧を付けません。配列の要素は、すべて同じ**データ型**（dtype）です。整数なら `int64`、小数なら `float64`、`True` と `False` なら `bool` で、`X.astype(float)` とすると、型を変換したコピーができます。なお、この教材の型アノテーションに出てくる `Array` は、NumPy の配列のことです。
#
# リストではいけないのでしょうか。配列の利点は、ループを書かなくても全要素をまとめて計算でき、しかもずっと速いことです。

# %%
print(scores * 2)
print(x * 2)
print(x + np.array([1, 0, 1, 0]))
print(np.sqrt(x))

# %% [markdown] lang="en"
# The list was repeated (and `+` would join two lists), while the array was doubled. Two arrays are combined position by position. Functions such as `np.sqrt` and `np.abs` also treat each element, and so does the method `.round(2)`, which rounds to two decimals.
#
# Regular arrays need not be typed. `np.arange` counts from 0 and stops *before* its end. `np.linspace(0, 1, 5)` gives 5 evenly spaced values, *including* both ends.

# %% [markdown] lang="ja"
# リストは 2 回繰り返されただけですが（`+` ならリストの連結になります）、配列は各要素が 2 倍になりました。配列どうしの計算は、同じ位置の要素どうしで行われます。`np.sqrt`（平方根）や `np.abs`（絶対値）などの関数も、要素ごとに働きます。配列の後ろに `.round(2)` と付ければ、各要素を小数第 2 位までに丸められます。
#
# 規則的な配列は、関数で作れます。`np.arange` は 0 から数えて、指定した数の手前で止まります。`np.linspace(0, 1, 5)` は、両端を含めて等間隔に 5 個の値を並べます。

# %%
print(np.zeros(3), np.ones(3))
print(np.arange(6), np.linspace(0, 1, 5))

# %% [markdown] lang="en"
# A dot, as in `1.`, marks a float; for integers, write `np.zeros(3, dtype=int)`. `reshape` pours the same numbers into a new shape, row by row, and works out a length given as `-1`. So `x.reshape(-1, 1)` is a table with one column. `np.concatenate` joins arrays end to end, and `np.column_stack` sets them side by side as columns.

# %% [markdown] lang="ja"
# `1.` のように点が付いているのは、小数型の値です（整数にしたいときは、`np.zeros(3, dtype=int)` と書きます）。`reshape` は、同じ数を上の行から順に詰め直して、形状を変えます。`-1` と書いた長さは自動で決まるので、`x.reshape(-1, 1)` は 1 列だけの表になります。`np.concatenate` は配列を前後につなぎ、`np.column_stack` は、配列を列として横に並べます。

# %%
print(np.arange(6).reshape(2, 3))
print(x.reshape(-1, 1).shape)

# %%
print(np.concatenate([np.ones(4), x]))
np.column_stack([np.ones(4), x])

# %% [markdown] lang="en"
# The same eight numbers became one long line, and then a table of 4 rows and 2 columns. [Chapter 1](01_linear_regression.ipynb#normal-equations) builds just this table, with its column of ones, to fit a line.

# %% [markdown] lang="ja"
# 同じ 8 個の数が、`concatenate` では 1 本の長い配列に、`column_stack` では 4 行 2 列の表になりました。1 の列を付けたこの表は、[第 1 章](01_linear_regression.ipynb#normal-equations)で、データに直線を当てはめるときに使います。

# %% [markdown] lang="en" section="indexing"
# ## Picking out elements
#
# A position is called an **index** (インデックス). `x[0]` is the first element, and `x[-1]` the last. A **slice** (スライス), `a[start:stop:step]`, takes a run of them. Run the next cell to get its sliders, and move them. Is the element at `stop` ever taken?

# %% [markdown] lang="ja"
# ## 要素を取り出す
#
# 要素の位置を表す番号を**インデックス**（index）といいます。`x[0]` が最初の要素、`x[-1]` が最後の要素です。`a[開始:終了:間隔]` と書く**スライス**（slice）を使うと、ある範囲をまとめて取り出せます。次のセルを実行するとスライダーが現れるので、動かしてみてください。終了の位置にある要素は、結果に含まれるでしょうか。


# %% tags=["fold"] alt_en="Six numbered boxes. Those at positions 1, 2 and 3 are shaded, and repeated below as the slice from 1 to 4." alt_ja="番号の付いた 6 個の箱。1 番から 3 番までに色が付き、1 から 4 までのスライスの結果として下に並んでいる。"
# Figure: a slice
def draw_slice(start: int = 1, stop: int = 4, stride: int = 1) -> None:
    a = np.arange(10, 70, 10)
    taken = a[start:stop:stride]
    code = f"a[{start}:{stop}:{stride}]"
    ax = blank_page(f"{code} takes {len(taken)} of the 6 elements", 12, 4.2)
    write(ax, 2, 0.3, "index", 9)
    for i in range(6):
        write(ax, i + 3.5, 0.3, i, 9)
    write(ax, 2, 1.1, "a")
    draw_array(ax, a, 3, 0.6, "", np.where(np.isin(a, taken), PICKED, PLAIN))
    write(ax, 1.8, 3.1, code)
    draw_array(ax, taken, 3, 2.6, "", RESULT)
    if len(taken) == 0:
        write(ax, 4.5, 3.1, "(an empty array)")
    helpers.show()


helpers.sliders(
    draw_slice,
    {"start": "start at", "stop": "stop before", "stride": "in steps of"},
    start=range(6),
    stop=range(7),
    stride=[1, 2],
)
#: Figure: a slice => 図: スライス
#: {code} takes {len(taken)} of the 6 elements => {code} は、6 個のうち {len(taken)} 個を取り出す
#: index => インデックス
#: (an empty array) => （空の配列）
#: start at => 開始
#: stop before => 終了
#: in steps of => 間隔

# %% [markdown] lang="en"
# A slice always ends just before `stop`. Parts can be left out: `a[:2]` is the first two, `a[2:]` the rest, `a[:]` everything, `a[1::2]` every second one from position 1, and `a[::-1]` everything backward.
#
# A table takes two indices, `X[rows, columns]`. Match each expression with its shaded cells.

# %% [markdown] lang="ja"
# スライスは、必ず終了位置の手前で止まります。開始、終了、間隔は省略できます。`a[:2]` は最初の 2 個、`a[2:]` はその残り、`a[:]` は全体、`a[1::2]` は 1 番から 1 つおき、`a[::-1]` は全体を逆順にしたものです。
#
# 表では、`X[行, 列]` のように 2 つ指定します。次の図で、式と色の付いた部分を見比べてください。

# %% tags=["fold"] alt_en="The table four times, with one cell, one row, one column and a block of two by two shaded." alt_ja="同じ表が 4 つ並び、それぞれ 1 つの要素、1 行、1 列、2 行 2 列の範囲に色が付いている。"
# Figure: parts of a table
assert_allclose(X, TABLE)
ax = blank_page("Rows come before the comma, and columns after it", 16, 5.2)
codes = ["X[1, 2]", "X[1]", "X[:, 1]", "X[:2, 1:]"]
places = np.arange(12).reshape(4, 3)
parts = [places[1, 2], places[1], places[:, 1], places[:2, 1:]]
for k, code in enumerate(codes):
    shades = np.where(np.isin(places, parts[k]), PICKED, PLAIN)
    draw_array(ax, TABLE, 0.5 + 4 * k, 0.1, code, shades)
helpers.show()
#: Figure: parts of a table => 図: 表の一部を取り出す
#: Rows come before the comma, and columns after it => カンマの前が行、後ろが列

# %% [markdown] lang="en"
# `X[:, 1]` reads "every row, column 1": the math scores. It comes out one-dimensional, with shape `(4,)`.
#
# A list of positions picks in any order. `np.argmin` and `np.argmax` give the *position* of the smallest and the largest value, and `np.argsort` all positions from the smallest value up. For `x`, which is 6, 3, 9, 2, the smallest is at position 3.

# %% [markdown] lang="ja"
# `X[:, 1]` は「すべての行の、1 番の列」と読み、数学の点数にあたります。結果は、形状が `(4,)` の 1 次元配列です。
#
# インデックスをリストで渡すと、好きな順に取り出せます。`np.argmin` と `np.argmax` は、最小値や最大値そのものではなく、その位置を返します。`np.argsort` は、値の小さい順に位置を並べます。`x` は 6、3、9、2 なので、最小値の位置は 3 です。

# %%
print(x[[2, 0]], np.argmin(x))
order = np.argsort(x)
print(order, x[order])

# %% [markdown] lang="en"
# Positions 2 and 0 gave 9 and 6. `x[order]` is sorted, and `X[order]` would sort the whole table by the art score. Lists pick columns too: `X[:, [2, 0]]` is music and art. With a list of one, as in `X[:, [1]]`, the result is still a table, of shape `(4, 1)`.
#
# To pick by a condition, compare. The result is an array of `True` and `False`, a **mask** (マスク). Used as an index, it keeps the rows where it is `True`. Who scored at least 5 in art? Follow the shaded rows.

# %% [markdown] lang="ja"
# `x[[2, 0]]` は、2 番と 0 番の 9 と 6 です。`x[order]` は小さい順に並びました。`X[order]` とすれば、表全体が美術の点数の順に並びます。列もリストで選べて、`X[:, [2, 0]]` は音楽と美術の 2 列です。`X[:, [1]]` のように 1 つだけのリストで選ぶと、結果は形状 `(4, 1)` の表のままです。
#
# 条件で選びたいときは、配列をそのまま比較します。結果は `True` と `False` の配列で、これを**マスク**（mask）といいます。マスクをインデックスの位置に書くと、`True` の行だけが残ります。美術が 5 点以上の人を選んでみましょう。図で、色の付いた行を追ってください。

# %% tags=["fold"] alt_en="The mask True, False, True, False beside the table keeps its first and third rows." alt_ja="True、False、True、False というマスクによって、表の 1 つ目と 3 つ目の行が残る。"
# Figure: a mask
ax = blank_page("A mask keeps the rows where it is True", 16, 5.2)
kept = TABLE[:, :1] >= 5
draw_array(ax, TABLE[:, :1], 1, 0.1, "x", np.where(kept, PICKED, PLAIN))
for i in range(4):
    write(ax, 4, i + 0.6, kept[i, 0])
write(ax, 4, 4.6, "x >= 5")
draw_array(ax, TABLE, 6, 0.1, "X", np.where(kept, PICKED, PLAIN))
write(ax, 10.3, 2.1, "→", 14)
draw_array(ax, TABLE[kept[:, 0]], 11.6, 1.1, "X[x >= 5]", RESULT)
helpers.show()
#: Figure: a mask => 図: マスク
#: A mask keeps the rows where it is True => マスクが True の行は残り、False の行は除かれる

# %%
passed = x >= 5
print(passed, passed.sum(), passed.mean())
X[passed]

# %% [markdown] lang="en"
# Aoi and Mio remain. `True` counts as 1, so a mask's sum is a count, and its mean is a share. Combine masks with `&` (and), `|` (or) and `~` (not), with parentheses around each comparison; the words `and` and `or` fail on arrays. `np.where(mask, a, b)` takes `a` where the mask is true, and `b` elsewhere.

# %% [markdown] lang="ja"
# Aoi と Mio の行が残りました。`True` は 1 として数えられるので、マスクの合計（`sum`）は件数、平均（`mean`）は割合になります。条件を組み合わせるには、`&`（かつ）、`|`（または）、`~`（でない）を使い、それぞれの比較を括弧で囲みます。配列に `and` や `or` を使うとエラーになります。`np.where(mask, a, b)` は、マスクが `True` の位置では `a` を、それ以外では `b` を選びます。

# %%
print(x[(x > 2) & (x < 9)])
print(np.where(passed, x, 0))

# %% [markdown] lang="en"
# The first line kept the scores between 2 and 9, and the second replaced those under 5 by 0.
#
# You can also assign to a selection. But take care: a slice is a **view** (ビュー), a window on the same numbers. Masks, lists of positions and `.copy()` give independent copies. Which of these two assignments will reach `a`?

# %% [markdown] lang="ja"
# 1 行目では 2 より大きく 9 より小さい点数が残り、2 行目では 5 点未満が 0 に置き換わりました。
#
# 選んだ場所には、代入もできます。ただし、スライスで取り出した配列は**ビュー**（view）といって、元の配列と中身を共有しています。一方、マスクやインデックスのリストで取り出した配列と、`.copy()` で作った配列は、元とは別のコピーです。次の 2 つの代入のうち、`a` に影響するのはどちらでしょうか。

# %%
a = np.array([10, 20, 30])
view, separate = a[:2], a[:2].copy()
view[0] = 0
separate[1] = 0
a

# %% [markdown] lang="en"
# Only the one through the view did.
#
# [Chapter 0](00_modeling_process.ipynb#neighbors) finds the nearest examples with `np.argsort`, and [chapter 6](06_knn_kmeans.ipynb#kmeans) picks a group's rows with a mask.

# %% [markdown] lang="ja"
# `a` に影響したのは、ビューへの代入だけでした。
#
# `np.argsort` は[第 0 章](00_modeling_process.ipynb#neighbors)で近くのデータを探すのに、マスクは[第 6 章](06_knn_kmeans.ipynb#kmeans)で同じグループの行を選ぶのに使います。

# %% [markdown] lang="en" section="axis"
# ## Sums and means along an axis
#
# `X.sum()`, or `np.sum(X)`, adds all twelve scores. For a total for each test or each student, name a direction, an **axis** (軸). Follow the arrows, and count the totals.

# %% [markdown] lang="ja"
# ## 軸を指定して集計する
#
# `X.sum()`（`np.sum(X)` でも同じ）は、12 個の点数をすべて足します。科目ごとや学生ごとの合計がほしいときは、足す方向を**軸**（axis）で指定します。図の矢印をたどり、合計がいくつできるかを数えてください。

# %% tags=["fold"] alt_en="On the left, arrows run down the table to three column totals. On the right, they run across to four row totals." alt_ja="左では表から下向きの矢印が 3 つの列の合計へ、右では右向きの矢印が 4 つの行の合計へ伸びている。"
# Figure: the two axes
ax = blank_page("axis=0 adds downward, and axis=1 across", 16, 7.2)
draw_array(ax, TABLE, 2, 0.1, "", np.array([PICKED, PLAIN, PLAIN]))
draw_array(ax, TABLE.sum(axis=0), 2, 5.1, "X.sum(axis=0)", RESULT)
first_row = np.array([[PICKED], [PLAIN], [PLAIN], [PLAIN]])
draw_array(ax, TABLE, 9, 0.1, "", first_row)
draw_array(ax, TABLE.sum(axis=1, keepdims=True), 13, 0.1, "", RESULT)
write(ax, 13.5, 4.6, "X.sum(axis=1)")
for j in range(3):
    write(ax, j + 2.5, 4.6, "↓", 14)
for i in range(4):
    write(ax, 12.5, i + 0.6, "→", 14)
helpers.show()
#: Figure: the two axes => 図: 2 つの軸
#: axis=0 adds downward, and axis=1 across => axis=0 は縦に、axis=1 は横に足す
#: X.sum(axis=0)
#: X.sum(axis=1)

# %% [markdown] lang="en"
# With `axis=0`, the art total is $6 + 3 + 9 + 2 = 20$. With `axis=1`, Aoi's total is $6 + 8 + 4 = 18$. The axis that you name is the one that disappears: from the shape `(4, 3)`, `axis=0` removes the 4, and `axis=1` the 3. So both results are one-dimensional, though the figure stands one of them upright. `mean`, `min`, `max` and `argmax` work alike.

# %% [markdown] lang="ja"
# `axis=0` では、美術の合計が $6 + 3 + 9 + 2 = 20$ です。`axis=1` では、Aoi の合計が $6 + 8 + 4 = 18$ です。「指定した軸が消える」と覚えましょう。形状 `(4, 3)` のうち、`axis=0` では 4 が、`axis=1` では 3 が消えます。図では一方を縦に描いていますが、結果はどちらも 1 次元の配列です。`mean`（平均）、`min`、`max`、`argmax` でも同じです。

# %%
print(X.mean(axis=0))
print(X.mean(axis=1))
X.mean(axis=1, keepdims=True)

# %% [markdown] lang="en"
# There are three test means and four student means. `keepdims=True` leaves the axis in place with length 1, so the last result is a column of shape `(4, 1)`; we need that in a moment. [Chapter 0](00_modeling_process.ipynb#standardization) uses `axis=0` to put all columns on one scale.

# %% [markdown] lang="ja"
# 科目の平均が 3 つ、学生の平均が 4 つ求まりました。`keepdims=True` を付けると、軸が消えずに長さ 1 で残るので、最後の結果は形状 `(4, 1)` の列になります。これは次の節で役に立ちます。[第 0 章](00_modeling_process.ipynb#standardization)では、`axis=0` を使って、各列の尺度をそろえます。

# %% [markdown] lang="en" section="broadcasting"
# ## Broadcasting
#
# How far is each score from its test's mean? We want to subtract the three means from every row. NumPy does this by itself, repeating the smaller array until the shapes match. This is **broadcasting** (ブロードキャスト). In the figure, `b` is blue and its repeats are gray. Try each shape, and find those that fail.

# %% [markdown] lang="ja"
# ## ブロードキャスト
#
# それぞれの点数は、科目の平均からどれだけ離れているでしょうか。それを知るには、3 つの平均を、すべての行から引く必要があります。NumPy は、形状がそろうまで小さいほうの配列を繰り返して、この計算を自動で行います。これが**ブロードキャスト**（broadcasting）です。図では、`b` そのものが青、繰り返された部分が灰色です。`b` の形状を変えて、エラーになるものを探してください。

# %% tags=["fold"] alt_en="The table minus the row 5, 6, 7, which is repeated four times, gives a table of differences." alt_ja="表から、5、6、7 という行を 4 回繰り返したものを引くと、差の表ができる。"
# Figure: broadcasting
SUBTRACTED = {
    "()": np.array(5),
    "(3,)": TABLE.mean(axis=0),
    "(1, 3)": TABLE.mean(axis=0, keepdims=True),
    "(2, 3)": TABLE[:2],
    "(4,)": TABLE.mean(axis=1),
    "(4, 1)": TABLE.mean(axis=1, keepdims=True),
}


def draw_broadcast(shape: str = "(3,)") -> None:
    b = np.atleast_2d(SUBTRACTED[shape])
    rows, columns = b.shape
    fits = rows in [1, 4] and columns in [1, 3]
    title = f"Shape {shape} is repeated to fill (4, 3)"
    if not fits:
        title = f"Shape {shape} does not fit (4, 3)"
    ax = blank_page(title, 15, 5.2)
    draw_array(ax, TABLE, 0.5, 0.1, "X", PICKED)
    write(ax, 4.5, 2.1, "−", 16)
    write(ax, 10.2, 2.1, "=", 16)
    if fits:
        shades = np.full((4, 3), PLAIN)
        shades[:rows, :columns] = PICKED
        draw_array(ax, np.broadcast_to(b, (4, 3)), 5.8, 0.1, "b", shades)
        draw_array(ax, TABLE - b, 11.5, 0.1, "X − b", RESULT)
    else:
        draw_array(ax, b, 5.8, 0.1, "b", PICKED)
        write(ax, 13, 2.1, "an error")
    helpers.show()


helpers.sliders(draw_broadcast, {"shape": "shape of b"}, shape=list(SUBTRACTED))
#: Figure: broadcasting => 図: ブロードキャスト
#: Shape {shape} is repeated to fill (4, 3) => 形状 {shape} は、繰り返すと (4, 3) にそろう
#: Shape {shape} does not fit (4, 3) => 形状 {shape} は、(4, 3) にそろえられない
#: an error => エラー
#: shape of b => b の形状

# %% [markdown] lang="en"
# Here is the rule. Line the two shapes up at their *right* ends. Each pair of lengths must be equal, or one of them must be 1, and that one is repeated. A missing length counts as 1, so a single number, of shape `()`, fits anything.
#
# `(3,)` fits `(4, 3)`, because 3 meets 3. But `(4,)` does not, because 4 meets 3: you get a `ValueError`, "operands could not be broadcast together". To subtract each *student's* mean, make the four means a column, with `keepdims=True`.

# %% [markdown] lang="ja"
# 規則は次のとおりです。2 つの形状を右端でそろえて、長さを比べます。どの位置でも、長さが等しいか、一方が 1 であれば計算でき、1 のほうが繰り返されます。足りない位置は 1 とみなすので、ただの数（形状は `()`）は、どんな配列とも計算できます。
#
# `(4, 3)` と `(3,)` は、右端がどちらも 3 なので計算できます。`(4, 3)` と `(4,)` は、右端が 3 と 4 なので、「operands could not be broadcast together」という `ValueError` になります。学生ごとの平均を引きたいときは、`keepdims=True` を付けて、4 つの平均を列の形にします。

# %%
print(X - X.mean(axis=0))
print(X - X.mean(axis=1, keepdims=True))

# %% [markdown] lang="en"
# Aoi's 6 in art is 1 above the test's mean, and equal to Aoi's own mean.
#
# `np.newaxis` in an index inserts an axis of length 1, so `x[:, np.newaxis]` is a column too. Combine a column with a row, and *both* are repeated, which gives every pair.

# %% [markdown] lang="ja"
# Aoi の美術の 6 点は、科目の平均より 1 点高く、本人の平均とは同じだとわかります。
#
# インデックスの位置に `np.newaxis` と書くと、そこに長さ 1 の軸が加わります。つまり、`x[:, np.newaxis]` も列の形になります。列と行を計算すると両方が繰り返されるので、すべての組み合わせが一度に求まります。

# %%
marks = np.array([0, 5, 10])
x[:, np.newaxis] - marks

# %% [markdown] lang="en"
# `(4, 1)` and `(3,)` gave `(4, 3)`: row `i`, column `j` holds `x[i] - marks[j]`. [Chapter 2](02_nonlinear_regression.ipynb#bases) compares every point with every center in this way.

# %% [markdown] lang="ja"
# `(4, 1)` と `(3,)` から、`(4, 3)` の表ができました。`i` 行 `j` 列の値は `x[i] - marks[j]` です。[第 2 章](02_nonlinear_regression.ipynb#bases)では、この方法で、すべての点と、いくつかの基準点との差を求めます。

# %% [markdown] lang="en"
# ### Every pair of rows
#
# An array can have three axes: think of a stack of tables. The rule stays the same. `X[:, np.newaxis]` has shape `(4, 1, 3)`, a stack of four tables with one row each. Subtract `X`, whose shape counts as `(1, 4, 3)`, and you get `(4, 4, 3)`. The entry `[i, j, k]` is student `i`'s score minus student `j`'s, in test `k`. Then `axis=2` adds up over the tests.

# %% [markdown] lang="ja"
# ### 行どうしのすべての組み合わせ
#
# 配列は、軸を 3 つ持つこともできます。表を何枚も重ねたものと考えてください。ブロードキャストの規則は同じです。`X[:, np.newaxis]` の形状は `(4, 1, 3)` で、1 行だけの表が 4 枚重なっています。ここから `X` を引くと、`X` の形状は `(1, 4, 3)` とみなされ、結果は `(4, 4, 3)` になります。`[i, j, k]` の位置の値は、科目 `k` での、学生 `i` と学生 `j` の点差です。これを `axis=2` で、科目について足します。

# %%
gaps = X[:, np.newaxis] - X
print(gaps.shape)
np.abs(gaps).sum(axis=2)

# %% [markdown] lang="en"
# The result says how different any two students are. Ken and Ren are the most alike, with gaps of $1 + 2 + 0 = 3$. [Chapter 6](06_knn_kmeans.ipynb#knn) measures distances like this.

# %% [markdown] lang="ja"
# どの 2 人についても、点数がどれだけ違うかがわかる表になりました。最も似ているのは Ken と Ren で、点差の合計は $1 + 2 + 0 = 3$ です。[第 6 章](06_knn_kmeans.ipynb#knn)では、この方法で距離を計算します。

# %% [markdown] lang="en" section="products"
# ## Two kinds of product
#
# Suppose that math counts double, so that the tests have the weights 1, 2 and 1. Aoi's total is $6 \times 1 + 8 \times 2 + 4 \times 1 = 26$. That is two steps, multiplying and adding. Follow the first row through both.

# %% [markdown] lang="ja"
# ## 掛け算は 2 種類
#
# 数学の配点を 2 倍にして、3 科目の重みを 1、2、1 とします。Aoi の合計点は $6 \times 1 + 8 \times 2 + 4 \times 1 = 26$ です。この計算は、「掛ける」と「足す」の 2 段階でできています。図で、いちばん上の行を左から追ってください。

# %% tags=["fold"] alt_en="The table times the weights 1, 2, 1 gives a table of products, whose rows add up to 26, 20, 35 and 15." alt_ja="表に重み 1、2、1 を掛けると積の表ができ、行ごとに足すと 26、20、35、15 になる。"
# Figure: multiply, then add
ax = blank_page("* only multiplies, while @ multiplies and adds", 16, 5.2)
weights = np.array([[1, 2, 1]])
draw_array(ax, TABLE, 0.5, 0.1, "X", first_row)
write(ax, 4.2, 0.6, "×", 14)
draw_array(ax, weights, 4.9, 0.1, "w", PICKED)
write(ax, 8.6, 0.6, "=", 14)
draw_array(ax, TABLE * weights, 9.3, 0.1, "X * w", first_row)
write(ax, 13.2, 0.6, "→", 14)
write(ax, 13.2, 1.2, "add", 9)
draw_array(ax, TABLE @ weights.T, 14.1, 0.1, "X @ w", RESULT)
helpers.show()
#: Figure: multiply, then add => 図: 掛けてから足す
#: * only multiplies, while @ multiplies and adds => * は掛けるだけ、@ は掛けてから足す
#: add => 足す

# %% [markdown] lang="en"
# `*` stops after the first step, and leaves a table. `@`, the **matrix product** (行列積), does both, and leaves one weighted sum for each row.

# %% [markdown] lang="ja"
# `*` は要素ごとに掛けるだけなので、結果は表のままです。`@` は**行列積**（matrix product）といい、足すところまで行うので、行ごとに重み付きの合計が 1 つずつ求まります。

# %%
w = np.array([1, 2, 1])
assert_allclose(X @ w, (X * w).sum(axis=1))
print(X[0] @ w, X @ w)

# %% [markdown] lang="en"
# For `@`, the two lengths that face each other must be equal, and they disappear: `(4, 3) @ (3,)` gives `(4,)`. With two sets of weights as columns, `(4, 3) @ (3, 2)` gives `(4, 2)`.
#
# `X.T`, the **transpose** (転置), turns rows into columns, so its shape is `(3, 4)`. Use it to weight the students instead. Here we take half of Aoi's scores plus half of Mio's.

# %% [markdown] lang="ja"
# `@` では、向かい合う 2 つの長さが等しい必要があり、その長さは結果から消えます。`(4, 3) @ (3,)` の結果は `(4,)` です。2 通りの重みを列として並べた場合は、`(4, 3) @ (3, 2)` で `(4, 2)` になります。
#
# `X.T` は、行と列を入れ替えた配列で、**転置**（transpose）といいます。形状は `(3, 4)` です。これを使うと、科目ではなく学生に重みを付けて足せます。Aoi の点数の半分と、Mio の点数の半分を足してみましょう。

# %%
print(X.T)
X.T @ np.array([0.5, 0, 0.5, 0])

# %% [markdown] lang="en"
# That is their mean in each test. [Chapter A2](A2_linear_algebra.ipynb#products) gives the mathematics. In [chapter 1](01_linear_regression.ipynb#normal-equations), `X @ w` makes all of a model's predictions at once.

# %% [markdown] lang="ja"
# 科目ごとの、2 人の平均点が求まりました。行列積の数学は [A2 章](A2_linear_algebra.ipynb#products)で学びます。[第 1 章](01_linear_regression.ipynb#normal-equations)では、`X @ w` の 1 行で、すべてのデータの予測値を計算します。

# %% [markdown] lang="en" section="random"
# ## Random numbers that repeat
#
# We often shuffle data or make some up, and yet want the same result tomorrow. A computer's random numbers are a fixed sequence, chosen by a number called the **seed** (シード). `np.random.default_rng(0)` makes a generator that starts at the beginning of sequence 0. Roll five dice three times, and see which rolls agree.

# %% [markdown] lang="ja"
# ## 再現できる乱数
#
# 機械学習では、データの順序を混ぜたり、乱数でデータを作ったりします。それでも、明日もう一度実行したときには、同じ結果になってほしいものです。コンピュータの乱数は、実は決まった数の列で、どの列を使うかは**シード**（seed）という数で決まります。`np.random.default_rng(0)` は、シード 0 の列を先頭から取り出す乱数生成器を作ります。サイコロ 5 個を 3 回振ってみましょう。どの回とどの回が同じになるでしょうか。

# %%
rng = np.random.default_rng(0)
print(rng.integers(1, 7, size=5))
print(rng.integers(1, 7, size=5))
print(np.random.default_rng(0).integers(1, 7, size=5))

# %% [markdown] lang="en"
# The first and the third agree. One generator moves on with each call, while a new one with the same seed starts over. As in a slice, the 7 is excluded.
#
# For decimals, `uniform` picks evenly between two limits, and `normal` picks values that cluster around 0. `size` can be a shape.

# %% [markdown] lang="ja"
# 1 回目と 3 回目が同じになりました。同じ生成器は、呼び出すたびに列の先へ進み、同じシードで作り直すと先頭に戻ります。上限の 7 が含まれないのは、スライスと同じです。
#
# 小数の乱数もあります。`uniform` は指定した範囲からまんべんなく選び、`normal` は 0 に近い値ほど出やすい乱数を作ります。`size` には形状も指定できます。

# %%
print(rng.uniform(0, 10, size=3).round(2))
print(rng.normal(size=(2, 3)).round(2))

# %% [markdown] lang="en"
# `rng.permutation(4)` shuffles the positions 0 to 3. Use that one order on two arrays, and each student's entries stay together.

# %% [markdown] lang="ja"
# `rng.permutation(4)` は、0 から 3 までの番号をランダムに並べ替えます。この 1 つの順序を 2 つの配列に使えば、学生ごとの対応を保ったまま混ぜられます。

# %%
order = np.random.default_rng(0).permutation(4)
print(order, x[order], passed[order])

# %% [markdown] lang="en"
# The 9 and the 6 still line up with `True`. [Chapter 0](00_modeling_process.ipynb#hold-out) sets rows aside for testing in this way. Its library, scikit-learn, calls the seed `random_state`.

# %% [markdown] lang="ja"
# 並べ替えたあとも、9 点と 6 点が `True` に対応しています。[第 0 章](00_modeling_process.ipynb#hold-out)では、この方法でテスト用の行を取り分けます。そこで使うライブラリの scikit-learn では、シードを `random_state` という引数で指定します。

# %% [markdown] lang="en" section="pandas"
# ## Tables with pandas
#
# A real table mixes numbers, words and gaps, and its columns have names. pandas holds it in a **DataFrame** (データフレーム). Tables usually come as CSV files: plain text, with a line for each row and commas between the values. `pd.read_csv("sales.csv")` reads one that lies beside your notebook; for a CSV from Japanese Excel, add `encoding="cp932"`. Ours is in the course's data folder, and `/` joins the folder to the file's name.

# %% [markdown] lang="ja"
# ## pandas で表を扱う
#
# 実際の表には数値、文字列、空欄が混ざっていて、列には名前が付いています。pandas（パンダス）は、このような表を**データフレーム**（DataFrame）として扱います。表の受け渡しによく使われるのが CSV ファイルで、値をカンマで区切り、1 行に 1 件ずつ書いたテキストです。ノートブックと同じフォルダにあれば、`pd.read_csv("売上.csv")` で読み込めます。日本語版の Excel で保存した CSV でエラーが出たら、`encoding="cp932"` を付けてください。ここでは、教材のデータ用フォルダにあるファイルを読みます。`/` は、フォルダとファイル名をつなぐ記号です。

# %% tags=["definition"]
titanic = pd.read_csv(helpers.DATA_FOLDER / "titanic.csv")
df = titanic[["Survived", "Pclass", "Sex", "Age", "Fare"]].copy()
df.head(6)

# %% [markdown] lang="en"
# A list of names picked five columns, and `head` shows the first rows. `Survived` is 1 for a survivor, and `Pclass` is the ticket's class. The numbers on the left are the rows' labels. `loc` looks up by labels, and `iloc` by positions, as in NumPy.
#
# One name alone, as in `df["Sex"]`, gives one column, a **Series** (シリーズ). Its `value_counts` counts each value. (The last line of the output only gives the Series' name and data type.)

# %% [markdown] lang="ja"
# 列名のリストで 5 つの列を選び、`head` で先頭の行を表示しました。`Survived` は生存なら 1、`Pclass` は客室の等級、`Sex` は性別（male が男性、female が女性）、`Age` は年齢、`Fare` は運賃です。左端の番号は、行のラベルです。`loc` はラベルで、`iloc` は NumPy と同じように位置で、値を取り出します。
#
# `df["Sex"]` のように列名を 1 つだけ書くと、1 列分のデータである**シリーズ**（Series）になります。`value_counts` は、その列の値ごとの件数を数えます。出力の最後の行は、シリーズの名前とデータ型です。

# %%
print(df.loc[1, "Age"], df.iloc[1, 3])
df["Sex"].value_counts()

# %% [markdown] lang="en"
# Both found the second passenger's age, 38. The table has 577 men and 314 women.
#
# In the row labeled 5, the age was `NaN`, "not a number", which marks a **missing value** (欠損値). `isnull`, also spelled `isna`, makes a mask of those, and its sum counts them in each column.

# %% [markdown] lang="ja"
# どちらの書き方でも、2 人目の乗客の年齢 38 が取り出せました。乗客は、男性が 577 人、女性が 314 人です。
#
# 先ほどの表で、5 番の行の年齢は `NaN`（not a number）となっていました。これは空欄、つまり**欠損値**（missing value）の印です。`isnull`（`isna` でも同じ）は欠損値の位置を示すマスクを作るので、合計すれば、列ごとの個数がわかります。

# %%
df.isnull().sum()

# %% [markdown] lang="en"
# 177 ages are missing. Next, `describe` summarizes each column of numbers.

# %% [markdown] lang="ja"
# 年齢が 177 人分欠けています。次に、`describe` で、数値の列の概要を見ましょう。

# %%
df.describe().round(2)

# %% [markdown] lang="en"
# pandas skips gaps, so `Age` has a `count` of 714, and their mean is 29.7. `std` is the [standard deviation](A4_probability.ipynb#expectation), a measure of spread. The row `50%` is the **median** (中央値), the middle value in sorted order. The rows `25%` and `75%` lie a quarter and three quarters of the way along. The mean fare is over twice the median, because a few people paid very much.
#
# Later we learn rules for prediction from such tables. They are called models, and most of them cannot take gaps. `df.dropna()` drops their rows, and `fillna` fills them in. Both return a new result and leave `df` alone, so store it. Assigning to a new name adds a column.

# %% [markdown] lang="ja"
# pandas は欠損値を飛ばして計算するので、`Age` の件数（`count`）は 714 で、その平均（`mean`）は 29.7 歳です。`std` は、ばらつきの大きさを表す[標準偏差](A4_probability.ipynb#expectation)です。`50%` の行は**中央値**（median）で、小さい順に並べたときの真ん中の値です。`25%` と `75%` は、小さいほうから 4 分の 1 と 4 分の 3 の位置の値です。運賃の平均が中央値の 2 倍を超えているのは、一部の乗客が非常に高い運賃を払っているためです。
#
# あとの章では、このような表から予測の規則（モデル）を作りますが、ほとんどのモデルは、欠損値を扱えません。`df.dropna()` は欠損値のある行を除き、`fillna` は欠損値を指定した値で埋めます。どちらも `df` は変えずに新しい結果を返すので、代入して受け取ります。新しい列名に代入すると、列が増えます。

# %%
df["AgeFilled"] = df["Age"].fillna(df["Age"].median())
df[df["Age"].isnull()].head(3)

# %% [markdown] lang="en"
# A mask picks rows, just as in NumPy, and these passengers now have the median age, 28.
#
# So who survived? `groupby` splits the rows into groups, and computes something for each. The mean of a column of ones and zeros is the share of ones. Follow it on the first six passengers.

# %% [markdown] lang="ja"
# NumPy と同じく、マスクで行を選べます。年齢が欠けていた乗客には、中央値の 28 歳が入りました。
#
# では、助かったのはどんな人たちでしょうか。`groupby` は、行をグループに分けて、グループごとに集計します。0 と 1 だけの列の平均は 1 の割合なので、`Survived` の平均が生存率になります。まず、最初の 6 人で流れを追ってみましょう。

# %% tags=["fold"] alt_en="Six passengers are split into three women, who all survived, and three men, who did not. The means are 1 and 0." alt_ja="6 人の乗客を、全員が生存した女性 3 人と、全員が亡くなった男性 3 人に分ける。平均はそれぞれ 1 と 0 になる。"
# Figure: groupby
ax = blank_page("groupby splits the rows, and averages each group", 18, 7.2)
six = df.head(6)
outcomes = six[["Survived"]].to_numpy()
is_woman = six[["Sex"]].to_numpy() == "female"
draw_array(ax, outcomes, 3, 0.1, "Survived", np.where(is_woman, PICKED, PLAIN))
for i, sex in enumerate(six["Sex"]):
    write(ax, 1.9, i + 0.6, sex)
for y, sex, shade in [(1.1, "female", PICKED), (4.1, "male", PLAIN)]:
    group = six.loc[six["Sex"] == sex, "Survived"].to_numpy()
    write(ax, 6, y + 0.5, "→", 14)
    draw_array(ax, group, 8, y, sex, shade)
    write(ax, 12.7, y + 0.5, "→", 14)
    draw_array(ax, group.mean(), 14.5, y, "group mean", RESULT)
helpers.show()
#: Figure: groupby => 図: groupby の流れ
#: groupby splits the rows, and averages each group => groupby で行を分け、グループごとに平均する
#: group mean => 平均

# %% [markdown] lang="en"
# Of these six, every woman survived, and no man. Now take all 891.

# %% [markdown] lang="ja"
# この 6 人では、女性は全員が助かり、男性は全員が亡くなっています。では、891 人全員で計算しましょう。

# %%
df.groupby("Sex")["Survived"].mean().round(2)

# %% [markdown] lang="en"
# Read from the left: group by sex, take `Survived`, average, round. 74% of the women survived, and 19% of the men.
#
# To compute with a table, `to_numpy` drops the names and leaves an array. `pd.DataFrame` goes the other way, with the rows' labels as `index`. `pd.Series(values, labels)` does so for one column.

# %% [markdown] lang="ja"
# このコードは左から順に、「性別で分け、`Survived` の列を取り出し、平均し、丸める」と読みます。生存率は、女性が 74%、男性が 19% でした。
#
# 表を NumPy で計算したいときは、`to_numpy` で列名を外して配列にします。逆に、配列に列名を付けて表にするには、`pd.DataFrame` を使います。`index` は行のラベルです。1 列だけなら、`pd.Series(値, ラベル)` とします。

# %%
numbers = df.drop(columns=["Sex", "Age"]).to_numpy()
print(numbers.shape)
pd.DataFrame(X, index=names, columns=["art", "math", "music"])
#: art => 美術
#: math => 数学
#: music => 音楽

# %% [markdown] lang="en"
# `drop` left out the column of words and the one with gaps, so four columns of numbers remain. [Chapter 3](03_logistic_regression.ipynb#titanic) prepares the passengers like this, to predict who survives.

# %% [markdown] lang="ja"
# `drop` で文字列の列と欠損値のある列を除いたので、891 行 4 列の数値の配列になりました。[第 3 章](03_logistic_regression.ipynb#titanic)では、乗客の表を同じように下準備して、乗客の生死を予測します。

# %% [markdown] lang="en" section="plots"
# ## Plots with Matplotlib and seaborn
#
# Matplotlib, imported as `plt`, draws in three steps. `plt.subplots` makes a sheet, `fig`, with one plotting area, `ax`. Methods of `ax` draw on it: `scatter` makes dots and `plot` a line, each from horizontal and vertical coordinates. Then `plt.show` displays it. Look for the students above the line.

# %% [markdown] lang="ja"
# ## Matplotlib と seaborn でグラフを描く
#
# `plt` という名前で読み込んだ Matplotlib では、3 段階でグラフを描きます。まず `plt.subplots` で、図全体 `fig` と、その中の描画領域 `ax` を作ります。次に、`ax` のメソッドで描きます。`scatter` は点を、`plot` は線を描くメソッドで、どちらにも横の座標と縦の座標を渡します。最後に `plt.show` で表示します。破線より上にいる学生に注目してください。

# %% alt_en="Four dots for the art and math scores, three of them above a dashed line of equal scores." alt_ja="美術と数学の点数を表す 4 つの点。そのうち 3 つが、同点を表す破線より上にある。"
fig, ax = plt.subplots(figsize=(5, 3.5))
ax.scatter(X[:, 0], X[:, 1], label="students")
ax.plot([0, 10], [0, 10], linestyle="--", label="equal scores")
ax.set(xlabel="art score", ylabel="math score")
ax.set_title("Three students did better in math")
ax.legend()
plt.show()
#: students => 学生
#: equal scores => 2 科目が同点
#: art score => 美術の点数
#: math score => 数学の点数
#: Three students did better in math => 4 人中 3 人は、数学のほうが高得点

# %% [markdown] lang="en"
# In this **scatter plot** (散布図), only Mio is below the line. `figsize` is in inches, and `legend` lists the labels. Elsewhere you will see `plt.plot(…)`, which draws on the current `ax`, and `fig, (left, right) = plt.subplots(1, 2)`, which makes two areas.
#
# seaborn, imported as `sns`, draws on the same `ax` straight from a DataFrame: you name the columns. A **histogram** (ヒストグラム) cuts a range into intervals, called bins, and counts the values in each. Which ages are most common?

# %% [markdown] lang="ja"
# このような図を**散布図**（scatter plot）といいます。破線より下にいるのは Mio だけです。`figsize` は図の大きさ（インチ）で、`legend` は `label` を集めて凡例にします。ほかの本でよく見る `plt.plot(…)` は、現在の `ax` に描く略記です。図を 2 つ並べるには、`fig, (left, right) = plt.subplots(1, 2)` とします。
#
# `sns` という名前で読み込んだ seaborn（シーボーン）を使うと、データフレームと列名を渡すだけで、同じ `ax` に描けます。**ヒストグラム**（histogram）は、値の範囲をいくつかの区間（ビン）に分け、区間ごとの件数を棒で表したものです。どの年代の乗客が多いでしょうか。

# %% alt_en="A histogram of the passengers' ages, highest in the twenties, with a smaller peak for young children." alt_ja="乗客の年齢のヒストグラム。20 代が最も多く、幼い子どもにも小さな山がある。"
fig, ax = plt.subplots(figsize=(6, 3))
sns.histplot(df, x="Age", bins=16, ax=ax)
ax.set(xlabel="age (years)", ylabel="passengers")
ax.set_title("The twenties are the most common ages")
plt.show()
#: age (years) => 年齢（歳）
#: passengers => 人数
#: The twenties are the most common ages => 乗客は 20 代が最も多い

# %% [markdown] lang="en"
# There is also a small peak of young children, which the mean could not show. `sns.barplot` draws a `groupby` mean, and `hue` splits it by color. (`errorbar=None` leaves out the marks of uncertainty.) Does the class matter too?

# %% [markdown] lang="ja"
# 20 代の山のほかに、幼い子どもの小さな山もあります。平均だけではわからなかったことです。`sns.barplot` は、`groupby` で求めたようなグループごとの平均を棒グラフにします。`hue` には、色分けに使う列を指定します（`errorbar=None` は、誤差の範囲を示す線を省く指定です）。客室の等級も、生存率に関係していたのでしょうか。

# %% alt_en="Bars of the share who survived, by class and sex. Women are higher in every class, and both fall from first class to third." alt_ja="等級別・性別の生存率の棒グラフ。どの等級でも女性のほうが高く、男女とも 1 等から 3 等へ下がっていく。"
fig, ax = plt.subplots(figsize=(6, 3))
sns.barplot(df, x="Pclass", y="Survived", hue="Sex", errorbar=None, ax=ax)
ax.set(xlabel="class", ylabel="share who survived")
ax.set_title("Both sex and class mattered")
plt.show()
#: class => 客室の等級
#: share who survived => 生存率
#: Both sex and class mattered => 生存率は、性別でも等級でも違う

# %% [markdown] lang="en"
# Nearly all women in first class survived, but only half of those in third. [Chapter 1](01_linear_regression.ipynb#boston) looks at house prices like this before it models them. In later chapters, `helpers.figure(title, xlabel, ylabel)` makes a labeled `ax`, and `helpers.show` stands in for `plt.show`.
#
# Outside this course, Japanese labels come out as empty boxes. Run `%pip install matplotlib-fontja` in a cell, and then `import matplotlib_fontja`. If you call `sns.set_theme()`, follow it with `matplotlib_fontja.japanize()`.

# %% [markdown] lang="ja"
# 女性（female）は 1 等ではほぼ全員が助かりましたが、3 等では半数でした。[第 1 章](01_linear_regression.ipynb#boston)でも、モデルを作る前に、住宅価格のデータをこのように眺めます。あとの章では、`helpers.figure(タイトル, 横軸の名前, 縦軸の名前)` で `ax` を作り、`plt.show` の代わりに `helpers.show` で表示します。
#
# この教材の外では、グラフの日本語が □ になってしまいます。その場合は、セルで `%pip install matplotlib-fontja` を実行してから、`import matplotlib_fontja` と書いてください。`sns.set_theme()` を呼ぶとフォントの設定が戻るので、そのあとに `matplotlib_fontja.japanize()` を実行します。

# %% tags=["fold"]
# Check the numbers in the text
rates = df.groupby(["Sex", "Pclass"])["Survived"].mean()
assert rates["female", 1] > 0.95 and rates["female", 3] == 0.5
assert (df["Age"] // 10).mode()[0] == 2
assert df["Fare"].mean() > 2 * df["Fare"].median()
assert (X[:, 1] > X[:, 0]).tolist() == [True, True, False, True]
#: Check the numbers in the text => 本文の数値の検算

# %% [markdown] lang="en" section="mistakes"
# ## Three silent mistakes
#
# These give a wrong answer and no error.
#
# **A column where a line was meant.** We subtract the scores from themselves, so every difference should be 0.

# %% [markdown] lang="ja"
# ## エラーにならない 3 つの間違い
#
# 次の 3 つは、エラーが出ないまま、間違った答えになります。
#
# **1 次元の配列と、1 列の表を取り違える。** 点数から同じ点数を引くので、差はすべて 0 になるはずです。

# %%
column = x.reshape(-1, 1)
x - column

# %% [markdown] lang="en"
# `(4,)` and `(4, 1)` were broadcast into all 16 pairs, and a sum or a mean taken next would hide that. Flatten the column with `column.ravel()`, and print shapes whenever a result surprises you.
#
# **A view changed in place.** `+=` overwrites an array's numbers. Here we mean to add a bonus to `top` only.

# %% [markdown] lang="ja"
# `(4,)` と `(4, 1)` がブロードキャストされて、16 通りすべての差ができてしまいました。このまま合計や平均をとると、間違いに気づけません。`column.ravel()` で 1 次元に戻せば直ります。結果がおかしいと思ったら、まず形状を表示しましょう。
#
# **ビューを書き換える。** `+=` は、配列の中身を直接書き換えます。次のセルは、`top` だけに加点するつもりのコードです。

# %%
original = np.array([6, 3, 9, 2])
top = original[:2]
top += 100
original

# %% [markdown] lang="en"
# The original changed too. So it would after `top = original`, which only adds a second name, or inside a function that receives it. Write `top = top + 100`, which makes a new array, or take a `.copy()` first.
#
# **Decimals stored in an integer array.** `np.zeros_like(x)` has the shape of `x`, and also its `dtype`.

# %% [markdown] lang="ja"
# 元の配列まで変わってしまいました。`top = original` と代入した場合（同じ配列に別名が付くだけです）や、関数の中で引数の配列を書き換えた場合も同じです。`top = top + 100` と書いて新しい配列を作るか、先に `.copy()` でコピーしましょう。
#
# **整数の配列に小数を代入する。** `np.zeros_like(x)` は、`x` と形状もデータ型も同じで、中身が 0 の配列を作ります。

# %%
halves = np.zeros_like(x)
halves[:] = x / 2
print(halves, x / 2)

# %% [markdown] lang="en"
# 1.5 and 4.5 were cut to 1 and 4. Start from `np.zeros(4)` or `x.astype(float)`. All three mistakes lie in wait when you [write a training loop](03_logistic_regression.ipynb#descent).

# %% [markdown] lang="ja"
# 1.5 と 4.5 の小数部分が切り捨てられて、1 と 4 になりました。`np.zeros(4)` や `x.astype(float)` で、小数型の配列を用意しましょう。この 3 つは、[学習のループを自分で書く](03_logistic_regression.ipynb#descent)ときに、特に起こりやすい間違いです。

# %% [markdown] lang="en" section="recap"
# ## Summary
#
# Use pandas to read and inspect a table, a plot to see it, and NumPy to compute. For `X` of shape `(n, d)`:
#
# | Code | Meaning | Shape |
# |---|---|---|
# | `X[i]` | One row | `(d,)` |
# | `X[:, j]` | One column | `(n,)` |
# | `X.mean(axis=0)` | Column means | `(d,)` |
# | `X.mean(axis=1, keepdims=True)` | Row means | `(n, 1)` |
# | `X * w` | Products | `(n, d)` |
# | `X @ w` | Weighted sums | `(n,)` |
# | `X.T` | Transpose | `(d, n)` |

# %% [markdown] lang="ja"
# ## まとめ
#
# 表の読み込みと確認には pandas を、全体の様子を見るにはグラフを、計算には NumPy を使います。形状が `(n, d)` の配列 `X` について、よく使う書き方をまとめます。
#
# | コード | 意味 | 結果の形状 |
# |---|---|---|
# | `X[i]` | 1 つの行 | `(d,)` |
# | `X[:, j]` | 1 つの列 | `(n,)` |
# | `X.mean(axis=0)` | 列ごとの平均 | `(d,)` |
# | `X.mean(axis=1, keepdims=True)` | 行ごとの平均 | `(n, 1)` |
# | `X * w` | 要素ごとの積 | `(n, d)` |
# | `X @ w` | 重み付きの合計 | `(n,)` |
# | `X.T` | 転置 | `(d, n)` |

# %% [markdown] lang="en" section="reading"
# ## Further reading
#
# - [Python早見帳](https://chokkan.github.io/python/) (in Japanese) covers Python, NumPy and Matplotlib.
# - [NumPy: the absolute basics for beginners](https://numpy.org/doc/stable/user/absolute_beginners.html) has many pictures.
# - [pandas' tutorials](https://pandas.pydata.org/docs/getting_started/intro_tutorials/index.html) go on to joining tables, dates and text.

# %% [markdown] lang="ja"
# ## 次に読むもの
#
# - [Python早見帳](https://chokkan.github.io/python/): Python の文法から NumPy、Matplotlib までを、実行例で確認できます。
# - [NumPy: the absolute basics for beginners](https://numpy.org/doc/stable/user/absolute_beginners.html)（英語）: 図の多い、NumPy の公式の入門です。
# - [pandas の入門チュートリアル](https://pandas.pydata.org/docs/getting_started/intro_tutorials/index.html)（英語）: 表の結合や、日付、文字列の扱いまで学べます。

# %% [markdown] lang="en" part="experiment" section="experiment"
# ## Experiment
#
# Does it matter how the missing ages are filled in? Draw some passengers at random, treat their gaps in one of four ways, and compare the ages before and after. Change the values in the next cell and run the cells from there on, or run `mlcourse run A1 -p fill zero` in a terminal. In the cell after it, `practice.validate` states the allowed values and checks yours; you need not change it. Further down, `dropna(subset="Age")` drops only the rows that lack an age.
#
# Guess before you run. Which ways leave the mean as it was? Which of those also leaves the spread? How much does the seed matter with few rows, and with all of them?

# %% [markdown] lang="ja"
# ## 実験
#
# 年齢の欠損値をどう埋めるかで、結果は変わるのでしょうか。乗客をランダムに選び、4 通りの方法のどれかで欠損値を処理して、処理の前後を比べてみましょう。次のセルの値を書き換えてそこから先を実行するか、ターミナルで `mlcourse run A1 --lang ja -p fill zero` を実行します。指定できる値は、その次のセルに書いてあります。`practice.validate` は値がその範囲にあるかを調べる関数で、書き換える必要はありません。さらに下のセルの `dropna(subset="Age")` は、年齢が欠けている行だけを除きます。
#
# 実行する前に、結果を予想してみてください。平均が変わらないのは、どの方法でしょうか。そのうち、ばらつきも変わらないのはどれでしょうか。シードの影響は、人数が少ないときと、全員を使うときとで、どう違うでしょうか。

# %% tags=["parameters"]
fill = "median"  # what to put into the gaps, or drop to leave them out
n_rows = 400  # how many passengers to draw
group_by = "class"  # how to group the passengers
seed = 0  # seed of the random draw
#: what to put into the gaps, or drop to leave them out => 欠損値を埋める値（平均、中央値、0）。drop なら行を除く
#: how many passengers to draw => 選ぶ乗客の人数
#: how to group the passengers => グループの分け方（等級、性別、生死）
#: seed of the random draw => 乗客を選ぶ乱数のシード

# %%
practice.validate(
    globals(),
    fill=practice.Choice(["mean", "median", "zero", "drop"]),
    n_rows=practice.Integer(30, 891),
    group_by=practice.Choice(["class", "sex", "survival"]),
)

# %%
drawn = np.random.default_rng(seed).permutation(len(titanic))[:n_rows]
sample = titanic.iloc[drawn].copy()
before = sample["Age"]
if fill == "drop":
    sample = sample.dropna(subset="Age")
else:
    fillers = {"mean": before.mean(), "median": before.median(), "zero": 0}
    sample["Age"] = before.fillna(fillers[fill])
column_of = {"class": "Pclass", "sex": "Sex", "survival": "Survived"}
group_means = sample.groupby(column_of[group_by])["Age"].mean()
group_means.round(1)

# %% [markdown] lang="en"
# Those are the mean ages of the groups. In the histogram, look for a bar that rises above the known ages. The results below it give the mean and the standard deviation before and after, and the gap between the oldest group and the youngest.

# %% [markdown] lang="ja"
# 上の出力は、グループごとの平均年齢です。次のヒストグラムでは、もともとの年齢の分布から突き出た棒がないかを見てください。その下には、処理の前（before）と後（after）の平均と標準偏差、そして平均年齢が最も高いグループと最も低いグループの差（group_gap）が記録されます。

# %% tags=["fold"] alt_en="A histogram of the known ages, with the filled-in ages stacked on top of it." alt_ja="記録されていた年齢のヒストグラムの上に、埋めた年齢を積み上げた図。"
# Figure and results of the experiment
title = f"The ages of {len(sample)} passengers, with fill = {fill}"
ax = helpers.figure(title, "age (years)", "passengers", height=3.4)
edges = range(0, 86, 5)
ax.hist(sample["Age"], edges, color=helpers.ORANGE, label="filled in")
ax.hist(before.dropna(), edges, color=helpers.BLUE, label="known")
helpers.show()
practice.record(
    missing_ages=before.isnull().sum(),
    mean_before=before.mean(),
    mean_after=sample["Age"].mean(),
    std_before=before.std(),
    std_after=sample["Age"].std(),
    group_gap=group_means.max() - group_means.min(),
)
#: Figure and results of the experiment => 実験の図と結果
#: The ages of {len(sample)} passengers, with fill = {fill} => 乗客 {len(sample)} 人の年齢（fill = {fill}）
#: age (years) => 年齢（歳）
#: passengers => 人数
#: filled in => 埋めた年齢
#: known => 記録されていた年齢

# %% part="exercises" include="exercises"

# %% [markdown] lang="en"
# ### Exercise 1: read a slice
#
# Let `a = np.array([5, 10, 15, 20, 25])`. Without running it, work out `a[1:4]`. Type your answer as a list, such as `[1, 2]`, in place of `practice.todo()`.

# %% [markdown] lang="ja"
# ### 演習 1: スライスを読む
#
# `a = np.array([5, 10, 15, 20, 25])` のとき、`a[1:4]` はどうなるでしょうか。実行せずに考えて、`practice.todo()` の代わりに、`[1, 2]` のようなリストで答えを書いてください。

# %% exercise="middle_slice"
middle_slice = [10, 15, 20]  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Write the positions 0 to 4 under the five numbers. Where does a slice stop?

# %% [markdown] lang="ja" role="hint"
# 5 つの数の下に、0 から 4 までの番号を書いてみましょう。スライスはどこで止まるのでしたか。

# %% [markdown] lang="en" role="solution"
# The slice takes positions 1, 2 and 3, and stops before 4. Its length is $4 - 1 = 3$.

# %% [markdown] lang="ja" role="solution"
# 取り出されるのは 1 番、2 番、3 番で、4 番の手前で止まります。個数は $4 - 1 = 3$ です。

# %% [markdown] lang="en"
# ### Exercise 2: prices with tax
#
# `prices` is an array, and `rate` is a tax rate, such as 0.1 for 10%. Without a loop, return the prices with the tax added. Do not round them.

# %% [markdown] lang="ja"
# ### 演習 2: 税込み価格
#
# `prices` は価格の配列、`rate` は税率（10% なら 0.1）です。ループを使わずに、税込み価格の配列を返してください。端数は丸めません。


# %% exercise="with_tax"
def with_tax(prices: Array, rate: float) -> Array:
    """Return the prices including tax."""
    return prices * (1 + rate)  # SOLUTION


#: Return the prices including tax. => 税込み価格を返す。

# %% [markdown] lang="en" role="hint"
# Write the formula for a single price. It works on an array as it is.

# %% [markdown] lang="ja" role="hint"
# 価格が 1 つだけのときの式を書いてみましょう。その式は、配列にもそのまま使えます。

# %% [markdown] lang="en" role="solution"
# The one number `1 + rate` multiplies every element. `prices + prices * rate` is just as good.

# %% [markdown] lang="ja" role="solution"
# `1 + rate` という 1 つの数が、すべての要素に掛かります。`prices + prices * rate` でも同じです。

# %% [markdown] lang="en"
# ### Exercise 3: who passed?
#
# `names` and `scores` are lists of the same length. Return a list of the names whose score is at least `cutoff`, in their original order.

# %% [markdown] lang="ja"
# ### 演習 3: 合格者の名前
#
# `names` と `scores` は、同じ長さのリストです。点数が `cutoff` 以上の人の名前を、元の順序のままリストにして返してください。


# %% exercise="who_passed"
def who_passed(names: list[str], scores: list[int], cutoff: int) -> list[str]:
    """Return the names of those who passed."""
    # BEGIN SOLUTION
    chosen = []
    for name, score in zip(names, scores):
        if score >= cutoff:
            chosen.append(name)
    return chosen
    # END SOLUTION


#: Return the names of those who passed. => 合格者の名前を返す。

# %% [markdown] lang="en" role="hint"
# `zip(names, scores)` hands out each name with its score; see {ref:python}.

# %% [markdown] lang="ja" role="hint"
# `zip(names, scores)` で、名前と点数を組にして取り出せます。{ref:python} を参照してください。

# %% [markdown] lang="en" role="solution"
# As a comprehension, this is `[name for name, score in zip(names, scores) if score >= cutoff]`. Use whichever you find easier to read.

# %% [markdown] lang="ja" role="solution"
# リスト内包表記なら `[name for name, score in zip(names, scores) if score >= cutoff]` と書けます。読みやすいと思うほうを使ってください。

# %% [markdown] lang="en"
# ### Exercise 4: the share within a range
#
# Without a loop, return the share of the values in `x` that are at least `low` and at most `high`, as a number from 0 to 1.

# %% [markdown] lang="ja"
# ### 演習 4: 範囲に入る割合
#
# `x` の値のうち、`low` 以上 `high` 以下であるものの割合（0 から 1 までの数）を、ループを使わずに返してください。


# %% exercise="share_between"
def share_between(x: Array, low: float, high: float) -> float:
    """Return the share of the values from low to high."""
    # BEGIN SOLUTION
    inside = (x >= low) & (x <= high)
    return inside.mean()
    # END SOLUTION


#: Return the share of the values from low to high. => low 以上 high 以下の値の割合を返す。

# %% [markdown] lang="en" role="hint"
# Make two masks, and join them with `&`. What is the mean of a mask?

# %% [markdown] lang="ja" role="hint"
# マスクを 2 つ作り、`&` でつなぎます。マスクの平均は何を表すのでしたか。

# %% [markdown] lang="en" role="solution"
# The mean of a mask is the share of `True`. `low <= x <= high` works for one number but fails on an array, since it hides an `and`. Chapter 0 measures a model's accuracy in the same way, as the mean of the mask "the prediction is right".

# %% [markdown] lang="ja" role="solution"
# マスクの平均は、`True` の割合です。`low <= x <= high` という書き方は、内部で `and` を使うので、配列ではエラーになります。第 0 章では、モデルの正解率を、同じように「予測が当たったか」というマスクの平均として求めます。

# %% [markdown] lang="en"
# ### Exercise 5: the best rows
#
# Return the `k` rows of the table `X` that have the largest values in column `j`, the largest first. No two of those values are equal.

# %% [markdown] lang="ja"
# ### 演習 5: 上位の行
#
# 表 `X` から、`j` 番の列の値が大きい順に `k` 行を取り出して返してください。その列に同じ値はないものとします。


# %% exercise="best_rows"
def best_rows(X: Array, j: int, k: int) -> Array:
    """Return the k rows that are highest in column j."""
    # BEGIN SOLUTION
    rising = np.argsort(X[:, j])
    falling = rising[::-1]
    return X[falling[:k]]
    # END SOLUTION


#: Return the k rows that are highest in column j. => j 番の列の値が大きい k 行を返す。

# %% [markdown] lang="en" role="hint"
# `np.argsort` of the column gives the row numbers from the smallest up. Reverse them, keep `k`, and use those as an index.

# %% [markdown] lang="ja" role="hint"
# その列に `np.argsort` を使うと、値の小さい順に行番号が並びます。これを逆順にして先頭の `k` 個を取り、インデックスとして使います。

# %% [markdown] lang="en" role="solution"
# Sorting the positions keeps each row together. `np.sort(X, axis=0)` would sort every column separately, and mix different students' scores in one row.

# %% [markdown] lang="ja" role="solution"
# 値ではなく行番号を並べ替えるので、各行の中身はばらばらになりません。`np.sort(X, axis=0)` では列ごとに別々に並べ替えられ、1 つの行に別の学生の点数が混ざってしまいます。

# %% [markdown] lang="en"
# ### Exercise 6: predict a shape
#
# `A` has shape `(5, 2)`. Without running it, work out the shape of `A.sum(axis=1)[:, np.newaxis] - np.arange(3)`. Type it as a tuple, such as `(7, 8)`.

# %% [markdown] lang="ja"
# ### 演習 6: 形状を言い当てる
#
# `A` の形状は `(5, 2)` です。`A.sum(axis=1)[:, np.newaxis] - np.arange(3)` の形状を、実行せずに求めてください。答えは `(7, 8)` のようなタプルで書きます。

# %% exercise="result_shape"
result_shape = (5, 3)  # SOLUTION

# %% [markdown] lang="en" role="hint"
# Write down the shape after each step: the sum, the new axis, the subtraction.

# %% [markdown] lang="ja" role="hint"
# 合計したあと、軸を加えたあと、引き算をしたあとの形状を、順に書き出してみましょう。

# %% [markdown] lang="en" role="solution"
# `axis=1` removes the 2, which leaves `(5,)`. `np.newaxis` makes that `(5, 1)`. `np.arange(3)` has shape `(3,)`, which counts as `(1, 3)`. Each 1 is repeated to match the other array, and the result is `(5, 3)`.

# %% [markdown] lang="ja" role="solution"
# `axis=1` で 2 が消えて `(5,)` になり、`np.newaxis` で `(5, 1)` になります。`np.arange(3)` の形状は `(3,)` で、`(1, 3)` とみなされます。それぞれの 1 が相手の長さまで繰り返されるので、結果は `(5, 3)` です。

# %% [markdown] lang="en"
# ### Exercise 7: shares within each row
#
# Each row of `X` is what one household spent on several things. Without a loop, divide each entry by the total of its row, so that every row adds up to 1.

# %% [markdown] lang="ja"
# ### 演習 7: 行ごとの構成比
#
# `X` の各行は、ある世帯の費目別の支出です。ループを使わずに、各要素をその行の合計で割って、どの行も合計が 1 になる表を返してください。


# %% exercise="row_shares"
def row_shares(X: Array) -> Array:
    """Return each entry as a share of its row."""
    return X / X.sum(axis=1, keepdims=True)  # SOLUTION


#: Return each entry as a share of its row. => 各要素を、その行の合計に対する割合にして返す。

# %% [markdown] lang="en" role="hint"
# Which axis gives one total for each row? Which shape must the totals have, to be repeated across the columns?

# %% [markdown] lang="ja" role="hint"
# 行ごとの合計を求めるには、どの軸を指定しますか。その合計を横方向に繰り返すには、どんな形状にすればよいでしょうか。

# %% [markdown] lang="en" role="solution"
# The totals must be a column, of shape `(n, 1)`. Without `keepdims`, most tables give an error, but a square one silently gives wrong numbers. So test your code on tables that are not square. [Chapter 3](03_logistic_regression.ipynb#softmax) turns scores into probabilities with this division.

# %% [markdown] lang="ja" role="solution"
# 合計は、形状 `(n, 1)` の列にする必要があります。`keepdims` を忘れると、たいていの表ではエラーになりますが、行数と列数が同じ表では、エラーなしで間違った値になります。コードは、行数と列数の違う表で試しましょう。[第 3 章](03_logistic_regression.ipynb#softmax)では、この割り算でスコアを確率に直します。

# %% [markdown] lang="en"
# ### Exercise 8: every bill at every shop
#
# Row `i` of `amounts` says how many of each product customer `i` wants. Row `j` of `prices` holds the prices of the same products at shop `j`. Without a loop, return a table with a row for each customer and a column for each shop, holding what that customer would pay there.

# %% [markdown] lang="ja"
# ### 演習 8: 店ごとの支払額
#
# `amounts` の `i` 行目は、客 `i` が買う各商品の個数です。`prices` の `j` 行目は、同じ商品の、店 `j` での単価です。行が客、列が店に対応する支払額の表を、ループを使わずに返してください。


# %% exercise="shop_bills"
def shop_bills(amounts: Array, prices: Array) -> Array:
    """Return the bills, by customer and shop."""
    return amounts @ prices.T  # SOLUTION


#: Return the bills, by customer and shop. => 客ごと、店ごとの支払額を返す。

# %% [markdown] lang="en" role="hint"
# The shapes are (customers, products) and (shops, products). For `@`, the two lengths that face each other must both be the products.

# %% [markdown] lang="ja" role="hint"
# 形状は（客の数, 商品の数）と（店の数, 商品の数）です。`@` を使うには、向かい合う 2 つの長さを、どちらも商品の数にします。

# %% [markdown] lang="en" role="solution"
# A bill is a weighted sum, with the prices as weights. The transpose makes each shop a column of weights, so (customers, products) `@` (products, shops) gives (customers, shops).

# %% [markdown] lang="ja" role="solution"
# 支払額は、単価を重みとする合計です。転置すると各店の単価が列になるので、（客, 商品）`@`（商品, 店）で、（客, 店）の表ができます。

# %% [markdown] lang="en"
# ### Exercise 9: mend a function
#
# A sensor writes a negative number when it fails. This function should return a new array, in which those entries are replaced by the mean of the others. It makes two of the mistakes of {ref:mistakes}. Write a version that leaves `x` unchanged, and is also right when `x` holds integers.
#
# ```python
# def fill_negatives(x):
#     result = x[:]
#     result[x < 0] = x[x >= 0].mean()
#     return result
# ```

# %% [markdown] lang="ja"
# ### 演習 9: 関数を直す
#
# あるセンサーは、測定に失敗すると負の数を記録します。次の関数は、負の値をそれ以外の値の平均で置き換えた、新しい配列を返すつもりで書いたものです。しかし、{ref:mistakes} の間違いを 2 つ含んでいます。`x` を書き換えず、`x` が整数の配列でも正しく動くように直してください。
#
# ```python
# def fill_negatives(x):
#     result = x[:]
#     result[x < 0] = x[x >= 0].mean()
#     return result
# ```


# %% exercise="fill_negatives"
def fill_negatives(x: Array) -> Array:
    """Return a new array, with the negative entries replaced."""
    # BEGIN SOLUTION
    result = x.astype(float)
    result[x < 0] = x[x >= 0].mean()
    return result
    # END SOLUTION


#: Return a new array, with the negative entries replaced. => 負の値を置き換えた、新しい配列を返す。

# %% [markdown] lang="en" role="hint"
# Try it on `np.array([1, -1, 2])`, and print the array afterward. Is `x[:]` a copy? What is its `dtype`?

# %% [markdown] lang="ja" role="hint"
# `np.array([1, -1, 2])` で試し、そのあとで元の配列を表示してみましょう。`x[:]` はコピーでしょうか。データ型は何でしょうか。

# %% [markdown] lang="en" role="solution"
# `x[:]` is a view, so the function overwrote its argument, and an integer array cuts a mean of 1.5 to 1. `astype(float)` mends both, since it makes a copy in decimals. So does `np.where(x < 0, x[x >= 0].mean(), x)`.

# %% [markdown] lang="ja" role="solution"
# `x[:]` はビューなので、引数の配列が書き換えられていました。また、整数の配列では、平均の 1.5 が 1 に切り捨てられます。`astype(float)` は小数型のコピーを作るので、両方が直ります。`np.where(x < 0, x[x >= 0].mean(), x)` でもかまいません。

# %% [markdown] lang="en"
# ### Exercise 10: shuffle two arrays together
#
# `y[i]` is the answer that belongs to row `i` of `X`. Make a generator with `np.random.default_rng(seed)`, and draw one order with its `permutation(len(y))`. Return `X` and `y`, both in that order.

# %% [markdown] lang="ja"
# ### 演習 10: 対応を保って混ぜる
#
# `y[i]` は、`X` の `i` 行目に対応する答えです。`np.random.default_rng(seed)` で乱数生成器を作り、その `permutation(len(y))` で順序を 1 つ決めてください。`X` と `y` を、どちらもその順序に並べ替えて返します。


# %% exercise="shuffle_together"
def shuffle_together(X: Array, y: Array, seed: int) -> tuple[Array, Array]:
    """Return X and y in the same random order."""
    # BEGIN SOLUTION
    rng = np.random.default_rng(seed)
    order = rng.permutation(len(y))
    return X[order], y[order]
    # END SOLUTION


#: Return X and y in the same random order. => X と y を、同じランダムな順序に並べ替えて返す。

# %% [markdown] lang="en" role="hint"
# Keep the order in a variable, and use it twice. `return a, b` returns two values.

# %% [markdown] lang="ja" role="hint"
# 順序を変数に入れておき、2 回使います。値を 2 つ返すには `return a, b` と書きます。

# %% [markdown] lang="en" role="solution"
# A second call of `permutation` would give another order, and each row would get somebody else's answer. No error would tell you: a model would just fail to learn.

# %% [markdown] lang="ja" role="solution"
# `permutation` を 2 回呼ぶと別々の順序になり、各行に別の行の答えが対応してしまいます。エラーは出ず、モデルの学習がうまくいかなくなるだけなので、気づきにくい間違いです。

# %% [markdown] lang="en"
# ### Exercise 11: how much is missing?
#
# Return the share of the rows of the DataFrame `table` in which the column named `column` is missing, as a number from 0 to 1. Then try it on the `"Cabin"` column of `titanic`. Would you fill that column in?

# %% [markdown] lang="ja"
# ### 演習 11: 欠損値の割合
#
# データフレーム `table` の全行のうち、`column` という名前の列が欠損している行の割合（0 から 1 までの数）を返してください。できたら、`titanic` の `"Cabin"`（客室番号）の列で試してみましょう。この列は、埋めて使うべきでしょうか。


# %% exercise="missing_share"
def missing_share(table: pd.DataFrame, column: str) -> float:
    """Return the share of missing values in the column."""
    return table[column].isnull().mean()  # SOLUTION


#: Return the share of missing values in the column. => その列の欠損値の割合を返す。

# %% [markdown] lang="en" role="hint"
# `table[column]` is the column, without quotes around the variable. `isnull` turns it into a mask.

# %% [markdown] lang="ja" role="hint"
# 列は `table[column]` で取り出せます。`column` は変数なので、引用符は付けません。`isnull` でマスクにしましょう。

# %% [markdown] lang="en" role="solution"
# It is the mean of a mask again. `== np.nan` would find nothing, since `NaN` is not equal to anything, even itself. 77% of the cabins are missing, so a filled column would be mostly invention.

# %% [markdown] lang="ja" role="solution"
# ここでも、マスクの平均を使います。`NaN` は自分自身とも等しくないと決められているので、`== np.nan` では見つかりません。客室番号は 77% が欠損しているので、埋めても、大部分が根拠のない値になってしまいます。

# %% [markdown] lang="en"
# ### Exercise 12: ages by class
#
# `table` holds some rows of `titanic`. Fill its missing `"Age"` values with the median of all its known ages. Then return the mean age in each `"Pclass"`, from first class to third, as an array. Leave `table` unchanged. Afterward, draw `titanic`'s ages with `sns.histplot` and `hue="Pclass"`. Does one median suit all three classes?

# %% [markdown] lang="ja"
# ### 演習 12: 等級ごとの平均年齢
#
# `table` は、`titanic` の一部の行です。`"Age"` の欠損値を、`table` 全体の年齢の中央値で埋めてから、`"Pclass"` ごとの平均年齢を、1 等から 3 等の順の配列で返してください。`table` は書き換えないでください。できたら、`sns.histplot` に `hue="Pclass"` を付けて、`titanic` の年齢を描いてみましょう。どの等級も同じ中央値で埋めるのは、適切でしょうか。


# %% exercise="age_by_class"
def age_by_class(table: pd.DataFrame) -> Array:
    """Return the mean age of each class, after filling the gaps."""
    # BEGIN SOLUTION
    filled = table.copy()
    filled["Age"] = table["Age"].fillna(table["Age"].median())
    return filled.groupby("Pclass")["Age"].mean().to_numpy()
    # END SOLUTION


#: Return the mean age of each class, after filling the gaps. => 欠損値を埋めたあとの、等級ごとの平均年齢を返す。

# %% [markdown] lang="en" role="hint"
# Work on `table.copy()`, and store the result of `fillna` in it. `groupby` puts the groups in rising order.

# %% [markdown] lang="ja" role="hint"
# `table.copy()` でコピーを作り、`fillna` の結果をそこに代入します。`groupby` の結果は、グループの値の小さい順に並びます。

# %% [markdown] lang="en" role="solution"
# First class was older: its known ages have a median of 37, against 24 in third class. Filling every gap with 28 pulls the classes toward each other, and hides part of a real difference.

# %% [markdown] lang="ja" role="solution"
# 1 等の乗客は年齢が高く、記録されている年齢の中央値は、1 等で 37 歳、3 等で 24 歳です。欠損値をすべて 28 歳で埋めると、等級ごとの平均が互いに近づき、実際にある差が小さく見えてしまいます。

# %% [markdown] lang="en" part="discussion"
# - Broadcasting saves loops, and also hides mistakes. Which habits would let you notice a wrong shape early?
# - In the experiment, what did each way of treating the gaps do to the mean and the spread? If ages were missing mostly in third class, whom would dropping those rows leave out?
# - Think of a table from your own work. What is one row, where are the gaps, and which plot would you draw first?

# %% [markdown] lang="ja"
# - ブロードキャストを使うとループを省けますが、間違いに気づきにくくもなります。形状の間違いを早く見つけるには、どんな習慣をつけるとよいでしょうか。
# - 実験では、欠損値の処理方法によって、平均とばらつきはどう変わりましたか。年齢の欠損が 3 等の乗客に偏っているとしたら、欠損のある行を除くと、どんな人たちがデータから抜け落ちるでしょうか。
# - 自分の仕事で使う表を 1 つ思い浮かべてください。1 行は何を表し、欠損値はどこにありますか。最初にどんなグラフを描きますか。
