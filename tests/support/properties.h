#pragma once

// RapidCheck's header needs GoogleTest's before it. ctest seeds the properties through RC_PARAMS.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
