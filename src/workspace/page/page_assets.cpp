#include "topicsmith/workspace/page/page_assets.h"

namespace topicsmith {

// The assembler reads the files, which is far quicker than compiling them as strings.
asm(".pushsection .rodata\n"
    "topicsmith_page_script: .incbin \"" TOPICSMITH_WEB
    "/main.js\"\n.byte 0\n"
    "topicsmith_page_style: .incbin \"" TOPICSMITH_WEB
    "/main.css\"\n.byte 0\n"
    ".popsection");

[[gnu::visibility("hidden")]] extern const char kPageScript[] asm("topicsmith_page_script");
[[gnu::visibility("hidden")]] extern const char kPageStyle[] asm("topicsmith_page_style");

std::string_view page_script() { return kPageScript; }
std::string_view page_style() { return kPageStyle; }

}  // namespace topicsmith
