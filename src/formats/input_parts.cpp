#include "topicsmith/formats/input_parts.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/bigartm/batches.h"
#include "topicsmith/formats/bigartm/model_file.h"
#include "topicsmith/formats/format_table.h"
#include "topicsmith/formats/prose/text_rows.h"
#include "topicsmith/formats/recognition.h"
#include "topicsmith/formats/records/record_folders.h"
#include "topicsmith/formats/streams/byte_reader.h"
#include "topicsmith/formats/streams/file_tree.h"
#include "topicsmith/formats/streams/foreign.h"
#include "topicsmith/formats/streams/package_parts.h"
#include "topicsmith/formats/streams/unreadable.h"
#include "topicsmith/formats/tokens/word_list.h"
#include "topicsmith/formats/workspace_files.h"

namespace topicsmith {
namespace {

namespace fs = std::filesystem;

bool is_vocabulary(const Source& file) { return file.file_name().starts_with("vocab") || file.extension() == "vocab"; }
bool needs_vocabulary(InputFormat format) { return format_of(format).takes(Format::kVocabulary); }
bool is_text_file(const Source& file) { return find_document_format(file) != nullptr; }

bool is_binary_document(const Source& file) {
  const DocumentFormat* format = find_document_format(file);
  return format != nullptr && format->is_binary;
}

/// Throws for a kind of file that is never read.
bool holds_archive(const Source& file, Reading& reading) {
  ByteReader bytes(file, reading);
  if (const auto kind = foreign_kind(file, bytes.peek())) refuse_foreign(file, *kind);
  // A damaged document or workbook is still no archive.
  if (is_named_as_package(file) || !is_archive(bytes.peek())) return false;
  const PackageKind kind = package_kind(file, bytes.peek());
  return kind == PackageKind::kNone || kind == PackageKind::kOther;
}

class PartFinder {
  using enum InputFormat;

 public:
  explicit PartFinder(Reading& reading) : reading_(reading), options_(reading.options) {}

  std::vector<InputPart> run() {
    if (options_.token_lists) return {{kTokenLists, {memory_source("the documents", "")}}};
    if (options_.in_memory) return {{options_.format.value_or(kJson), {*options_.in_memory}}};
    std::vector<Source> files;
    for (const std::string& path : options_.paths) {
      if (path == "-" || !fs::is_directory(path)) files.push_back(file_source(path, reading_.context));
    }
    // A shell's pattern gives several text files, or a count file with its vocabulary.
    const auto has_counts = [](const Source& file) { return needs_vocabulary(format_by_name(file).value_or(kText)); };
    const bool with_counts = std::ranges::any_of(files, has_counts);
    if (with_counts) std::ranges::copy_if(files, std::back_inserter(vocabularies_), is_vocabulary);
    several_texts_ = std::ranges::count_if(
                         files, [](const Source& file) { return is_text_file(file) && !format_by_name(file); }) > 1;
    auto file = files.begin();
    for (const std::string& path : options_.paths) {
      if (path != "-" && fs::is_directory(path)) {
        add_tree(path, list_folder(path, reading_));
      } else if (const Source& source = *file++; !with_counts || !is_vocabulary(source)) {
        add_named(source);
      }
    }
    reading_.options.format = given_format_;
    return std::move(parts_);
  }

 private:
  /// Until the next path, the usual format counts as given.
  void choose_format(std::span<const Source> files) {
    reading_.options.format = given_format_;
    if (!given_format_) reading_.options.format = usual_format(files, reading_);
  }

  void add_named(Source file) {
    // A zip's list of members is at its end, and only that tells an archive from a document.
    if (!file.on_disk && ByteReader(file, reading_).peek().starts_with("PK\3\4")) file = seekable(file, reading_);
    // A shell's pattern also finds the file that Office keeps beside an open document.
    if (options_.paths.size() > 1 && file.path.starts_with("~$")) return;
    if (!holds_archive(file, reading_)) {
      choose_format({&file, 1});
      add_file(file, {});
      return;
    }
    std::vector<Source> files = list_archive(file, reading_);
    if (files.size() == 1 && !holds_archive(files[0], reading_)) {
      choose_format(files);
      add_file(files[0], files);
    } else {
      add_tree(file.name, std::move(files));
    }
  }

