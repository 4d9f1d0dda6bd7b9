import pytest

from trailview.names.labels import Category, category_of

LABELS = {
    Category.NOTHING: "O",
    Category.PERSON: "B-PER I-PER PER PERSON S-PERSON U-pers I-GIVENNAME B-LAST_NAME PER-B SURNAME1",
    Category.PLACE: "B-LOC LOC E-GPE CITY L-location B-STREET_ADDRESS",
    Category.OTHER: "B-ORG MISC B-PERCENT I-USERNAME COMPANYNAME IP_ADDRESS LABEL_1",
}


@pytest.mark.parametrize("category", LABELS)
def test_the_labels_of_many_training_sets(category):
    assert [label for label in LABELS[category].split() if category_of(label) is not category] == []
