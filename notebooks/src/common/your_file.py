# %% [markdown] lang="en"
# To use a file of your own (CSV, TSV or Excel):
#
# 1. Upload it. In JupyterLab, drag it into the file list on the left. In Colab, open the folder icon on the left and drag it there. JupyterLab may not be able to show a CSV that Excel saved, but the analysis can read it.
# 2. In the parameters cell of {ref:experiment}, write its name, as in `data_path = "sales.csv"`, and the column to predict, as in `target = "price"`. A full Windows path needs an `r` before the quotes: `data_path = r"C:\data\sales.csv"`.
# 3. Run the cells from there down, and come back to this section for the results, or for a message if something is wrong. The file is only read, never changed.
#
# Some of the work here is done for you, out of sight. `practice.prepare` reads the table, leaves out columns such as identifiers, and sets test rows aside. It prints each decision, with the parameter that overrules it, so read its output first. `own.preprocessor()` fills gaps, standardizes the numbers and turns categories into columns of zeros and ones, learning all of this from the training rows only. `own.conclude` scores the test rows, and says whether the model beats a guess that ignores the features by more than luck.

# %% [markdown] lang="ja"
# 自分のファイル（CSV、TSV、Excel）を使う手順は、次のとおりです。
#
# 1. ファイルをアップロードします。JupyterLab では、左側のファイル一覧にドラッグします。Colab では、左端のフォルダのアイコンを開いて、そこへドラッグします。Excel で保存した CSV は JupyterLab の画面では開けないことがありますが、分析には使えます。
# 2. {ref:experiment} のパラメータのセルに、`data_path = "売上.csv"` のようにファイル名を、`target = "価格"` のように予測したい列の名前を書きます。Windows のフルパスを書くときは、`data_path = r"C:\data\売上.csv"` のように、引用符の前に `r` を付けます。
# 3. そのセルから下を順に実行します。結果やエラーのメッセージは、この節に表示されます。ファイルは読むだけで、書き換えません。
#
# この節では、作業の一部を教材の関数に任せます。`practice.prepare` は、表を読み込み、ID などの列を除き、テスト用の行を取り分けます。何をどう判断したかと、その判断を変えるためのパラメータが表示されるので、まずその出力を読んでください。`own.preprocessor()` は、空欄を埋め、数値を標準化し、カテゴリを 0 と 1 の列に直す前処理です。そのための値は、訓練データだけから求めます。`own.conclude` は、テストデータで成績を測り、説明変数を見ない予測と比べて、偶然とはいえない差で勝っているかを判定します。