  void add_file(Source file, std::span<const Source> tree) {
    const bool among_texts = several_texts_ && !options_.format && tree.empty() && is_text_file(file);
    std::optional<InputFormat> format = recognize(file, reading_, among_texts);
    if (among_texts && !format) format = kText;
    if (format == kText && options_.format.value_or(kText) != kText) {
      throw UsageError(file.name +
                       " is a PDF, an office file or an e-book, and so one document. Leave out ‹format›; "
                       "‹split› cuts it into passages");
    }
    if (format == kWorkbook && options_.format == kTransactions) format = kTransactions;
    if (format && !options_.format && !format_by_name(file)) note_guess(file, *format);
    if (!format) {
      reading_.note(file.name + " is empty");
    } else if (format_of(*format).joins_files) {
      if ((format == kText || format == kMail) && file.on_disk) file.path = as_utf8(path_for_ids(file.name).native());
      add_to_group(*format, std::move(file));
    } else {
      parts_.push_back({*format, {file}, needs_vocabulary(*format) ? vocabulary_of(file, tree) : std::nullopt});
    }
  }

  void note_guess(const Source& file, InputFormat format) {
    if (format == kText && is_one_of(file.extension(), kPlainExtensions)) {
      reading_.note("each file is one document. If each line is, add ‹format=lines›");
    } else if (format == kLines) {
      reading_.note("each line is one document. If the file is one, add ‹format=text›");
    } else if (format_of(format).notes_guess) {
      reading_.note(fmt::format("{} is read as {}; ‹format› names another format", file.name, describe(format)));
    }
  }

  void add_to_group(InputFormat format, Source file) {
    if (parts_.empty() || parts_.back().format != format) parts_.push_back({format});
    parts_.back().files.push_back(std::move(file));
  }

  std::optional<Source> vocabulary_of(const Source& counts, std::span<const Source> tree) {
    if (options_.vocabulary == "none") return std::nullopt;
    if (options_.vocabulary) return file_source(*options_.vocabulary, reading_.context);
    if (vocabularies_.size() == 1) return vocabularies_.front();
    const std::optional<std::string>& usual = options_.usual.vocabulary;
    if (usual == "none") return std::nullopt;
    if (auto named = find_word_list(counts, vocabularies_, reading_)) return named;
    const fs::path folder = fs::path(counts.name).parent_path();
    std::vector<Source> beside;
    if (counts.on_disk) {
      for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder)) {
        if (entry.is_regular_file()) beside.push_back(file_source(folder / entry.path().filename(), reading_.context));
      }
    } else {
      std::ranges::copy_if(tree, std::back_inserter(beside),
                           [&](const Source& file) { return fs::path(file.name).parent_path() == folder; });
    }
    if (auto found = find_word_list(counts, beside, reading_)) return found;
    if (usual && fs::is_regular_file(*usual)) {
      reading_.note_usual("the words are those of " + *usual, "‹vocab› names another file");
      return file_source(*usual, reading_.context);
    }
    throw InputError(
        {counts.name},
        "its vocabulary is not beside it. Name the file with ‹vocab›, or number the words with ‹vocab=none›");
  }

  /// Whether a folder's documents are in tables and the like, and its text files only describe them.
  [[nodiscard]] bool holds_corpora(std::span<const Source> files, std::int64_t taken) const {
    if (options_.format) return options_.format != kText;
    std::size_t texts = 0;
    std::int64_t lead = taken;  // in bytes, of the corpora over the texts
    for (const Source& file : files) {
      const auto size = static_cast<std::int64_t>(file.size.value_or(0));
      const bool is_label =
          is_one_of(fs::path(file.file_name()).stem().native(), "readme license licence changelog citation");
      if (format_by_name(file)) {
        lead += size;
      } else if (is_text_file(file) && !is_label && !is_vocabulary(file)) {
        ++texts;
        lead -= is_binary_document(file) ? size / 100 : size;  // most of a PDF is fonts and pictures
      }
    }
    return lead > 0 && texts <= 5;
  }

