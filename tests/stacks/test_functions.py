import pytest

from trailview.stacks.functions import function_around


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("export default async function load(id) {\n  if (id) {\n    HERE\n  }\n}", "load"),
        ("function a() {\n  if (x) {\n    b();\n  } else {\n    HERE", "a"),
        ("function a() {\n  if (xs.some((x) => x)) {\n    HERE", "a"),
        ("function a() {\n  function b() {\n  }\n  HERE", "a"),
        ("function a()\n{\n  HERE", "a"),
        ("function Row({\n  id,\n}: Props) {\n  return (\n    <p>\n      {HERE}", "Row"),
        ("export const Row: FC<Props> = ({\n  id,\n}) => {\n  HERE", "Row"),
        ("export const money = (n) => HERE", "money"),
        ("class Cart {\n  private async total<T>(a: T): Promise<number> {\n    HERE", "total"),
        ("const api = {\n  save: async function (a) {\n    HERE", "save"),
        ("function a() {\n  xs.forEach((x) => {\n    HERE", ""),
        ("function a() {\n  return xs.map(x => HERE", ""),
        ("function a() {\n  go(function () {\n    HERE", ""),
        ("function a() {\n  go(function b() {\n  }, () => {\n    HERE", ""),
        ("function a() {\n  return { [key]() {\n    HERE", ""),
        ("function a() {\n  class B {\n    field = HERE", ""),
        ("function a() {}\nHERE", ""),
        ("function a() {} HERE", ""),
        ("const a = () => 1; HERE", ""),
        ("const total = sum(xs, (x) => {\n  HERE", ""),
        ("describe('x', function () {\n  HERE", ""),
    ],
)
def test_a_name_is_right_or_absent(source, name):
    before = source.partition("HERE")[0].split("\n")
    assert function_around(source.split("\n"), len(before) - 1, len(before[-1])) == name
