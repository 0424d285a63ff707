#include "kept_work.h"

#include <fmt/core.h>

#include <ctime>
#include <ranges>

#include "refusal.h"
#include "topicsmith/base/hash.h"
#include "topicsmith/store/json_struct.h"
#include "topicsmith/store/timeline.h"

namespace topicsmith::server {
namespace {

constexpr std::uint64_t kMostDraftBytes = 8 << 20;
constexpr std::size_t kMostDrafts = 5000;
constexpr std::uint64_t kMostResultBytes = 64 << 20;
constexpr std::size_t kMostResults = 50;

/// Nothing for any other text, such as a damaged file's.
std::optional<Json> parse_object(const std::optional<std::string>& text) {
  bool is_deep = false;
  const auto is_shallow = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    is_deep = is_deep || depth > 32;
    return !is_deep;
  };
  Json json = Json::parse(text.value_or(""), is_shallow, false);
  return json.is_object() && !is_deep ? std::optional<Json>(std::in_place, std::move(json)) : std::nullopt;
}

std::uint64_t total_bytes(const auto& sizes) {
  std::uint64_t total = 0;
  for (const auto& [name, bytes] : sizes) total += bytes;
  return total;
}

}  // namespace

std::string Drafts::all() {
  const std::scoped_lock lock(mutex_);
  Json all = Json::object();
  for (const auto& [name, bytes] : files_.sizes()) {
    if (const auto draft = parse_object(files_.read(name))) all.update(*draft);
  }
  return dump_json(all);
}

void Drafts::set(const std::string& changes) {
  const std::optional<Json> given = parse_object(changes);
  if (!given) throw UsageError("the drafts must be a JSON object, in UTF-8 and not deeply nested");
  if (given->size() > kMostDrafts) throw Refusal(413, fmt::format("there may be up to {} drafts", kMostDrafts));
  const std::scoped_lock lock(mutex_);
  std::map<std::string, std::uint64_t> sizes = files_.sizes();
  std::map<std::string, std::optional<std::string>> texts;
  for (const auto& [key, value] : given->items()) {
    const std::string name = fmt::format("{:016x}", hash_bytes(key));
    std::optional<std::string>& text = texts[name];
    sizes.erase(name);
    if (value.is_null()) continue;
    text = fmt::format("{{{}:{}}}", dump_json(key), dump_json(value));
    sizes[name] = text->size();
  }
  if (sizes.size() > kMostDrafts || total_bytes(sizes) > kMostDraftBytes)
    throw Refusal(413,
                  fmt::format("there may be up to {} drafts, of {} MB in all", kMostDrafts, kMostDraftBytes >> 20));
  for (auto& [name, text] : texts) files_.write(name, std::move(text));
}

std::map<std::uint64_t, std::uint64_t> Results::sizes_by_number() {
  std::map<std::uint64_t, std::uint64_t> sizes;
  for (const auto& [name, bytes] : files_.sizes()) {
    if (const auto number = parse_count(name)) sizes[*number] = bytes;
  }
  return sizes;
}

std::string Results::list() {
  const std::scoped_lock lock(mutex_);
  Json list = Json::array();
  for (const auto& [number, bytes] : sizes_by_number()) {
    if (const auto job = parse_object(files_.read(std::to_string(number), true))) list.push_back(*job);
  }
  return dump_json(list);
}

std::optional<std::string> Results::find(std::uint64_t number) {
  const std::scoped_lock lock(mutex_);
  std::string text = files_.read(std::to_string(number)).value_or("");
  const std::size_t line_end = text.find("}\n");
  if (line_end == std::string::npos) return std::nullopt;
  text.replace(line_end, 2, R"(,"result":)") += '}';
  return Json::accept(text) ? std::optional(std::move(text)) : std::nullopt;
}

std::optional<std::uint64_t> Results::add(const std::string& operation, const std::string& arguments,
                                          const std::string& result) {
  if (result.size() + arguments.size() > kMostResultBytes / 2) return std::nullopt;
  const std::size_t step = Timeline(Snapshot::read(root_)).standing.back() + 1;
  const std::scoped_lock lock(mutex_);
  std::map<std::uint64_t, std::uint64_t> sizes = sizes_by_number();
  const std::uint64_t number = sizes.empty() ? 1 : sizes.rbegin()->first + 1;
  std::string text = dump_json({{"number", number},
                                {"operation", operation},
                                {"step", step},
                                {"time", std::time(nullptr)},
                                {"arguments", parse_object(arguments).value_or(Json::object())}}) +
                     "\n" + result;
  sizes[number] = text.size();
  files_.write(std::to_string(number), std::move(text));
  for (; sizes.size() > kMostResults || total_bytes(sizes) > kMostResultBytes; sizes.erase(sizes.begin()))
    files_.write(std::to_string(sizes.begin()->first), std::nullopt);
  return number;
}

}  // namespace topicsmith::server
