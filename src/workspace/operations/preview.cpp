#include "topicsmith/workspace/preview.h"

#include <algorithm>

#include "topicsmith/encoder/model_source.h"
#include "topicsmith/formats/format_table.h"
#include "topicsmith/formats/sheets/workbook.h"
#include "topicsmith/formats/streams/unreadable.h"
#include "topicsmith/formats/tables/date_column.h"
#include "topicsmith/formats/tables/table_reader.h"
#include "topicsmith/profiles/purchase_columns.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/steps/import_step.h"
#include "topicsmith/workspace/steps/vectors_step.h"

namespace topicsmith {

TOPICSMITH_MEMBERS(PreviewedFormat, name, description, files, bytes)
TOPICSMITH_MEMBERS(PreviewedColumn, name, heading, values)
TOPICSMITH_MEMBERS(PreviewedDocument, id, title, text)
TOPICSMITH_MEMBERS(EncoderOffer, name, bytes, cached)
TOPICSMITH_MEMBERS(Preview, formats, skipped, columns, text, id, date, likely_date, title, sheets, sheet, purchases,
                   documents, encoder, problem, notes)

namespace {

constexpr std::size_t kPreviewedRows = 5;
constexpr std::size_t kPreviewedColumns = 500;

std::string previewed(std::string_view text) {
  const std::string_view start = utf8_prefix(text, 400);
  return std::string(start) + (start.size() < text.size() ? "…" : "");
}

std::vector<PreviewedFormat> count_formats(std::span<const InputPart> parts) {
  std::vector<PreviewedFormat> formats;
  for (const InputPart& part : parts) {
    const Format& format = format_of(part.format);
    for (const Source& file : part.files) {
      const bool is_document = part.format == InputFormat::kText && !file.extension().empty();
      const std::string kind = is_document ? file.extension() : std::string(format.description);
      auto found = std::ranges::find(formats, kind, &PreviewedFormat::description);
      if (found == formats.end())
        found = formats.insert(found, {std::string(format.names.substr(0, format.names.find(' '))), kind});
      ++found->files;
      found->bytes += file.size.value_or(0);
    }
  }
  return formats;
}

/// A column that was renamed or numbered shows that name, since the options need it.
std::string written_heading(const Row& row, const std::string& name) {
  if (!row.headings) return name;
  const auto heading = std::ranges::find(*row.headings, name, &Heading::name);
  const bool is_same = heading != row.headings->end() && field_key(heading->written) == name;
  return is_same ? std::string(trim_spaces(heading->written)) : name;
}

std::vector<PreviewedColumn> columns_of_sample(std::span<const Row> rows) {
  std::vector<PreviewedColumn> columns;
  for (const Row& row : rows) {
    for (const Cell& cell : row.cells) {
      if (columns.size() < kPreviewedColumns && std::ranges::count(columns, cell.name, &PreviewedColumn::name) == 0)
        columns.push_back({cell.name, written_heading(row, cell.name)});
    }
  }
  for (PreviewedColumn& column : columns) {
    for (const Row& row : rows.first(std::min(rows.size(), kPreviewedRows))) {
      const Cell* cell = row.find(column.name);
      const bool is_nested = cell != nullptr && cell->shape == Cell::Shape::kNested;
      column.values.push_back(cell == nullptr ? "" : previewed(is_nested ? cell->json : join(cell->values)));
    }
  }
  return columns;
}

/// A plain number can be read as a date too, but is far more often something else.
bool has_written_dates(std::span<const Row> rows, const std::string& column) {
  std::size_t dates = 0;
  for (const Row& row : rows) {
    const Cell* cell = row.find(column);
    if (cell == nullptr || cell->values.empty() || trim(cell->values.front()).empty()) continue;
    if (parse_number(trim(cell->values.front())) || !parse_date(cell->values.front()).is_date()) return false;
    ++dates;
  }
  return 2 * dates > rows.size();
}

class Previewer {
 public:
  Previewer(const std::filesystem::path& root, const ImportSettings& settings, const Context& context)
      : settings_(settings),
        corpus_(settings.append ? StoredCorpus::load(Snapshot::read(root), /*with_vectors=*/false)
                                : StoredCorpus{{}, {}, Corpus({})}),
        reading_{import_options(std::filesystem::is_directory(root) ? root : "", settings, corpus_), context.silent()} {
  }

  Preview run() {
    noting_problem([&] { read(); });
    result_.skipped = reading_.skipped;
    result_.notes = reading_.notes;
    return std::move(result_);
  }

 private:
  /// Whether the step went well. The first refusal is kept.
  bool noting_problem(FunctionRef<void()> step) {
    try {
      step();
      return true;
    } catch (const Cancelled&) {
      throw;
    } catch (const Error& error) {
      if (!result_.problem) result_.problem = error.what();
      return false;
    }
  }

  void read() {
    const std::vector<InputPart> parts = find_input_parts(reading_);
    result_.formats = count_formats(parts);
    if (parts.empty()) throw InputError({join(reading_.options.paths)}, "there are no documents");
    for (const InputPart& part : parts) {
      if (format_of(part.format).rows == nullptr) continue;
      try {
        if (read_part(part)) return;
      } catch (const UnreadableFile& error) {
        if (parts.size() == 1) throw;
        skip_unreadable(error, reading_);
      }
    }
    if (format_of(parts[0].format).rows != nullptr)
      throw InputError({parts[0].files[0].name}, "there are no documents");
  }

