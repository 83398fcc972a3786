import QtQuick
import Lockstep

// Names and verdicts stand at the left of their columns, and numbers at the right.
Words {
    required property list<real> edges
    required property int column

    x: edges[column] + (column === 3 ? 16 : 0)
    width: edges[column + 1] - x
    horizontalAlignment: column === 0 || column === 3 ? Text.AlignLeft : Text.AlignRight
    elide: Text.ElideRight
}
