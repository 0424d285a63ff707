#include "program.h"

int main(int argc, char** argv) { return topicsmith::cli::run_program(argc, argv); }
