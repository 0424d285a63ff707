#include "topicsmith/formats/prose/pdf.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/child_process.h"
#include "topicsmith/formats/prose/page_numbers.h"
#include "topicsmith/formats/prose/printed_pages.h"
#include "topicsmith/formats/streams/byte_reader.h"
#include "topicsmith/formats/streams/unreadable.h"
#include "topicsmith/text/characters.h"

namespace topicsmith {
namespace {

class PdfToText {
 public:
  PdfToText(const Source& file, Reading& reading) : name_(file.name), context_(reading.context) {
    ByteReader bytes(file, reading);
    if (file.on_disk && !bytes.is_packed()) {
      path_ = std::filesystem::absolute(file.name);  // so that it cannot pass for an option
      file_ = seekable(file, reading);
    } else {
      input_ = bytes.rest();
      file_ = stored_source(file, input_.size(),
                            [this](std::uint64_t at, std::span<char> to) { input_.copy(to.data(), to.size(), at); });
    }
  }
  PdfToText(const PdfToText&) = delete;
  PdfToText& operator=(const PdfToText&) = delete;
  ~PdfToText() = default;

  /// Lines, with a form feed after each page.
  [[nodiscard]] std::string run(bool as_drawn) const {
    std::vector<std::string> command{"pdftotext", "-enc", "UTF-8", "-eol", "unix", path_, "-"};
    if (as_drawn) command.insert(command.begin() + 1, "-raw");
    const ChildLimits limits{30 + 5e-6 * static_cast<double>(*file_.size), std::uint64_t{2} << 30, kMaxItemBytes};
    ChildResult result = run_child(command, input_, limits, context_);
    require_finished(result, limits);
    if (result.status == 3 || result.errors.find("Incorrect password") != std::string::npos) refuse_locked(name_);
    // Poppler complains of many files that read well, and gives what it can of a cut one.
    const bool is_blank = trim(result.output).empty();
    if (result.status != 0 || (result.errors.find("Error") != std::string::npos && (is_blank || is_cut()))) {
      refuse_damaged(name_, "pdftotext cannot read it");
    }
    return std::move(result.output);
  }

 private:
  void require_finished(const ChildResult& result, const ChildLimits& limits) const {
    using enum ChildResult::End;
    if (result.end == kNotFound) {
      throw UnreadableFile(
          {name_}, "PDF",
          "reading PDF needs the program pdftotext, which is not on the PATH. Install it with `sudo "
          "apt-get install poppler-utils`, `sudo dnf install poppler-utils` or `conda install poppler`");
    }
    if (result.end == kOutOfTime) {
      throw UnreadableFile({name_}, "too slow",
                           fmt::format("pdftotext did not finish within the limit of {:.0f} seconds. Run it yourself, "
                                       "and import the text",
                                       limits.seconds));
    }
    if (result.end == kTooMuchOutput)
      throw UnreadableFile({name_}, "too large", "its text is over the limit of 256 MB");
    if (result.end == kExited) return;
    if (result.errors.find("memory") != std::string::npos || result.errors.find("bad_alloc") != std::string::npos) {
      throw UnreadableFile({name_}, "too large", "pdftotext needs more memory for it than the limit of 2 GB");
    }
    refuse_damaged(name_, "pdftotext crashed on it");
  }

  [[nodiscard]] bool is_cut() const {
    std::string tail(std::min<std::uint64_t>(*file_.size, 4096), '\0');
    file_.read_at(*file_.size - tail.size(), tail);
    return tail.find("%%EOF") == std::string::npos;
  }

  std::string name_;
  Context context_;
  std::string path_ = "-";
  std::string input_;  // if it has no path
  Source file_;
};

/// Counts letters of the Latin, Greek and Cyrillic scripts.
struct Spacing {
  explicit Spacing(std::string_view text) {
    std::size_t run = 0;
    for (const char c : text) {
      const auto byte = static_cast<unsigned char>(c);
      if (continues_character(c)) continue;
      if (is_ascii_letter(c) || (byte >= 0xC3 && byte <= 0xD3)) {
        ++run;
        continue;
      }
      letters += run;
      if (run == 1) ++alone;
      if (run >= 32) glued += run;
      run = 0;
    }
  }

  std::size_t letters = 0;
  std::size_t alone = 0;
  std::size_t glued = 0;  // in runs that are too long for a word
};

/// Programs draw text in the order of reading, which keeps columns, tables and vertical writing whole, where
/// Poppler's guess from the layout mixes them. But the guess is better at spaces, and at writing from right to left.
std::string in_reading_order(const PdfToText& pdf) {
  std::string drawn = pdf.run(true);
  const Spacing spacing(drawn);
  std::size_t leftward_words = 0;
  const std::string right_to_left{'\xE2', '\x80', '\xAB'};  // U+202B
  for (std::size_t at = 0; (at = drawn.find(right_to_left, at)) != std::string::npos; ++at) ++leftward_words;
  if (200 * leftward_words > spacing.letters) return pdf.run(false);
  if (500 * spacing.glued <= spacing.letters && 5 * spacing.alone <= spacing.letters + 100) return drawn;
  std::string guessed = pdf.run(false);
  const Spacing other(guessed);
  return 10 * (other.glued + other.alone) < 9 * (spacing.glued + spacing.alone) ? std::move(guessed) : std::move(drawn);
}

}  // namespace

bool looks_like_pdf(std::string_view start) { return start.starts_with("%PDF-"); }

Page read_pdf_file(const Source& file, std::string_view start, Reading& reading) {
  if (start.substr(0, 1024).find("%PDF-") == std::string_view::npos) refuse_damaged(file.name, "it is no PDF");
  PrintedText printed = read_printed_pages(in_reading_order(PdfToText(file, reading)));
  if (printed.is_garbled) {
    throw UnreadableFile({file.name}, "garbled",
                         "its fonts do not say which letters they draw. Replace its text by OCR, such as `ocrmypdf`");
  }
  if (printed.blank_pages == printed.pages) {
    throw UnreadableFile({file.name}, "scanned",
                         "it has no text, so it is probably scanned. Run OCR on it, such as `ocrmypdf`");
  }
  if (2 * printed.blank_pages > printed.pages) {
    reading.note(fmt::format("{}: {} of its {} pages have no text. If they are scanned, run OCR on it", file.name,
                             printed.blank_pages, printed.pages));
  }
  const std::string pages = std::to_string(printed.pages);
  return {"", std::move(printed.text), {{std::string(kPageCountField), {pages}, Cell::Shape::kValue, pages}}};
}

}  // namespace topicsmith
