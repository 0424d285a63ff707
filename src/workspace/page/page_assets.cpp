#include "topicsmith/workspace/page/page_assets.h"

namespace topicsmith {

// The assembler reads the files, which is far quicker than compiling them as strings.
asm(".pushsection .rodata\n"
    "topicsmith_standalone_script: .incbin \"" TOPICSMITH_WEB
    "/standalone.js\"\n.byte 0\n"
    "topicsmith_workbench_script: .incbin \"" TOPICSMITH_WEB
    "/main.js\"\n.byte 0\n"
    "topicsmith_page_style: .incbin \"" TOPICSMITH_WEB
    "/main.css\"\n.byte 0\n"
    ".popsection");

[[gnu::visibility("hidden")]] extern const char kWorkbenchScript[] asm("topicsmith_workbench_script");
[[gnu::visibility("hidden")]] extern const char kStandaloneScript[] asm("topicsmith_standalone_script");
[[gnu::visibility("hidden")]] extern const char kPageStyle[] asm("topicsmith_page_style");

std::string_view workbench_script() { return kWorkbenchScript; }
std::string_view standalone_script() { return kStandaloneScript; }
std::string_view page_style() { return kPageStyle; }

}  // namespace topicsmith
