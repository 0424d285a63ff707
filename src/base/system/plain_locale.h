#pragma once

#include <clocale>

namespace topicsmith {

/// Gives this thread the locale C.UTF-8 while it lives, or else C, whatever the program around us has chosen. It is for
/// libraries that print numbers or convert names by the locale.
class PlainLocale {
 public:
  PlainLocale() : before_(uselocale(plain())) {}
  PlainLocale(const PlainLocale&) = delete;
  PlainLocale& operator=(const PlainLocale&) = delete;
  ~PlainLocale() { uselocale(before_); }

 private:
  static locale_t plain() {
    static locale_t locale = [] {
      locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);  // the other categories are C's
      return utf8 != nullptr ? utf8 : newlocale(LC_ALL_MASK, "C", nullptr);
    }();
    return locale;
  }

  locale_t before_;
};

}  // namespace topicsmith
