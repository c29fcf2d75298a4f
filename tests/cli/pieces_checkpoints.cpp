#include <chrono>
#include <csignal>
#include <functional>
#include <thread>

#include <gmock/gmock.h>

#include "support/command.hpp"

namespace cutwork::test {
namespace {

namespace fs = std::filesystem;

/// No count is sure to outlast a signal, so each test asks ever longer ones until it has caught one in the
/// middle. The parameter is the engine.
class Checkpoints : public testing::TestWithParam<std::string> {
protected:
    /// Calls `attempt` with no checkpoint, and again with a count a few times as long while it returns false.
    /// The checkpoint that it leaves must then lead to the answer of a count that was never stopped.
    void catch_in_the_middle(const std::function<bool()>& attempt) {
        for (; !attempt(); forget()) ASSERT_LT(++length_, 10) << "no count could be stopped";
        const Outcome resumed = run_shell("cutwork " + command_line(""));
        EXPECT_EQ(resumed.status, 0) << resumed;
        EXPECT_EQ(resumed.out, run_shell("cutwork " + question()).out);
        EXPECT_THAT(resumed.err, testing::HasSubstr("resuming"));
    }

    [[nodiscard]] std::string command_line(const std::string& more) const {
        return question() + " --checkpoint " + path_ + " " + more;
    }

    /// Starts the count, waits until it has saved something new and then for `delay`, and sends it a signal.
    [[nodiscard]] Outcome signalled(int signal, const std::string& more,
                                    std::chrono::milliseconds delay = {}) {
        std::vector<std::string> arguments = split(command_line(more), ' ');
        arguments.insert(arguments.begin(), command_path());
        const std::string before = saved();
        Process process(arguments);
        process.wait_until([&] { return saved() != before; });
        std::this_thread::sleep_for(delay);
        saved_before_signal_ = saved();
        process.send(signal);
        return process.wait();
    }

    [[nodiscard]] std::string saved() const { return fs::exists(path_) ? read_file(path_) : ""; }
    void forget() const { fs::remove(path_); }
    [[nodiscard]] bool saved_since_signal() const { return saved() != saved_before_signal_; }

private:
    [[nodiscard]] std::string question() const {
        return "pieces count --method " + GetParam() +
               (GetParam() == "search" ? " --lattice square -k " + std::to_string(15 + length_)
                                       : " --total --grid 10x" + std::to_string(20 << length_));
    }

    ScratchFolder folder_;
    std::string path_ = folder_.path("checkpoint");
    std::string saved_before_signal_;
    int length_ = 0;
};

TEST_P(Checkpoints, SurviveBeingKilledAgainAndAgainOnAnyThreads) {
    catch_in_the_middle([&] {
        int killed = 0;
        for (int round = 0; round < 6; ++round) {
            const Outcome outcome =
                signalled(SIGKILL, "--checkpoint-every 0s --threads " + std::to_string(1 + round % 3));
            EXPECT_THAT(outcome.status, testing::AnyOf(-SIGKILL, 0)) << outcome;
            killed += static_cast<int>(outcome.status == -SIGKILL);
        }
        return killed >= 3 || HasFailure();
    });
}

TEST_P(Checkpoints, CtrlCSavesAndEndsWith130) {
    catch_in_the_middle([&] {
        // A count that is stopped before it has done anything has nothing new to save, so it is given longer.
        for (std::chrono::milliseconds delay{1};; delay *= 2) {
            const Outcome outcome = signalled(SIGINT, "--threads 1 --checkpoint-every 1d", delay);
            if (outcome.err.find("interrupted") == std::string::npos) return false;
            EXPECT_EQ(outcome.status, 130) << outcome;
            EXPECT_EQ(outcome.out, "");
            if (saved_since_signal()) return true;
            forget();
        }
    });
}

TEST_P(Checkpoints, AFullDiskLeavesTheLastGoodOne) {
    catch_in_the_middle([&] {
        static_cast<void>(signalled(SIGKILL, "--threads 1"));
        const std::string good = saved();
        // The limit on the size of files would also stop the message, were standard error not a pipe.
        const Outcome outcome = run_shell("set -o pipefail; (ulimit -f 0; cutwork " +
                                          command_line("--checkpoint-every 0s") + ") 2>&1 | cat");
        EXPECT_EQ(saved(), good);
        if (outcome.status == 0) return false;  // The count had ended, and there was nothing to save.
        EXPECT_EQ(outcome.status, 4) << outcome;
        return true;
    });
}

INSTANTIATE_TEST_SUITE_P(Engines, Checkpoints, testing::Values("search", "sweep"),
                         [](const auto& engine) { return engine.param; });

TEST(StoredFiles, ADamagedOrForeignCheckpointIsRefusedAndLeftAlone) {
    const ScratchFolder folder;
    const std::string path = folder.path("checkpoint");
    const auto count = [&](const std::string& question) {
        return run_shell("cutwork pieces count --checkpoint " + path + " " + question);
    };
    ASSERT_EQ(count("--grid 3x4 -k 5").out, "116\n");
    const std::string good = read_file(path);

    for (const char* other : {"--grid 3x4 -k 6", "--grid 4x3 -k 5", "--grid 3x4 -k 5 --without 1",
                              "--grid 3x4 -k 5 --modulus 7"}) {
        EXPECT_TRUE(refused(count(other), "another problem")) << other;
    }
    EXPECT_TRUE(
        refused(count("--grid 3x4 -k 5 --shard 1/2 --output " + folder.path("shard")), "not of shard 1/2"));
    EXPECT_TRUE(refused(run({"pieces", "merge", path}), "is a checkpoint, not a shard file"));
    EXPECT_EQ(read_file(path), good);

    std::string flipped = good;
    flipped[good.size() / 2] ^= 1;
    for (const std::string& damaged :
         {flipped, good.substr(0, good.size() - 1), good + "x", std::string(), std::string("notes\n")}) {
        folder.write("checkpoint", damaged);
        EXPECT_TRUE(refused(count("--grid 3x4 -k 5"), "damaged"));
        EXPECT_EQ(read_file(path), damaged);
    }
}

TEST(StoredFiles, EveryReleasedVersionStillOpens) {
    const ScratchFolder folder;
    const fs::path stored = source_file("tests/stored");
    for (const auto& row : read_table(stored / "index.tsv")) {
        fs::copy(stored, folder.path("copy"),
                 fs::copy_options::recursive | fs::copy_options::overwrite_existing);
        const Outcome outcome = run_shell("cd " + folder.path("copy") + " && cutwork " + row.at(0));
        EXPECT_EQ(outcome.out, row.at(1) + "\n") << row.at(0) << ": " << outcome;
        if (row.at(0).find("--checkpoint") != std::string::npos) {
            EXPECT_THAT(outcome.err, testing::HasSubstr("resuming")) << row.at(0);
        }
    }
}

}  // namespace
}  // namespace cutwork::test
