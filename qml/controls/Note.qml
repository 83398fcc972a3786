import QtQuick
import Lockstep

Words {
    color: Theme.muted
    font.pixelSize: Theme.noteFont
}
