#include "topicsmith/analysis/map/crowding.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "topicsmith/analysis/map/piles.h"

namespace topicsmith {
namespace {

using Grid = Crowding::Grid;

constexpr std::size_t kMargin = 6;  // of empty cells, which the blurs spread into
constexpr float kCellsPerUnit = 3;
constexpr float kFewestCells = 128;  // along the longer side
constexpr float kMostCells = 1024;

/// By 1 4 6 4 1, which adds a variance of one cell².
float blurred(float a, float b, float c, float d, float e) { return (a + e + 4 * (b + d) + 6 * c) / 16; }

/// Blurs a grid and keeps every other cell, with the mass of four.
void halve(Grid& fine, Grid& coarse) {
  const auto halved = [](std::size_t size) { return (size - 2 * kMargin) / 2 + 2 * kMargin + 1; };
  coarse.clear(halved(fine.width), halved(fine.height));
  std::vector<float> line(fine.width);
  for (std::size_t y = 2; y + 2 < fine.height; y += 2) {
    const float* own = fine.row(y);
    const std::size_t width = fine.width;
    for (std::size_t x = 0; x < width; ++x)
      line[x] = 4 * blurred((own - 2 * width)[x], (own - width)[x], own[x], own[x + width], own[x + 2 * width]);
    float* out = coarse.row((y + kMargin) / 2) + kMargin / 2;
    for (std::size_t x = 1; 2 * x + 2 < width; ++x)
      out[x] = blurred(line[2 * x - 2], line[2 * x - 1], line[2 * x], line[2 * x + 1], line[2 * x + 2]);
  }
}

/// fine = weight × fine + the coarse grid, interpolated by the transpose of that blur.
void add_doubled(Grid& coarse, float weight, Grid& fine) {
  std::vector<float> line(coarse.width);
  for (std::size_t y = 0; y < fine.height; ++y) {
    const float* own = coarse.row((y + kMargin) / 2);
    const std::size_t width = coarse.width;
    const float before = y % 2 == 0 ? 0.125F : 0;
    const float after = y % 2 == 0 ? 0.125F : 0.5F;
    for (std::size_t x = 0; x < width; ++x)
      line[x] = before * (own - width)[x] + (1 - before - after) * own[x] + after * own[x + width];
    const float* in = line.data() + kMargin / 2 - 1;
    float* out = fine.row(y);
    for (std::size_t x = 0; 2 * x + 1 < fine.width; ++x) {
      out[2 * x] = weight * out[2 * x] + (in[x] + 6 * in[x + 1] + in[x + 2]) / 8;
      out[2 * x + 1] = weight * out[2 * x + 1] + (in[x + 1] + in[x + 2]) / 2;
    }
  }
}

}  // namespace

void Crowding::Grid::clear(std::size_t columns, std::size_t rows) {
  width = columns + columns % 2;
  height = rows;
  cells.assign(width * height, 0);
}

void Crowding::deposit(std::span<const Place> places) {
  const auto [low, high] = bounds_of(places);
  const Place size{high[0] - low[0], high[1] - low[1]};
  const float extent = std::max({size[0], size[1], 1.0F});
  cells_per_unit_ = std::clamp(kCellsPerUnit, kFewestCells / extent, kMostCells / extent);
  origin_ = {low[0] - kMargin / cells_per_unit_, low[1] - kMargin / cells_per_unit_};
  const auto cells = [&](std::size_t axis) {
    return static_cast<std::size_t>(size[axis] * cells_per_unit_) + 2 * kMargin + 2;
  };
  grids_.resize(static_cast<std::size_t>(std::log2(extent * cells_per_unit_)) + 2);
  Grid& grid = grids_[0];
  grid.clear(cells(0), cells(1));
  for (const Place& place : places) {
    const auto [column, row, right, down] = spot_of(place);
    float* corner = grid.row(static_cast<std::size_t>(row)) + column;
    corner[0] += (1 - down) * (1 - right);
    corner[1] += (1 - down) * right;
    corner[grid.width] += down * (1 - right);
    corner[grid.width + 1] += down * right;
  }
}

void Crowding::measure(std::span<const Place> places, float pressure) {
  deposit(places);
  for (std::size_t level = 1; level < grids_.size(); ++level) halve(grids_[level - 1], grids_[level]);
  // Down to a level and back, a place becomes a bell whose sum is that level's cell and whose variance is 2/3 of it.
  const auto weight = [&](std::size_t level) {
    const double area = std::pow(4.0, level);
    const double variance = (2 * area - 1) / 3;
    const double t = cells_per_unit_ * cells_per_unit_ / (2 * variance);
    const double height = std::log(4.0) * t * std::exp(-t) + (level == 0 ? pressure : 0);
    return static_cast<float>(height * 2 * std::numbers::pi * variance / area);
  };
  for (float& cell : grids_.back().cells) cell *= weight(grids_.size() - 1);
  for (std::size_t level = grids_.size() - 1; level > 0; --level)
    add_doubled(grids_[level], weight(level - 1), grids_[level - 1]);
}

}  // namespace topicsmith
