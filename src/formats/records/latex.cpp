#include "topicsmith/formats/records/latex.h"

#include <algorithm>
#include <map>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/characters.h"

namespace topicsmith {
namespace {

using Commands = std::map<std::string_view, std::string_view>;

/// From names and their texts in turn.
Commands commands_of(std::string_view list) {
  const std::vector<std::string_view> words = split(list);
  Commands commands;
  for (std::size_t i = 0; i + 1 < words.size(); i += 2) commands[words[i]] = words[i + 1];
  return commands;
}

const Commands& latex_accents() {
  static const Commands accents = commands_of(
      "` \u0300 ' \u0301 ^ \u0302 ~ \u0303 = \u0304 u \u0306 . \u0307 \" \u0308 r \u030A H \u030B v \u030C d \u0323 "
      "c \u0327 k \u0328 b \u0331");
  return accents;
}

const Commands& latex_signs() {
  static const Commands signs = commands_of(
      "ss ß ae æ AE Æ oe œ OE Œ aa å AA Å o ø O Ø l ł L Ł i ı j ȷ dh ð DH Ð th þ TH Þ dj đ DJ Đ ng ŋ "
      "& & % % $ $ # # _ _ { { } } S § P ¶ pounds £ euro € copyright © textcopyright © textregistered ® "
      "texttrademark ™ dots … ldots … textellipsis … textendash – textemdash — textquoteleft ‘ textquoteright ’ "
      "textquotesingle ' textquotedblleft “ textquotedblright ” textquotedbl \" textless < textgreater > textbar | "
      "textbackslash \\ textasciitilde ~ textunderscore _ textdegree ° textpm ± textmu µ texttimes × "
      "TeX TeX LaTeX LaTeX BibTeX BibTeX times × pm ± le ≤ leq ≤ ge ≥ geq ≥ approx ≈ sim ∼ infty ∞ cdot · to → "
      "rightarrow → circ ° log log ell ℓ alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ "
      "iota ι kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi φ varphi φ chi χ psi ψ omega ω "
      "Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω");
  return signs;
}

class LatexText {
 public:
  explicit LatexText(std::string_view latex) : rest_(latex) {
    std::size_t dollars = 0;
    for (std::size_t i = 0; i < latex.size(); i += latex[i] == '\\' ? 2 : 1) dollars += latex[i] == '$' ? 1 : 0;
    has_formulas_ = dollars % 2 == 0;  // or they are prices
  }

  std::string run() {
    while (!rest_.empty()) {
      if (take("\\")) {
        add_command();
      } else if (has_formulas_ && take("$")) {
        in_formula_ = !in_formula_;
      } else if (!take("{") && !take("}") && !(in_formula_ && (take("^") || take("_")))) {
        add(take_sign());
      }
    }
    return std::string(trim(text_));
  }

 private:
  bool take(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  std::string_view take_sign() {
    if (take("---")) return "—";
    if (take("--")) return "–";
    if (take("``")) return "“";
    if (take("''")) return "”";
    std::size_t size = std::min<std::size_t>(1, rest_.size());
    while (size < rest_.size() && continues_character(rest_[size])) ++size;
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }

  void add(std::string_view piece) {
    if (piece != "~" && !trim(piece).empty()) {
      // An accent takes the place of the dot.
      text_.append(!accent_.empty() && piece == "ı" ? "i" : piece).append(std::exchange(accent_, ""));
    } else if (accent_.empty() && !text_.ends_with(' ')) {
      text_ += ' ';
    }
  }

  void add_command() {
    const auto letters = static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_ascii_letter) - rest_.begin());
    const std::string_view name =
        letters == 0 ? take_sign() : std::exchange(rest_, rest_.substr(letters)).substr(0, letters);
    if (const auto accent = latex_accents().find(name); accent != latex_accents().end()) {
      if (!take("{}")) accent_ = accent->second;
    } else if (const auto sign = latex_signs().find(name); sign != latex_signs().end()) {
      add(sign->second);
      // The space only ends the name of a letter within a word, as in "Stra\ss e".
      if (letters > 0 && letters <= 2 && !in_formula_) take(" ");
    } else if (is_one_of(name, "cite citep citet ref label href begin end") && rest_.starts_with('{')) {
      rest_.remove_prefix(std::min(rest_.find('}'), rest_.size()));
    } else if (letters == 0 ? name.find_first_of("-/()") != 0 : is_one_of(name, "par newline item quad")) {
      add(name.find_first_of("\\,;:!") == 0 || letters > 0 ? " " : name);
    }
  }

  std::string_view rest_;
  std::string text_;
  std::string_view accent_;  // for the next letter
  bool has_formulas_ = false;
  bool in_formula_ = false;
};

}  // namespace

std::string latex_to_text(std::string_view latex) { return composed(LatexText(latex).run()); }

}  // namespace topicsmith
