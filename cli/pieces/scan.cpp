#include "cutwork/pieces/scan.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <numbers>

#include "cutwork/detail/text.hpp"
#include "cutwork/error.hpp"
#include "cutwork/pieces/network_picture.hpp"
#include "pieces/column_arguments.hpp"
#include "pieces/commands.hpp"
#include "pieces/question_arguments.hpp"

namespace cutwork::cli {
namespace {

/// Numbered regions go by their numbers, and not by where a list of neighbours first names them.
void sort_numbered_regions(const pieces::Graph& graph, pieces::Piece& cluster) {
    const auto number = [&](pieces::Vertex vertex) { return detail::whole_number(graph.name(vertex)); };
    if (std::ranges::all_of(cluster, [&](pieces::Vertex vertex) { return number(vertex).has_value(); }))
        std::ranges::stable_sort(cluster, {}, number);
}

std::string cluster_as_text(const pieces::Graph& graph, const pieces::Cluster& cluster) {
    std::string line =
        fmt::format("{:.4f}\t{}{}\t{:.6g}", cluster.llr, cluster.p ? fmt::format("{:.4g}\t", *cluster.p) : "",
                    cluster.cases, cluster.expected);
    for (const pieces::Vertex vertex : cluster.vertices)
        (line += vertex == cluster.vertices[0] ? '\t' : ' ') += name_as_text(graph.name(vertex));
    return line;
}

std::string cluster_as_json(const Sheet& sheet, const pieces::Cluster& cluster) {
    std::string json =
        fmt::format(R"({}"llr":{},{}"cases":{},"expected":{},"vertices":)", open_json(sheet), cluster.llr,
                    cluster.p ? fmt::format(R"("p":{},)", *cluster.p) : "", cluster.cases, cluster.expected);
    detail::append_json_array(json, cluster.vertices, [&](pieces::Vertex vertex) {
        append_json_string(json, sheet.file.graph.name(vertex));
    });
    return json + '}';
}

/// An equirectangular projection that is true to scale at the middle latitude. A map that lies across the
/// date line is kept in one part.
void flatten(std::vector<double>& longitudes, const std::vector<double>& latitudes) {
    const auto width = [](const std::vector<double>& xs) {
        return std::ranges::max(xs) - std::ranges::min(xs);
    };
    std::vector<double> eastward = longitudes;
    for (double& longitude : eastward) longitude += longitude < 0 ? 360 : 0;
    if (width(eastward) < width(longitudes) - 1) longitudes = std::move(eastward);
    const auto [south, north] = std::ranges::minmax(latitudes);
    for (double& longitude : longitudes) longitude *= std::cos((south + north) * std::numbers::pi / 360);
}

std::string picture_of(const pieces::Graph& graph, const std::vector<pieces::Cluster>& clusters,
                       pieces::ScanWindows places) {
    if (places.is_lonlat) flatten(places.x, places.y);
    pieces::NetworkStyle style;
    for (std::size_t vertex = 0; vertex < places.x.size(); ++vertex)
        style.positions.push_back({places.x[vertex], places.y[vertex]});
    std::vector<pieces::DrawnPiece> drawn;
    drawn.reserve(clusters.size());
    for (const pieces::Cluster& cluster : clusters) {
        drawn.push_back(
            {.vertices = cluster.vertices,
             .caption = fmt::format("{}: {} cases, {:.1f} expected, llr {:.2f}{}", drawn.size() + 1,
                                    cluster.cases, cluster.expected, cluster.llr,
                                    cluster.p ? fmt::format(", p = {:.4g}", *cluster.p) : "")});
    }
    return pieces::network_svg(graph, drawn, style);
}

struct ScanCommand {
    SheetArguments sheets;
    ColumnArguments columns;
    pieces::ScanOptions options;
    std::optional<std::size_t> window;
    OptionalPath svg;
    Format format = Format::text;

    Status run(Console& console) const {
        check(console);
        Status status = Status::done;
        const auto answer = [&](const Sheet& sheet) {
            if (print_clusters(sheet, console)) return;
            console.notice(fmt::format("no cluster{} within the limits has more cases than expected",
                                       sheet.index ? " of " + name_in_file(sheet) : ""));
            status = Status::answer_is_no;
        };
        sheets.for_each(console, naming_errors(answer), options.control);
        return status;
    }

    void check(Console& console) const {
        if (!columns.has("--cases")) throw InputError("give --cases COLUMN");
        if (columns.has("--population") == columns.has("--expected"))
            throw InputError("give either --population COLUMN or --expected COLUMN");
        if (columns.has("--coordinates") && columns.has("--lonlat"))
            throw InputError("give only one of --coordinates and --lonlat");
        if (window && !has_places()) throw InputError("--window needs --coordinates X,Y or --lonlat LON,LAT");
        if (svg && !has_places()) throw InputError("--svg needs --coordinates X,Y or --lonlat LON,LAT");
        if (!window && !svg && has_places())
            console.notice("the coordinates are not used, since there is no --window or --svg");
        columns.check();
    }

