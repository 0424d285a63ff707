#include "topicsmith/search/clause_matcher.h"

#include <algorithm>

#include "topicsmith/search/minor_words.h"
#include "topicsmith/search/respelling.h"
#include "topicsmith/text/normalizer.h"
#include "topicsmith/text/text_words.h"

namespace topicsmith {
namespace {

class ClauseMatcher {
 public:
  ClauseMatcher(const IndexedCorpus& indexed, const DocumentSet* filter, TokenReader& words, const Context& context)
      : indexed_(indexed), filter_(filter), words_(words), context_(context) {}

  Demands run(const Clause& query) && {
    demands_.allowed = within_rules(query, true);
    if (demands_.allowed && demands_.allowed->is_empty() && !demands_.unmet)
      demands_.unmet = none_has("all that the query requires and nothing that it excludes");
    return std::move(demands_);
  }

 private:
  [[nodiscard]] DocumentSet nothing() const { return {indexed_.corpus.size(), false}; }

  [[nodiscard]] std::string none_has(std::string what) const {
    // In a message, those marks stand around an option.
    for (std::size_t at = 0; (at = std::min(what.find("‹"), what.find("›"))) != std::string::npos;)
      what.replace(at, std::string_view("‹").size(), "'");
    return (filter_ != nullptr ? "No document that meets the conditions has " : "No document has ") + what + ".";
  }

  /// The documents with a group's required parts and without its excluded ones, if it has either.
  std::optional<DocumentSet> within_rules(const Clause& group, bool is_wanted) {
    std::optional<DocumentSet> allowed;
    for (const Clause& part : group.parts) {
      if (part.role == Clause::Role::kOptional) {
        if (is_wanted) Clause::for_each_wanted(part, [&](const Clause& word) { note_literal(word); });
        continue;
      }
      const bool is_required = part.role == Clause::Role::kRequired;
      DocumentSet own = matches(part, is_wanted == is_required);
      if (is_required && depth_ == 0 && own.is_empty())
        demands_.unmet = none_has((part.kind == Clause::Kind::kPhrase ? "the phrase " : "") + shown_clause(part));
      if (!allowed && is_required) {
        allowed = std::move(own);
        continue;
      }
      if (!allowed) allowed.emplace(own.size(), true);
      allowed->keep(own, is_required);
    }
    return allowed;
  }

  void note_literal(const Clause& word) {
    if (word.is_prefix() || word.kind == Clause::Kind::kPhrase) (void)matches(word, true);
  }

  DocumentSet matches(const Clause& clause, bool is_wanted) {
    if (clause.parts.empty()) return indexed_.text ? in_text(clause, is_wanted) : in_tokens(clause, is_wanted);
    ++depth_;
    const auto has = [&](Clause::Role role) { return std::ranges::count(clause.parts, role, &Clause::role) > 0; };
    DocumentSet found(indexed_.corpus.size(), has(Clause::Role::kRequired) || !has(Clause::Role::kOptional));
    for (const Clause& part : clause.parts) {
      if (part.role == Clause::Role::kOptional && !has(Clause::Role::kRequired)) found.add(matches(part, is_wanted));
    }
    if (const auto allowed = within_rules(clause, is_wanted)) found.keep(*allowed, true);
    --depth_;
    return found;
  }

  DocumentSet in_text(const Clause& clause, bool is_wanted) {
    DocumentSet found = nothing();
    const TextIndex& index = indexed_.text->get(context_);
    WordingPattern pattern = wording_pattern(clause.text);
    const bool is_word = clause.kind == Clause::Kind::kWord;
    bool has_token = false;
    if (is_word && !clause.is_prefix() && pattern.size() == 1) {
      const std::vector<TokenId> tokens = tokens_of_word(indexed_, clause.text, words_, context_);
      pattern = {as_written(text_words(clause.text)[0], tokens.empty(), index)};
      for (const TokenId token : tokens) {
        // -МИД takes its other cases too, but -AIDS leaves aid alone.
        if (pattern[0].match == WordPattern::Match::kAcronym &&
            !pattern[0].fits(text_key(indexed_.vocabulary[token].form)))
          continue;
        add_documents(token, found);
        has_token = true;
      }
    }
    std::vector<WordingPattern> patterns = is_word ? with_code_spellings(pattern) : std::vector(1, pattern);
    if (has_token && pattern[0].match == WordPattern::Match::kAcronym)
      patterns.push_back({{pattern[0].key + "s"}});  // DVDs
    Literal literal = Literal::find(clause.text, Literal::Kind::kAsked, std::move(patterns), index, context_, filter_);
    for (const Posting& posting : literal.postings) found.add(posting.document);
    if (is_wanted && !has_token) keep_literal(std::move(literal));
    return found;
  }

  void keep_literal(Literal literal) {
    if (!literal.postings.empty() && std::ranges::count(demands_.literals, literal.patterns, &Literal::patterns) == 0)
      demands_.literals.push_back(std::move(literal));
  }

  /// Ready-made tokens have no text, so a phrase is its tokens: in a row, if they have an order.
  DocumentSet in_tokens(const Clause& clause, bool is_wanted) {
    if (clause.is_prefix()) return with_token_prefix(clause.text.substr(0, clause.text.size() - 1), is_wanted);
    const std::vector<TokenId> tokens = words_.read({.text = clause.text}, context_).sequence;
    DocumentSet found(indexed_.corpus.size(), !tokens.empty());
    for (const TokenId token : tokens) {
      DocumentSet own = nothing();
      if (token != kUnknownToken) add_documents(token, own);
      found.keep(own, true);
    }
    if (tokens.size() < 2 || !indexed_.has_word_order) return found;
    DocumentSet in_order = nothing();
    found.for_each({0, found.size()}, [&](std::size_t document) {
      const std::vector<TokenId> sequence = indexed_.corpus[document].sequence();
      in_order.add(document, !std::ranges::search(sequence, tokens).empty());
    });
    return in_order;
  }

  DocumentSet with_token_prefix(const std::string& prefix, bool is_wanted) {
    DocumentSet found = nothing();
    const std::string lower = unicode_lower(prefix);
    for (TokenId token = 0; token < indexed_.vocabulary.size(); ++token) {
      const std::string_view key = indexed_.vocabulary[token].key;
      if (!key.starts_with(prefix) && !key.starts_with(lower)) continue;
      add_documents(token, found);
      if (is_wanted) demands_.tokens.push_back({token, 1});
    }
    return found;
  }

  void add_documents(TokenId token, DocumentSet& found) const {
    TokenPostings reader = indexed_.words.postings(token);
    for (std::span<const Posting> block; !(block = reader.next()).empty();) {
      for (const Posting& posting : block) found.add(posting.document);
    }
  }

  const IndexedCorpus& indexed_;
  const DocumentSet* filter_;
  TokenReader& words_;
  const Context& context_;
  Demands demands_;
  int depth_ = 0;
};

}  // namespace

Demands match_clauses(const IndexedCorpus& indexed, const Clause& query, const DocumentSet* filter, TokenReader& words,
                      const Context& context) {
  return ClauseMatcher(indexed, filter, words, context).run(query);
}

}  // namespace topicsmith