  /// Takes the files of a saved model out of the list.
  bool add_saved_model(std::vector<Source>& files) {
    const auto phi = std::ranges::find_if(files, is_saved_phi);
    if (phi == files.end()) return false;
    const auto is_other = [](const Source& file) {
      return !is_one_of(file.extension(), "bin model dump") &&
             !is_one_of(file.file_name(), "parameters.json params.json phi.csv theta.csv");
    };
    const auto own = std::ranges::stable_partition(files, is_other);
    parts_.push_back({kModel, {own.begin(), own.end()}});
    files.erase(own.begin(), own.end());
    return true;
  }

  /// Takes those too, and gives the bytes of the ones that are corpora. Nothing if there are no such files.
  std::optional<std::int64_t> add_record_files(std::vector<Source>& files, const std::string& prefix) {
    if (options_.format) return std::nullopt;
    std::optional<std::int64_t> bytes;
    for (InputPart& part : take_record_files(files, reading_)) {
      for (Source& file : part.files) {
        bytes = bytes.value_or(0) + (part.format == kMail ? 0 : static_cast<std::int64_t>(file.size.value_or(0)));
        file.path.insert(0, prefix);
        if (format_of(part.format).joins_files) {
          add_to_group(part.format, std::move(file));
        } else {
          parts_.push_back({part.format, {std::move(file)}});
        }
      }
    }
    return bytes;
  }

  /// A folder holds batches, or files of many documents each, or else text files; and perhaps a model.
  void add_tree(const std::string& name, std::vector<Source> files) {
    choose_format(files);
    // Several folders may have files of one name.
    const std::string prefix = options_.paths.size() > 1 ? as_utf8((path_for_ids(name) / "").native()) : "";
    bool has_any = add_saved_model(files);
    const std::optional<std::int64_t> records = add_record_files(files, prefix);
    const auto is_named_so = [&](const Source& file) {
      return options_.format ? format_by_name(file) == options_.format : format_by_name(file).has_value();
    };
    const bool of_batches = std::ranges::any_of(files, is_named_batch);
    const bool of_corpora = !of_batches && (has_any || holds_corpora(files, records.value_or(0)));
    const bool of_texts = !of_batches && !of_corpora;
    const bool by_name = !options_.format || std::ranges::any_of(files, is_named_so);
    // A workbook among tables of another kind is a codebook, or a copy of one of them.
    const auto is_workbook = [](const Source& file) { return format_by_name(file) == kWorkbook; };
    if (const auto workbooks = std::ranges::count_if(files, is_workbook);
        of_corpora && !options_.format && 2 * workbooks <= std::ranges::count_if(files, is_named_so))
      skip_all(files, is_workbook);
    for (const Source& file : files) {
      if (of_corpora && is_vocabulary(file)) continue;
      if (is_named_batch(file)) {
        add_to_group(kBatches, file);
      } else if (of_corpora && (by_name ? is_named_so(file) : !foreign_kind(file, "") && !is_binary_document(file))) {
        add_file(file, files);
      } else if (of_texts && (options_.format || (is_text_file(file) && !format_by_name(file)))) {
        add_to_group(kText, file);
        parts_.back().files.back().path.insert(0, prefix);
      } else {
        skip(file);
        continue;
      }
      has_any = true;
    }
    if (!has_any && !records) refuse_empty(name, files);
  }

  void skip_all(std::vector<Source>& files, bool (*is_unwanted)(const Source&)) {
    for (const Source& file : files) {
      if (is_unwanted(file)) skip(file);
    }
    std::erase_if(files, is_unwanted);
  }

  void skip(const Source& file) {
    const auto kind = foreign_kind(file, "");
    const std::string other = file.extension().empty() ? "with no extension" : "." + file.extension();
    if (format_by_name(file))
      reading_.note("files of many documents, such as tables, are skipped. To read one, give it by itself");
    if (is_binary_document(file)) {
      reading_.note("PDFs and other documents beside larger tables are skipped. To read them, add ‹format=text›");
    }
    if (kind && kind->name != "Image") {
      skip_unreadable(foreign_error(file, *kind), reading_);
    } else {
      ++reading_.skipped[kind ? std::string(kind->name) : other];
    }
  }