    [[nodiscard]] bool has_places() const { return columns.has("--coordinates") || columns.has("--lonlat"); }

    [[nodiscard]] std::vector<double> axis(const Sheet& sheet, std::size_t index) const {
        std::vector<double> numbers;
        for (const pieces::Decimal& value :
             columns.values(sheet, columns.has("--lonlat") ? "--lonlat" : "--coordinates", index))
            numbers.push_back(std::strtod(value.to_string().c_str(), nullptr));
        return numbers;
    }

    [[nodiscard]] pieces::ScanWindows places(const Sheet& sheet) const {
        return {window.value_or(1), axis(sheet, 0), axis(sheet, 1), columns.has("--lonlat")};
    }

    /// False if there are none.
    bool print_clusters(const Sheet& sheet, Console& console) const {
        if (svg && sheet.index) throw InputError("--svg is for one graph, and this file holds several");
        std::optional<SideFile> picture;
        if (svg) picture.emplace(console.out(), *svg);
        pieces::ScanOptions watched = options;
        watched.control = console.watch(options.control);
        if (window) watched.windows = places(sheet);
        std::vector<pieces::Cluster> clusters = pieces::scan(
            sheet.file.graph, columns.values(sheet, "--cases"),
            columns.values(sheet, columns.has("--expected") ? "--expected" : "--population"), watched);
        console.clear_progress();
        for (pieces::Cluster& cluster : clusters) sort_numbered_regions(sheet.file.graph, cluster.vertices);
        if (format == Format::text && sheet.index > 0) console.out().write("\n");
        if (format == Format::text && !clusters.empty())
            console.out().print("llr\t{}cases\texpected\tvertices\n", options.replicates > 0 ? "p\t" : "");
        for (const pieces::Cluster& cluster : clusters) {
            console.out().print("{}\n", format == Format::text ? cluster_as_text(sheet.file.graph, cluster)
                                                               : cluster_as_json(sheet, cluster));
        }
        if (picture && !clusters.empty())
            picture->save(picture_of(sheet.file.graph, clusters, places(sheet)));
        return !clusters.empty();
    }
};

}  // namespace

void add_scan_command(Command& parent) {
    const auto self = std::make_shared<ScanCommand>();
    pieces::ScanOptions& options = self->options;
    Command command = parent.subcommand("scan", "Find disease clusters of any shape, with p-values");
    self->sheets.add_to(command);
    self->columns.add_to(command, self->sheets);
    self->columns.add(command, "--cases", "COLUMN", "Each region's cases");
    self->columns.add(command, "--population", "COLUMN", "Its population");
    self->columns.add(command, "--expected", "COLUMN",
                      "Or its expected cases, which are scaled to the cases");
    self->columns.add(command, "--coordinates", "X,Y", "Its place on a plane");
    self->columns.add(command, "--lonlat", "LON,LAT", "Or its longitude and latitude, in degrees");
    command
        .option(
            "-k,--size", "K",
            [&options](const std::string& text) { options.sizes = pieces::Sizes::parse(text); },
            "The regions in a cluster, such as ..10 for up to 10 (default: ..15, if there is no other limit)")
        .option(
            "--most-share", "PERCENT",
            [&options](const std::string& text) { options.most_share = parse_percentage(text); },
            "The greatest share of the expected cases that a cluster may have, such as 10%")
        .option(
            "--window", "K",
            [self = self.get()](const std::string& text) { self->window = parse_whole(text, 1); },
            "As in FleXScan: a cluster is a region, and others among the K nearest to it, itself included")
        .option(
            "--top", "N", [&options](const std::string& text) { options.top = parse_whole(text, 1); },
            "Find N clusters that do not overlap (default: 5)")
        .option(
            "--replicates", "N",
            [&options](const std::string& text) { options.replicates = parse_whole(text, 0); },
            "The random maps behind the p-values, or 0 for no p-values (default: 999)")
        .option(
            "--seed", "S", [&options](const std::string& text) { options.seed = parse_whole(text, 0); },
            "Draw the same random maps each time")
        .output("--svg", self->svg, "Write a map of the clusters, at the regions' coordinates");
    add_format_option(command, self->format);
    add_threads_option(command, options.control);
    add_limit_options(command, options.control);
    command
        .examples({
            "cutwork pieces scan --graph tracts.gal --table tracts.csv --cases cases --population people",
            "cutwork pieces scan --graph tracts.gal --table tracts.csv --cases cases --expected expected "
            "--window 15 --lonlat lon,lat --svg clusters.svg",
            "cutwork pieces scan --graph counties.json --cases deaths --population TOTPOP --most-share 5% "
            "--seed 1",
        })
        .runs([self](Console& console) { return self->run(console); });
}

}  // namespace cutwork::cli
