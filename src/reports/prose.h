#pragma once

#include <string>
#include <string_view>

// What people write round a report. Each function takes a trimmed line.
namespace lockstep::reports {

// It is English, though it may quote a figure or a symbol.
bool isSentence(std::string_view line);

// It is short, and has a word such as "before" or "patched".
bool namesARun(std::string_view line);

// It names a run, or ends in a colon.
bool isCaption(std::string_view line);

// A shell's prompt, or what was typed at one.
bool isCommand(std::string_view line);

// "=== Old kernel: ===" becomes "Old kernel".
std::string labelFrom(std::string_view line);

// The first `length` bytes or so, with single spaces.
std::string excerpt(std::string_view line, std::size_t length);

} // namespace lockstep::reports
