// Code generated from schemas/ by `tox -e generate`. DO NOT EDIT.

module agent-compose-runtime.invalid/contract

go 1.19
