#pragma once

#include <algorithm>
#include <cerrno>
#include <ostream>
#include <system_error>

#include "base/printable.h"

namespace lockstep::cli {

// All that a command prints passes through here. It is made printable, and a failed write is remembered.
class OutputFilter : public std::streambuf {
public:
    explicit OutputFilter(std::ostream& out) : out_(out) {}

    // Why some output was lost, or nothing. Flush first.
    [[nodiscard]] const std::string& failure() const { return failure_; }

protected:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override {
        waiting_.append(bytes, static_cast<std::size_t>(count));
        // What follows the last ASCII byte may be half of a character.
        const auto last =
            std::find_if(waiting_.rbegin(), waiting_.rend(), [](unsigned char byte) { return byte < 0x80; });
        return passOn(static_cast<std::size_t>(waiting_.rend() - last)) ? count : 0;
    }

    int_type overflow(int_type code) override {
        const char byte = traits_type::to_char_type(code);
        return xsputn(&byte, 1) == 1 ? code : traits_type::eof();
    }

    int sync() override { return passOn(waiting_.size()) && worked(out_.flush()) ? 0 : -1; }

private:
    bool passOn(std::size_t count) {
        const std::string safe = printable(std::string_view(waiting_).substr(0, count));
        waiting_.erase(0, count);
        return worked(out_ << safe);
    }

    bool worked(const std::ostream& out) {
        if (!out && failure_.empty()) failure_ = std::generic_category().message(errno);
        return failure_.empty();
    }

    std::ostream& out_;
    std::string waiting_, failure_;
};

} // namespace lockstep::cli
