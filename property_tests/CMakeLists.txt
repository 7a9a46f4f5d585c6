impulseref_library(properties)
target_link_libraries(impulseref_properties PUBLIC impulseref::golden GTest::gtest_main rapidcheck
                      PRIVATE $<BUILD_INTERFACE:fmt::fmt-header-only>)
# The laws spend their time inside Real, so optimising them would only lengthen the build.
impulseref_optimise_less(1 impulseref_properties)
target_precompile_headers(impulseref_properties PRIVATE <impulseref/judge/verdict.hpp> <impulseref/properties/subject.hpp>)
impulseref_compile_together(impulseref_properties laws src/laws/*.cpp src/ops/*.cpp src/ops/shared/*.cpp)
impulseref_compile_together(impulseref_properties scenes src/ops/shared/motion.cpp)
impulseref_compile_together(impulseref_properties rest src/*.cpp)

impulseref_test(properties SOURCES tests/*.cpp LINK impulseref::properties Boost::headers)
