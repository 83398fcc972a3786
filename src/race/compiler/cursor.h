#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "race/compiler/lexer.h"
#include "race/program/bounds.h"
#include "race/program/quote.h"

namespace lockstep::race {

[[noreturn]] inline void refuseNesting(Position at) {
    throw Mistake{at, "This nests more than " + std::to_string(limits::kNesting) + " deep. Split it up."};
}

// A place in a list of tokens whose last is End.
class Cursor {
public:
    explicit Cursor(std::span<const Token> tokens) : tokens_(tokens) {}

    [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
        return tokens_[std::min(index_ + ahead, tokens_.size() - 1)];
    }
    [[nodiscard]] const Token& previous() const { return tokens_[index_ == 0 ? 0 : index_ - 1]; }
    [[nodiscard]] bool at(std::string_view spelling) const { return peek().is(spelling); }
    [[nodiscard]] bool atEnd() const { return peek().kind == Token::Kind::End; }
    [[nodiscard]] bool atName() const { return peek().kind == Token::Kind::Name && !isKeyword(peek().text); }

    const Token& next() {
        const Token& token = peek();
        if (!atEnd()) ++index_;
        return token;
    }

    bool accept(std::string_view spelling) {
        if (!at(spelling)) return false;
        ++index_;
        return true;
    }

    const Token& expect(std::string_view spelling) {
        if (at(spelling)) return next();
        // What is missing at the end of a line belongs there, not on the next.
        Position after = previous().at;
        if (after.line == peek().at.line) wanted(quote(spelling));
        after.column += after.length;
        after.length = 1;
        throw Mistake{after, "Expected " + quote(spelling) + " here."};
    }

    const Token& name(std::string_view what) {
        if (!atName()) wanted(what);
        return next();
    }

    [[noreturn]] void wanted(std::string_view what) const {
        throw Mistake{peek().at, "Expected " + std::string(what) + " before " +
                                     (atEnd() ? "the end" : quote(peek().text)) + "."};
    }

    // Bounds the recursion of whatever reads from this cursor.
    class Deeper {
    public:
        explicit Deeper(Cursor& cursor) : depth_(cursor.depth_) {
            if (depth_ == limits::kNesting) refuseNesting(cursor.peek().at);
            ++depth_;
        }
        ~Deeper() { --depth_; }
        Deeper(const Deeper&) = delete;
        Deeper& operator=(const Deeper&) = delete;

    private:
        int& depth_;
    };

private:
    std::span<const Token> tokens_;
    std::size_t index_ = 0;
    int depth_ = 0;
};

} // namespace lockstep::race
