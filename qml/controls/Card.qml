import QtQuick
import Lockstep

Box {
    radius: 10
    color: Theme.card
    outline: Theme.line
}
