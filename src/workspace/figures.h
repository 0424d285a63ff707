#pragma once

#include <variant>

#include "topicsmith/workspace/topics.h"

// The tables behind the figures. They do all the choosing, ordering and placing, so a front only draws.

namespace topicsmith {

enum class FigureKind : std::uint8_t { kWords, kTopics, kDocuments, kTree, kTime, kGroups };
constexpr Choices choices_of(FigureKind /*any*/) { return {"figure", "words topics documents tree time groups"}; }

struct FigureCell {
  FigureCell() = default;
  // NOLINTBEGIN(google-explicit-constructor): a row is written as a list of its values
  FigureCell(std::string text) : value(std::move(text)) {}
  template <class Number>
    requires std::is_arithmetic_v<Number>
  FigureCell(Number number) : value(static_cast<double>(number)) {}
  // NOLINTEND(google-explicit-constructor)

  std::variant<std::monostate, double, std::string> value;
};

/// docs/results.md lists each kind's columns.
struct Figure {
  FigureKind kind = FigureKind::kWords;
  std::string title;
  std::string caption;
  std::vector<std::string> columns;
  std::vector<std::vector<FigureCell>> rows;
  std::vector<std::string> notes;
  std::string by;  // the field that its groups are values of, if it has any
};

struct FigureRequest {
  FigureKind kind = FigureKind::kWords;
  Breakdown breakdown;  // without topics, a figure of panels has the twelve largest
  std::optional<std::size_t> words;
};

Figure make_figure(const Workspace& workspace, const FigureRequest& request, const Context& context = {});

}  // namespace topicsmith
