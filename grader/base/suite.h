// The main function of a CUnit test program:  TEST_SUITE("formula", TEST(adds), TEST(divides))
#ifndef FENCELINE_SUITE_H
#define FENCELINE_SUITE_H

#include <CUnit/Basic.h>

// clang-format off
#define TEST(function) {#function, function}
// clang-format on

#define TEST_SUITE(name, ...)                                                                      \
    int main(void)                                                                                 \
    {                                                                                              \
        CU_TestInfo tests[] = {__VA_ARGS__, CU_TEST_INFO_NULL};                                    \
        CU_SuiteInfo suites[] = {{.pName = (name), .pTests = tests}, CU_SUITE_INFO_NULL};          \
        if (CU_initialize_registry() != CUE_SUCCESS || CU_register_suites(suites) != CUE_SUCCESS)  \
            return 1;                                                                              \
        CU_basic_run_tests();                                                                      \
        return CU_get_number_of_failures() != 0;                                                   \
    }

#endif
