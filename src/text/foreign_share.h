#pragma once

#include <span>
#include <string_view>

namespace topicsmith {

/// Of the texts that have words, the share that is plainly not English: a third of their letters are of another script,
/// or they have more of another language's stop words and accents than of English's stop words. Bare keywords pass.
double foreign_share(std::span<const std::string_view> texts);

}  // namespace topicsmith
