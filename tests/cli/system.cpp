// How the command treats signals, and streams that the shell has opened.

#include <csignal>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/command.hpp"

namespace cutwork::test {
namespace {

TEST(Signals, ACountOfYearsSaysSoAtTheStartAndCanBeStopped) {
    for (const int signal : {SIGINT, SIGTERM}) {
        Process process(
            {command_path(), "pieces", "count", "--grid", "12x12", "-k", "60", "--method", "search"});
        process.wait_until([&] { return process.error_so_far().ends_with('\n'); });
        process.send(signal);
        const Outcome outcome = process.wait();
        EXPECT_THAT(outcome.err, testing::HasSubstr("years"));
        EXPECT_EQ(outcome.status, 130);
        EXPECT_EQ(outcome.out, "");
    }
}

TEST(Signals, OneThatTheParentIgnoresStaysIgnored) {
    // Opening the pipe returns only when the command has opened it too, and so has set its handlers.
    const ScratchFolder folder;
    const Outcome outcome = run_shell("cd " + folder.path("") + R"(; mkfifo edges; trap '' INT TERM
        cutwork pieces count -k 2 --graph edges &
        { kill -INT $!; kill -TERM $!; printf '1 2\n2 3\n'; } >edges
        wait $!)");
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(outcome.out, "2\n");
}

TEST(OpenStreams, AreWrittenAfterWhatTheyHoldAndNeverReplaced) {
    const ScratchFolder folder;
    const std::string list = "cd " + folder.path("") + "; cutwork pieces list --grid 1x2 -k 2 --svg ";
    const std::string pieces = run_shell(list + "picture").out;
    const std::string picture = read_file(folder.path("picture"));
    ASSERT_THAT(picture, testing::HasSubstr("<svg"));
    std::filesystem::create_symlink("/dev/stdout", folder.path("link"));

    const auto added_to_log = [&](const std::string& ending) {
        const std::string log = folder.write("log", "old\n");
        EXPECT_EQ(run_shell(list + ending).status, 0) << ending;
        EXPECT_THAT(read_file(log), testing::StartsWith("old\n")) << ending;
        return read_file(log).erase(0, 4);
    };
    for (const std::string name : {"-", "/dev/stdout", "/dev/fd/1", "link", "log"})
        EXPECT_EQ(added_to_log(name + " >>log"), pieces + picture) << name;
    EXPECT_EQ(added_to_log("/dev/stderr 2>>log"), picture);
    EXPECT_EQ(added_to_log("/dev/fd/7 7>>log"), picture);
}

TEST(ClosedOutput, DoesNotCostAPictureOrHideAFault) {
    // Opening the pipe for both ends and closing one leaves it with no reader before the command starts.
    const ScratchFolder folder;
    const std::string start =
        "cd " + folder.path("") + "; rm -f pipe; mkfifo pipe; exec 7<>pipe 8>pipe 7<&-; cutwork ";
    for (const std::string question :
         {"pieces list --grid 5x5 -k 7 --format json", "pieces list --lattice square -k 4",
          "pieces sample --grid 3x3 -k 4 --seed 1", "pieces count --grid 3x3 -k 4 --by-vertex",
          "pieces census --grid 3x3 -k 4", "partitions list --grid 4x4 -d 4 --equal",
          "partitions best --grid 4x4 -d 4 --equal --format csv"}) {
        ASSERT_EQ(run_shell(start + question + " --svg whole").status, 0) << question;
        for (const std::string picture : {"cut", "-"})
            EXPECT_EQ(run_shell(fmt::format("{}{} --svg {} >&8", start, question, picture)).status, 0)
                << question;
        EXPECT_TRUE(read_file(folder.path("cut")) == read_file(folder.path("whole"))) << question;
    }
    EXPECT_TRUE(refused(run_shell(start + "pieces list --grid 9x9 -k 9 --svg many >&8"), "at most"));
}

TEST(ClosedOutput, NeverLendsItsDescriptorToAFile) {
    const ScratchFolder folder;
    const std::string list =
        "cd " + folder.path("") + "; cutwork pieces list --grid 2x2 -k 2 --explain --svg ";
    ASSERT_EQ(run_shell(list + "whole").status, 0);
    EXPECT_EQ(run_shell(list + "unheard 2>&-").status, 0);
    EXPECT_EQ(read_file(folder.path("unheard")), read_file(folder.path("whole")));
    EXPECT_EQ(run_shell(list + "unread >&-").status, 4);
}

}  // namespace
}  // namespace cutwork::test
