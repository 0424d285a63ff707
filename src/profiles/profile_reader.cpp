#include "topicsmith/profiles/profile_reader.h"

#include <fmt/core.h>

#include <utility>

#include "topicsmith/formats/input_parts.h"
#include "topicsmith/formats/tables/stored_fields.h"
#include "topicsmith/profiles/client_attributes.h"
#include "topicsmith/profiles/profile_writer.h"
#include "topicsmith/profiles/purchase_columns.h"

namespace topicsmith {
namespace {

Profiling choose_profiling(Reading& reading) {
  const TransactionOptions& options = reading.options.transactions;
  Profiling profiling = options.saved ? *options.saved : Profiling{.rules = options.rules};
  profiling.columns = purchase_columns(reading.options);
  const TransactionColumns& columns = profiling.columns;
  ProfileRules& rules = profiling.rules;
  require_client_and_code(columns);
  if (!columns.amount && (rules.bands || rules.linked || columns.quantity ||
                          rules.weight.value_or(PurchaseWeight::kCount) != PurchaseWeight::kCount)) {
    throw UsageError("‹weight›, ‹bands›, ‹linked› and ‹quantity› need ‹amount›");
  }
  if (!columns.date && rules.per) throw UsageError("‹per› needs ‹date›");
  if (rules.bands && rules.linked) throw UsageError("‹linked› has the bands already");
  reading.options.fields.date = columns.date;
  reading.options.transactions.columns = columns;  // by which a file's delimiter and its sheet are found
  const std::map<std::string, std::string> groups =
      options.groups ? read_groups(options.groups, *columns.code, reading) : profiling.groups;
  rules.weight = rules.weight.value_or(PurchaseWeight::kCount);
  ProfileRules repeated = options.rules;
  if (!repeated.weight) repeated.weight = rules.weight;
  if (options.saved && ((options.rules != ProfileRules() && repeated != rules) || groups != profiling.groups)) {
    throw UsageError(
        "‹weight›, ‹bands›, ‹linked›, ‹per›, ‹exclude›, ‹min_purchases› and ‹groups› are fixed by the first import. "
        "Leave them out");
  }
  profiling.groups = groups;
  return profiling;
}

class ProfileReader : public Stream<Record> {
 public:
  ProfileReader(std::span<const Source> files, Reading& reading)
      : reading_(reading),
        file_(files.front().name),
        profiling_(choose_profiling(reading)),
        attributes_(*profiling_.columns.client, reading),
        purchases_(read_purchases(files, attributes_.unlisted(), profiling_, reading)) {
    OldClients old = find_old_clients(purchases_.clients, reading);
    const TransactionOptions& options = reading.options.transactions;
    settle_sign(purchases_, !old.empty() && !options.replaces, profiling_, reading);
    recall_histories(old, purchases_, profiling_, reading);
    attributes_.join(purchases_, old, reading);
    histories_ = gather_histories(purchases_, profiling_, reading);
    if (is_first()) learn_amounts(histories_, file_, profiling_);
    writer_.emplace(histories_, purchases_.codes, profiling_);
    if (options.stored != nullptr) packer_.emplace(purchases_.codes);
  }

  std::optional<Record> next() override {
    if (client_ == histories_.order.size()) {
      finish();
      return std::nullopt;
    }
    const std::span<const Entry> rows = histories_.rows;
    const std::optional<Period> per = profiling_.rules.per;
    const std::uint32_t client = histories_.order[client_];
    const std::size_t begin = position_;
    const auto period = [&](std::size_t row) { return per ? period_of(rows[row].date, *per) : 0; };
    while (position_ < histories_.ends[client] && period(position_) == period(begin)) ++position_;
    const bool is_clients_first = std::exchange(starts_client_, position_ == histories_.ends[client]);
    if (starts_client_) ++client_;

    Record record{.place = {file_}, .id = purchases_.clients.texts[client], .is_prose = false};
    const double length = writer_->write(rows.subspan(begin, position_ - begin), record);
    attributes_.add_to(record, client, length);
    // The counts of attributes change with every purchase, and the client's other periods should not.
    const auto counts = is_clients_first ? attributes_.repeated(client) : std::span<const AttributeCount>();
    if (packer_) record.kept = packer_->pack(rows.subspan(begin, position_ - begin), counts, record);
    if (const Date start = begin < position_ ? period(begin) : 0; start != 0) {
      add_field(record.fields, "client", json_string(record.id));
      record.id += "@" + period_name(start, *per);
      record.date = iso_date(start);
    }
    return record;
  }

 private:
  [[nodiscard]] bool is_first() const { return !reading_.options.transactions.saved; }

  void finish() {
    if (const std::uint64_t thin = writer_->thin_profiles(); thin > 0)
      reading_.note(fmt::format("flagged {} as thin, with under {}", count_of(thin, "profile"),
                                count_of(profiling_.rules.enough_purchases(), "purchase")));
    if (!is_first()) return;
    writer_->learn_money(profiling_.labels);
    reading_.profiling = std::make_shared<const Profiling>(profiling_);
  }

  Reading& reading_;
  std::string file_;
  Profiling profiling_;
  ClientAttributes attributes_;
  Purchases purchases_;
  Histories histories_;
  std::optional<ProfileWriter> writer_;
  std::optional<HistoryPacker> packer_;
  bool starts_client_ = true;  // the next profile
  std::size_t client_ = 0;     // in the histories' order
  std::size_t position_ = 0;   // in their rows
};

}  // namespace

void accept_transactions(InputOptions& options, std::shared_ptr<const Profiling> saved) {
  options.transactions.saved = std::move(saved);
  options.transactions.open = [](InputPart& part, Reading& reading) -> std::unique_ptr<Stream<Record>> {
    return std::make_unique<ProfileReader>(part.files, reading);
  };
}

}  // namespace topicsmith
