#pragma once

namespace topicsmith::cli {

/// Reading a mapped file that is cut, or whose disk fails, raises SIGBUS. From now on that ends the program with
/// status 1 and the file's name.
void report_bus_errors();

}  // namespace topicsmith::cli