  /// False if it has no rows.
  bool read_part(const InputPart& part) {
    if (format_of(part.format).takes(Format::kSheet)) read_sheets(part.files.front());
    std::vector<Row> sample = sample_of(part);
    if (sample.empty()) return false;
    const bool is_of_purchases = part.format == InputFormat::kTransactions;
    if (is_of_purchases || format_of(part.format).takes(Format::kFieldRoles))
      result_.columns = columns_of_sample(sample);
    if (is_of_purchases) {
      result_.purchases = purchase_columns(reading_.options);
      if (!result_.purchases->client || !result_.purchases->code)
        result_.purchases = guess_purchase_columns(sample, {});
      require_client_and_code(purchase_columns(reading_.options));
      return true;
    }
    FieldRoles roles = reading_.options.fields;
    const bool has_prose = noting_problem([&] { roles = choose_roles(sample, reading_); });
    if (!result_.columns.empty()) show_roles(sample, roles);
    const bool may_be_purchases =
        part.format == InputFormat::kCsv || part.format == InputFormat::kWorkbook || part.format == InputFormat::kJson;
    if (may_be_purchases && !settings_.append) result_.purchases = guess_purchase_columns(sample, roles.text);
    if (has_prose) read_documents(std::move(sample));
    return true;
  }

  void read_sheets(const Source& file) {
    const std::unique_ptr<Workbook> workbook = open_workbook(file, reading_, SheetNumbers::kShown);
    if (!workbook) return;
    noting_problem([&] {
      const std::size_t first = workbook->choose_sheets().front();
      result_.sheet = workbook->reads_every_sheet() ? std::string(kEverySheet) : workbook->sheet_name(first);
    });
    result_.sheets = workbook->visible_sheets();
  }

  std::vector<Row> sample_of(const InputPart& part) {
    const auto sample = [&](Reading& reading) {
      InputPart own = part;
      return sample_rows(*format_of(part.format).rows(own, reading));
    };
    // A header is refused if it might be a document, unless the prose is named. Its columns are still worth showing.
    Reading trusting{reading_.options, reading_.context};
    trusting.options.fields.text = {"text"};
    if (part.format == InputFormat::kTransactions) return sample(trusting);
    try {
      return sample(reading_);
    } catch (const InputError&) {
      const bool has_header = format_of(part.format).takes(Format::kHeader);
      const std::exception_ptr refusal = std::current_exception();
      std::vector<Row> rows;
      try {
        if (has_header) rows = sample(trusting);
      } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the first refusal is the import's
      }
      if (rows.empty()) std::rethrow_exception(refusal);
      noting_problem([&] { std::rethrow_exception(refusal); });
      return rows;
    }
  }

  void show_roles(std::span<const Row> sample, const FieldRoles& roles) {
    const auto column = [&](const std::string& name) -> std::optional<std::string> {
      for (const Row& row : sample) {
        if (const Cell* cell = row.find(name)) return cell->name;
      }
      return std::nullopt;
    };
    const auto named = [&](const std::string& name, std::string_view option) {
      if (!column(name) && !result_.problem)
        result_.problem = "the first rows have no field " + quote(name) + ", which " + std::string(option) + " names";
      return column(name);
    };
    for (const std::string& name : roles.text) result_.text.push_back(named(name, "‹text›").value_or(name));
    result_.id = column(roles.id.value_or("id"));
    result_.date = roles.date ? named(*roles.date, "‹date›") : column("date");
    result_.title = column("title");
    for (const PreviewedColumn& each : result_.columns) {
      if (!result_.date && !result_.likely_date && has_written_dates(sample, each.name))
        result_.likely_date = each.name;
    }
  }

  void read_documents(std::vector<Row> sample) {
    DocumentIds ids(reading_);
    ids.continue_after(corpus_.documents.size(), nullptr);
    DateColumn dates(reading_);
    std::vector<std::string> texts;
    const auto records = read_sample(std::move(sample), reading_);
    while (std::optional<Record> record = records->next()) {
      ids.assign(*record, false);
      ids.claim(*record);
      dates.add(record->date, record->place);
      const std::string_view text = record->text;
      texts.emplace_back(text);
      if (result_.documents.size() == kPreviewedRows) continue;
      result_.documents.push_back({record->id, previewed(text.substr(0, record->title_bytes)),
                                   previewed(trim(text.substr(record->title_bytes)))});
    }
    if (const std::string* date = dates.undecided(); date != nullptr && !reading_.options.usual.date_order) {
      reading_.note("none of the first dates, such as " + quote(*date) +
                    ", tells whether it starts with its day or its month. Add ‹date_order=dmy› or ‹date_order=mdy›");
    }
    if (corpus_.description.info.vectors) return;
    const std::string_view name =
        choose_usual_model(settings_.language.value_or(corpus_.description.analyzer.language), texts);
    result_.encoder = {std::string(name), download_bytes(name), is_in_cache(name, reading_.context)};
  }

  const ImportSettings& settings_;
  StoredCorpus corpus_;
  Reading reading_;
  Preview result_;
};

}  // namespace

Preview preview(const std::filesystem::path& root, const ImportSettings& settings, const Context& context) {
  if (settings.append && root.empty()) throw UsageError("‹append=true› needs the workspace to be named");
  return Previewer(root, settings, context).run();
}

struct PreviewOperation {
  ImportSettings settings;

  void declare(OptionTable& add) { declare_import(add, settings); }

  [[nodiscard]] Preview run(const Call& call) const {
    ImportSettings whole = settings;
    whole.input = with_attachments(settings.input, call.attachments);
    return preview(call.root, whole, call.context);
  }
};

Operation preview_operation() {
  return operation<PreviewOperation>("Show how an import would read some files, from their start",
                                     "topicsmith preview survey.xlsx --sheet Answers");
}

}  // namespace topicsmith
