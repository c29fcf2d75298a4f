#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "hands/hand_arguments.hpp"

namespace cutwork::cli {

/// How a subcommand answers one hand.
struct Answerer {
    /// Appends whole lines to `text`, and returns false if the answer is no. Threads call it at once.
    std::function<bool(const hands::Hand& hand, std::string& text)> answer;
    /// About how much input a thread takes at a time: less where answers are long, to bound memory.
    std::size_t bytes_a_task = std::size_t{16} << 10;
    /// Whether answers take several lines, so that a batch parts them with an empty one.
    bool paragraphs = false;
    /// Whether answers can be of any length. Then one thread answers, and `answer` may write out and clear
    /// `text`.
    bool endless = false;
    /// If given, it does the work of `answer` for many hands at once, where every answer is yes.
    /// If it throws, it must leave `text` unchanged.
    std::function<void(std::span<const hands::Hand> hands, std::string& text)> answer_each;
    /// If given, it answers `HAND / PLAY`, and gets the text after the slash. Otherwise a line may have none.
    std::function<void(const hands::Hand& hand, std::string_view play, std::string& text)> answer_against;
    /// If given, it takes the place of `answer`, and a line is `HAND / HAND ...`.
    std::function<void(std::span<const hands::Hand> hands, std::string& text)> answer_position;
    /// If given, it takes the place of `answer`, and reads each line itself. It gets no comment or empty
    /// line.
    std::function<void(std::string_view line, std::string& text)> answer_line;
};

/// Answers the hand on the command line, or each line of --input in order and in constant memory.
Status answer_hands(const HandArguments& arguments, const hands::Game& game, const Answerer& answerer,
                    Console& console);

}  // namespace cutwork::cli
