#!/bin/sh
# Stands in for build/fenceline in the tests of the book's filters.
echo "$*" >>calls
case $1 in
draw) echo '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"></svg>' ;;
grade) echo '  --> build/skeletons/01-sum/kernel.cl:3' && exit 1 ;;
check) printf 'error[local-race]: <b>\n 4 | tile[0] = 1; // expect: local-race\n' && exit 1 ;;
esac
