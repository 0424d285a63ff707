#pragma once

#include "topicsmith/workspace/conditions.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

// Topics across groups and time, as tidy tables. A share is the mean, over documents, of the subject topics' θ
// renormalised. Empty documents take no part.

struct Breakdown {
  std::optional<std::string> field;  // otherwise by date
  std::optional<Period> period;      // by default the finest that gives at most 40
  std::optional<int> level;
  std::vector<std::string> topics;  // by default all of the level
  std::vector<Condition> conditions;
  std::optional<std::size_t> most_groups;  // of a field: the largest are shown; by default 30
};

struct ShareRow {
  std::string topic;
  std::string name;
  std::string group;
  std::uint64_t documents = 0;
  double share = 0;
  double low = 0;  // of the 95% interval
  double high = 0;
  double overall = 0;
  double p = 1;
  bool differs = false;  // from the overall share, beyond chance in a table of this size
};

struct ShareTable {
  std::string by;  // the field or the period
  std::vector<ShareRow> rows;
  std::vector<std::string> notes;
};

ShareTable topic_shares(const Workspace& workspace, const Breakdown& breakdown, const Context& context = {});

struct TrendRow {
  std::string topic;
  std::string name;
  double share = 0;
  double change = 0;  // of a straight line, from the first date to the last
  double low = 0;
  double high = 0;
  double p = 1;
  std::string trend;  // rising, falling or steady
};

struct TrendTable {
  std::string first;
  std::string last;
  std::vector<TrendRow> rows;  // the most rising first
  std::vector<std::string> notes;
};

/// It takes no field and no period.
TrendTable topic_trends(const Workspace& workspace, const Breakdown& breakdown, const Context& context = {});

struct WordRow {
  std::string topic;
  std::string group;
  std::string word;
  double weight = 0;   // p(w|t) within the group
  double overall = 0;  // and in all of them
};

struct WordTable {
  std::string by;
  std::vector<WordRow> rows;
  std::vector<std::string> notes;
};

/// For each topic that is named, the words that set each group apart within it.
WordTable topic_drift(const Workspace& workspace, const Breakdown& breakdown, std::size_t words = 10,
                      const Context& context = {});

}  // namespace topicsmith
