// How search compares text: without regard to case, width, or hiragana against katakana.
window.folded = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));

{
  // Names that textbooks use for the same thing. A query may use any of them.
  const NAMES = [
    "閾値 しきい値 いき値",
    "交差検証 交差確認 クロスバリデーション",
    "過学習 過剰適合 過適合 オーバーフィッティング",
    "サポートベクターマシン サポートベクトルマシン SVM",
    "サポートベクトル サポートベクター",
    "主成分分析 PCA",
    "kmeans k平均法 k平均",
    "k近傍法 k最近傍法 kNN",
    "Ridge リッジ",
    "Lasso ラッソ",
    "ナイーブベイズ 単純ベイズ",
    "誤差逆伝播 誤差逆伝搬 バックプロパゲーション",
    "交差エントロピー クロスエントロピー",
  ].map((names) => folded(names).split(" "));

  // F値 finds “F 値”, and kmeans “k-means”. A space between two Latin letters still parts them.
  const loosely = (word) =>
    [...(word.replace(/[-・]/g, "") || word)]
      .map((letter, i, all) => {
        const gap = /^[ -~]+$/.test(all[i - 1] + letter) ? "-?" : "[-・ ]?";
        return (i ? gap : "") + letter.replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
      })
      .join("");

  const pattern = (word) => {
    const bare = word.replaceAll("-", "");
    for (const names of NAMES) {
      const name = names.find((each) => bare.startsWith(each) && !/[a-z]/.test(bare[each.length] ?? ""));
      if (name) return names.map((other) => loosely(other + bare.slice(name.length))).join("|");
    }
    return loosely(word);
  };

  // A pattern for each of a query's words, to match against folded text.
  window.wordsOf = (query) => folded(query).split(/\s+/).filter(Boolean).map((word) => new RegExp(pattern(word)));
}

// Where a word stands in a text, as [start, end], or null. Folding may change a text's length.
window.locate = (text, word) => {
  const found = word.exec(folded(text));
  if (!found) return null;
  const longestPrefix = (length) => {
    let [low, high] = [0, text.length];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (folded(text.slice(0, middle)).length <= length) low = middle;
      else high = middle - 1;
    }
    return low;
  };
  return [longestPrefix(found.index), longestPrefix(found.index + found[0].length)];
};

// Mark each of the words wherever it stands in an element's text.
window.markWords = (element, words) => {
  for (const word of words) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const text = walker.currentNode;
      const place = !text.parentElement.closest(".math, mark, .controls") && locate(text.data, word);
      if (!place || place[0] === place[1]) continue;
      const range = new Range();
      range.setStart(text, place[0]);
      range.setEnd(text, place[1]);
      range.surroundContents(document.createElement("mark"));
    }
  }
};
