#pragma once

#include "console.h"

// Where a command line is written otherwise than its operation's options, or runs no operation.
namespace topicsmith::cli {

/// A tree with three documents a topic would be too long to read.
void shorten_tree(Console& console);

/// A TREC run needs no reasons.
void adjust_search(Console& console);

/// The last of the topics may be a verdict, and ids may stand between commas.
void separate_verdict(Console& console);

/// Several fields may follow one --by, where they look like topics, but for their names.
void gather_fields(Console& console);

void minutes_to_seconds(Console& console);
void require_sheet(Console& console);
/// Only JSON is printed in place of a file.
void require_output(Console& console);
void settings_need_methods(Console& console);

void show_recipe(Console& console);
void serve(Console& console);

}  // namespace topicsmith::cli
