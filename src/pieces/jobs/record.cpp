#include "pieces/jobs/record.hpp"

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "stored/sealed_file.hpp"

namespace cutwork::pieces::jobs {
namespace {

constexpr stored::FileFormat count_format{"cutwork count\n", 1};

std::string_view name_of(RecordKind kind) {
    return kind == RecordKind::checkpoint ? "checkpoint" : "shard file";
}

}  // namespace

void write_record(const std::filesystem::path& path, RecordKind kind, const RecordHeader& header,
                  const UnitProgress& progress, const SweepUnderWay* sweep) {
    stored::write_sealed(path, count_format, [&](ByteWriter& out) {
        out.number(static_cast<std::uint64_t>(kind));
        out.number(header.fingerprint);
        header.form.write(out);
        out.number(header.shard.index);
        out.number(header.shard.count);
        out.text(header.plan);
        progress.write(out);
        out.number(sweep != nullptr ? 1 : 0);
        if (sweep != nullptr) {
            out.number(sweep->unit.part);
            out.number(sweep->unit.unit);
            sweep->snapshot(out);
        }
    });
}

CountRecord read_record(const std::filesystem::path& path, RecordKind kind) {
    const std::string name = detail::display_name(path);
    ByteReader in = stored::open_sealed(path, count_format, name_of(kind));
    if (const auto found = static_cast<RecordKind>(in.number_below(2)); found != kind) {
        throw InputError(fmt::format("{}: is a {}, not a {}", name, name_of(found), name_of(kind)));
    }
    const auto index = [&]() -> std::size_t { return in.number_below(SIZE_MAX); };
    RecordHeader header{in.number(), AnswerForm::read(in), {index(), index()}, in.text()};
    in.require(header.shard.index >= 1 && header.shard.index <= header.shard.count,
               "its shard is out of range");
    in.require(header.has_plan() || kind == RecordKind::checkpoint, "it has no plan");
    UnitProgress progress = UnitProgress::read(in);
    std::optional<UnitId> sweep;
    if (in.number_below(2) == 1) {
        sweep = UnitId{index(), index()};
        in.require(progress.is_pending(*sweep), "it holds a sweep that is not under way");
    }
    return {std::move(header), std::move(progress), sweep, std::move(in)};
}

}  // namespace cutwork::pieces::jobs
