import QtQuick
import Lockstep

Words {
    color: Theme.muted
    font.pixelSize: 12
    font.weight: Font.DemiBold
    Accessible.role: Accessible.Heading
    Accessible.name: text
}
