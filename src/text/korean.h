#pragma once

#include <string_view>

namespace topicsmith {

/// A Korean word less one particle or ending of 하다: 학교 of 학교에서. It is unchanged if it has none.
std::u16string_view without_korean_ending(std::u16string_view word);

/// Less all of them. 고양이 ends as a subject does, so it loses its 이 too, and must do so in all its forms.
std::u16string_view korean_stem(std::u16string_view word);

}  // namespace topicsmith