  [[noreturn]] static void refuse_empty(const std::string& name, std::span<const Source> files) {
    for (const Source& file : files) {
      if (const auto kind = foreign_kind(file, "")) refuse_foreign(file, *kind);
    }
    throw InputError({name},
                     files.empty()
                         ? "there are no files in it"
                         : "it has no documents such as .txt, .pdf or .docx, and no tables. To read every file as a "
                           "document, add ‹format=text›");
  }

  Reading& reading_;
  const InputOptions& options_;
  std::optional<InputFormat> given_format_ = options_.format;
  std::vector<InputPart> parts_;
  std::vector<Source> vocabularies_;  // among the paths
  bool several_texts_ = false;
};

void check_options(std::span<const InputPart> parts, const InputOptions& options) {
  const auto check = [&](bool given, std::string_view option, Format::Options group) {
    const auto takes_it = [&](const InputPart& part) { return format_of(part.format).takes(group); };
    if (!given || parts.empty() || std::ranges::any_of(parts, takes_it)) return;
    throw UsageError(fmt::format("{} does not apply to {}, which is {}. If it is not, add ‹format›", option,
                                 parts[0].files[0].name, describe(parts[0].format)));
  };
  check(!options.fields.text.empty(), "‹text›", Format::kFieldRoles);
  check(options.fields.id.has_value(), "‹id›", Format::kFieldRoles);
  check(options.fields.date.has_value(), "‹date›", Format::kDates);
  check(options.date_order.has_value(), "‹date_order›", Format::kDates);
  check(options.list_separator.has_value(), "‹list_separator›", Format::kLists);
  check(options.split.has_value(), "‹split›", Format::kPassages);
  check(options.sheet.has_value(), "‹sheet›", Format::kSheet);
  check(options.delimiter.has_value(), "‹delimiter›", Format::kDialect);
  check(options.quotes == false, "‹quotes=false›", Format::kDialect);
  check(options.transactions.is_given(), "an option of transactions", Format::kPurchases);
  check(options.records.has_value(), "‹records›", Format::kRecordsPath);
  check(options.header == false, "‹header=false›", Format::kHeader);
  check(options.ids == false, "‹has_ids=false›", Format::kLineIds);
  check(options.vocabulary.has_value(), "‹vocab›", Format::kVocabulary);
  check(options.zero_based == true, "‹zero_based=true›", Format::kMatrixLayout);
  check(options.transpose == true, "‹transpose=true›", Format::kMatrixLayout);
}

}  // namespace

std::vector<InputPart> find_input_parts(Reading& reading) {
  if (reading.options.paths.empty() && !reading.options.in_memory && !reading.options.token_lists)
    throw UsageError("no input file is named");
  const TransactionOptions& transactions = reading.options.transactions;
  if (!reading.options.format && (transactions.columns.client || transactions.saved))
    reading.options.format = InputFormat::kTransactions;
  if (reading.options.in_memory) {  // the program that holds it wrote it in its own way
    UsualReading& usual = reading.options.usual;
    usual.records.reset();
    usual.delimiter.reset();
    usual.header = true;
  }
  std::vector<InputPart> parts = PartFinder(reading).run();
  check_options(parts, reading.options);
  const auto first =
      std::ranges::find_if(parts, [](const InputPart& part) { return format_of(part.format).open != nullptr; });
  if (first != parts.end()) find_usual_format(*first, reading);
  reading.bytes = 0;
  return parts;
}

InputPart named_part(const std::string& path, InputFormat format, Reading& reading) {
  std::vector<Source> files;
  if (fs::is_directory(path)) {
    files = list_folder(path, reading);
  } else {
    const Source file = file_source(path, reading.context);
    if (!holds_archive(file, reading)) return {format, {file}};
    files = list_archive(file, reading);
  }
  if (format == InputFormat::kModel && std::ranges::any_of(files, is_saved_phi)) return {format, files};
  if (files.size() > 1) std::erase_if(files, [](const Source& file) { return file.file_name() != "phi.csv"; });
  if (files.size() != 1) throw InputError({path}, "it is not plain which of its files is meant. Name the file");
  return {format, files};
}

}  // namespace topicsmith
