#pragma once

#include <gtest/gtest.h>

#include "topicsmith/kernels/simd.h"

namespace topicsmith::test {

/// Runs once for each instruction set.
class EveryTarget : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    kernels::use_simd_target(GetParam());
    ASSERT_EQ(kernels::current_simd_target(), GetParam());
  }
  void TearDown() override { kernels::use_simd_target(kernels::simd_targets().front()); }
};

}  // namespace topicsmith::test
