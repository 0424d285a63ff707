#include "topicsmith/formats/format_table.h"

#include <algorithm>
#include <array>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/bigartm/batches.h"
#include "topicsmith/formats/bigartm/dictionary_file.h"
#include "topicsmith/formats/bigartm/model_file.h"
#include "topicsmith/formats/prose/document_files.h"
#include "topicsmith/formats/prose/html_file.h"
#include "topicsmith/formats/prose/mallet.h"
#include "topicsmith/formats/prose/packaged_documents.h"
#include "topicsmith/formats/prose/pdf.h"
#include "topicsmith/formats/prose/text_rows.h"
#include "topicsmith/formats/records/chat.h"
#include "topicsmith/formats/records/mail.h"
#include "topicsmith/formats/records/reference.h"
#include "topicsmith/formats/records/subtitles.h"
#include "topicsmith/formats/sheets/workbook.h"
#include "topicsmith/formats/tables/csv_rows.h"
#include "topicsmith/formats/tables/json_rows.h"
#include "topicsmith/formats/tables/phi_table.h"
#include "topicsmith/formats/tables/table_reader.h"
#include "topicsmith/formats/tokens/count_files.h"
#include "topicsmith/formats/tokens/token_lists.h"
#include "topicsmith/formats/tokens/vowpal_wabbit.h"

