#pragma once

namespace topicsmith {

/// Reading a mapped file that is cut, or whose disk fails, raises SIGBUS. After this call, which is for a program's
/// main function, that ends the program with status 1 and the file's name.
void report_bus_errors();

}  // namespace topicsmith
