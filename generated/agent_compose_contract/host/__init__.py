# Generated from schemas/ by `tox -e generate`. Do not edit.