namespace topicsmith {
namespace {

template <auto kReadRows>
std::unique_ptr<Stream<Row>> rows_of_file(InputPart& part, Reading& reading) {
  return kReadRows(part.files.front(), reading);
}

/// For a format whose reader takes all the files.
template <auto kReadRows>
std::unique_ptr<Stream<Row>> rows_of_files(InputPart& part, Reading& reading) {
  return kReadRows(std::move(part.files), reading);
}

/// Only to look at: the reader of purchases goes through their cells more quickly.
std::unique_ptr<Stream<Row>> rows_of_purchases(InputPart& part, Reading& reading) {
  const Source& file = part.files.front();
  return is_one_of(file.extension(), "jsonl ndjson") ? read_json_rows(file, reading) : read_csv_rows(file, reading);
}

std::unique_ptr<Stream<Record>> open_rows(InputPart& part, Reading& reading) {
  return read_table(format_of(part.format).rows(part, reading), reading);
}

std::unique_ptr<Stream<Record>> open_counts(InputPart& part, Reading& reading) {
  return read_count_file(part.files.front(), part.vocabulary, part.format, reading);
}

std::unique_ptr<Stream<Record>> open_transactions(InputPart& part, Reading& reading) {
  if (reading.options.transactions.open == nullptr) throw UsageError("transactions cannot be read here");
  return reading.options.transactions.open(part, reading);
}

constexpr auto make_formats() {
  using enum InputFormat;
  using enum Format::Content;
  using enum Format::Options;
  return std::to_array<Format>({
      {.id = kModel,
       .names = "model phi",
       .description = "a model",
       .content = kNoDocuments,
       .sniff = {.signature = is_model_file, .table = is_phi_table},
       .options = kDialect},
      {.id = kDictionary,
       .names = "dictionary",
       .description = "a BigARTM dictionary",
       .content = kNoDocuments,
       .sniff = {.signature = is_binary_dictionary, .opening = is_text_dictionary}},
      {.id = kBatches,
       .names = "batches",
       .description = "BigARTM batches",
       .content = kTokens,
       .sniff = {.signature = is_batch},
       .open = [](InputPart& part, Reading& reading) { return read_batches(std::move(part.files), reading); },
       .joins_files = true},
      {.id = kWorkbook,
       .names = "workbook xlsx excel ods",
       .description = "a workbook",
       .content = kProse,
       .extensions = kWorkbookExtensions,
       .sniff = {.signature = starts_as_workbook},
       .options = kFieldRoles | kDates | kLists | kPassages | kHeader | kSheet,
       .open = open_rows,
       .rows = rows_of_file<read_csv_rows>},
      {.id = kText,
       .names = "text",
       .description = "one document a file",
       .content = kProse,
       .sniff = {.signature = is_surely_one_document, .opening = is_named_as_document},
       .options = kDates | kLists | kPassages,
       .open = open_rows,
       .rows = rows_of_files<read_text_files>,
       .joins_files = true},
      {.id = kUci,
       .names = "uci",
       .description = "a UCI bag of words",
       .content = kTokens,
       .extensions = "uci",
       .sniff = {.name = is_named_docword, .lines = is_uci},
       .options = kVocabulary | kMatrixLayout,
       .open = open_counts},
      {.id = kLdaC,
       .names = "lda-c ldac",
       .description = "an LDA-C file",
       .content = kTokens,
       .extensions = "lda-c ldac blei",
       .sniff = {.lines = is_lda_c},
       .options = kVocabulary,
       .open = open_counts},
      {.id = kCooccurrences,
       .names = "cooc",
       .description = "a co-occurrence file",
       .content = kNoDocuments,
       .sniff = {.lines = is_cooccurrences}},
      {.id = kVowpalWabbit,
       .names = "vw",
       .description = "Vowpal Wabbit text",
       .content = kTokens,
       .sniff = {.name = is_named_vw, .lines = is_vowpal_wabbit},
       .options = kLineIds,
       .open = [](InputPart& part, Reading& reading) { return read_vowpal_wabbit(part.files.front(), reading); },
       .notes_guess = true},
      {.id = kMallet,
       .names = "mallet",
       .description = "MALLET's line format",
       .content = kProse,
       .sniff = {.shape = is_mallet},
       .options = kDates | kLists | kPassages,
       .open = open_rows,
       .rows = rows_of_file<read_mallet_lines>,
       .notes_guess = true},
      {.id = kTopicNet,
       .names = "topicnet",
       .description = "a TopicNet data set",
       .content = kTokens,
       .sniff = {.table = is_topicnet},
       .options = kDialect,
       .open = [](InputPart& part,
                  Reading& reading) { return read_topicnet(read_csv_rows(part.files.front(), reading)); }},
      {.id = kCsv,
       .names = "csv tsv",
       .description = "a table",
       .content = kProse,
       .extensions = kCsvExtensions,
       .sniff = {.opening = is_named_as_table, .lines = has_known_columns, .shape = has_regular_rows},
       .options = kFieldRoles | kDates | kLists | kPassages | kDialect | kHeader,
       .open = open_rows,
       .rows = rows_of_file<read_csv_rows>,
       .notes_guess = true},
      {.id = kMail,
       .names = "mail mbox eml",
       .description = "mail",
       .content = kProse,
       .extensions = "eml emlx mbox mbx",
       .sniff = {.signature = is_mail},
       .options = kFieldRoles | kDates | kLists | kPassages,
       .open = open_rows,
       .rows = rows_of_files<read_mail>,
       .joins_files = true},
      {.id = kReferences,
       .names = "references ris bibtex medline",
       .description = "a bibliography",
       .content = kProse,
       .extensions = "ris bib bibtex nbib ciw enw",
       .sniff = {.opening = is_references},
       .options = kFieldRoles | kDates | kLists | kPassages,
       .open = open_rows,
       .rows = rows_of_files<read_references>,
       .joins_files = true},
      {.id = kChat,
       .names = "chat",
       .description = "a chat",
       .content = kProse,
       .sniff = {.opening = is_chat},
       .options = kFieldRoles | kDates | kLists | kPassages,
       .open = open_rows,
       .rows = rows_of_files<read_chats>,
       .joins_files = true},
      {.id = kJson,
       .names = "jsonl json",
       .description = "JSON",
       .content = kProse,
       .extensions = "jsonl ndjson json",
       .sniff = {.opening = is_json},
       .options = kFieldRoles | kDates | kLists | kPassages | kRecordsPath,
       .open = open_rows,
       .rows = rows_of_file<read_json_rows>},
      {.id = kMatrixMarket,
       .names = "mm",
       .description = "a Matrix Market file",
       .content = kTokens,
       .extensions = "mm mtx",
       .sniff = {.opening = is_matrix_market},
       .options = kVocabulary | kMatrixLayout,
       .open = open_counts},
      {.id = kLines,
       .names = "lines",
       .description = "one document a line",
       .content = kProse,
       .options = kPassages,
       .open = open_rows,
       .rows = rows_of_file<read_text_lines>},
      {.id = kTransactions,
       .names = "transactions",
       .description = "transactions",
       .content = kTokens,
       .options = kDates | kDialect | kPurchases | kSheet,
       .open = open_transactions,
       .rows = rows_of_purchases,
       .joins_files = true},
      {.id = kTokenLists,
       .description = "token lists",
       .content = kTokens,
       .open = [](InputPart& /*part*/,
                  Reading& reading) { return read_token_lists(reading.options.token_lists.value()); }},
  });
}

constexpr auto kFormats = make_formats();

constexpr auto kDocumentFormats = std::to_array<DocumentFormat>({
    {.extensions = "pdf", .sniff = looks_like_pdf, .read = read_pdf_file, .is_binary = true},
    {.extensions = "docx docm dotx", .read = read_word_file, .package = PackageKind::kWord, .is_binary = true},
    {.extensions = "pptx pptm ppsx",
     .read = read_powerpoint_file,
     .package = PackageKind::kPowerPoint,
     .is_binary = true},
    {.extensions = "odt", .read = read_open_document_file, .package = PackageKind::kOpenText, .is_binary = true},
    {.extensions = "odp", .read = read_open_document_file, .package = PackageKind::kOpenSlides, .is_binary = true},
    {.extensions = "epub", .read = read_epub_file, .package = PackageKind::kEpub, .is_binary = true},
    {.extensions = "html htm xhtml", .sniff = looks_like_html, .read = read_html_file},
    {.extensions = "srt vtt sbv", .sniff = looks_like_subtitles, .read = read_subtitles_file},
    {.extensions = "md markdown", .read = read_markdown_file},
    {.extensions = kPlainExtensions, .read = read_plain_file},
});

}  // namespace

std::span<const Format> all_formats() { return kFormats; }

const Format& format_of(InputFormat id) { return *std::ranges::find(kFormats, id, &Format::id); }

const DocumentFormat* find_document_format(const Source& file, std::string_view start) {
  if (const PackageKind kind = package_kind(file, start); kind != PackageKind::kNone) {
    const auto* const found = std::ranges::find(kDocumentFormats, kind, &DocumentFormat::package);
    if (found != kDocumentFormats.end()) return found;
  }
  const std::string extension = file.extension();
  for (const DocumentFormat& format : kDocumentFormats) {
    if (is_one_of(extension, format.extensions) || (format.sniff != nullptr && format.sniff(start))) return &format;
  }
  return nullptr;
}

}  // namespace topicsmith
